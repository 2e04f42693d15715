// Usage: node npm/pack.mjs FOLDER [BINARY | --with [PLATFORM=]BINARY...]
// Packs the launcher into FOLDER or, given a binary for this machine, the package that holds it.
// `--with` packs the launcher and the binaries as one, for a project that keeps the package as a file.

import { execSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Those that the release workflow builds. */
const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"];

/** @param {string} path */
const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const version = readFileSync(inRepository("Cargo.toml"), "utf8").match(/^version = "(.+)"/m)?.[1];
const manifest = JSON.parse(readFileSync(inRepository("npm/sitemaplint/package.json"), "utf8"));

/** Each of these fills a folder, and gives its package.json. @param {string} folder */
function launcher(folder) {
  cpSync(inRepository("npm/sitemaplint"), folder, { recursive: true });
  cpSync(inRepository("README.md"), join(folder, "README.md"));
  const binaries = PLATFORMS.map((platform) => [`sitemaplint-${platform}`, version]);
  return { ...manifest, version, optionalDependencies: Object.fromEntries(binaries) };
}

/**
 * A lock file that names a file for one platform fails `npm ci`, so this package depends on none.
 * @param {string} folder @param {string[]} binaries
 */
function bundle(folder, binaries) {
  for (const binary of binaries) {
    const named = PLATFORMS.find((platform) => binary.startsWith(`${platform}=`));
    const platform = named ?? `${process.platform}-${process.arch}`;
    const copy = join(folder, platform, platform.startsWith("win32") ? "sitemaplint.exe" : "sitemaplint");
    cpSync(named ? binary.slice(named.length + 1) : binary, copy);
    chmodSync(copy, 0o755);
  }
  return { ...launcher(folder), optionalDependencies: {} };
}

/** @param {string} folder @param {string} binary */
function platformPackage(folder, binary) {
  const { platform, arch } = process;
  const copy = join(folder, platform === "win32" ? "sitemaplint.exe" : "sitemaplint");
  cpSync(binary, copy);
  chmodSync(copy, 0o755);
  return {
    name: `sitemaplint-${platform}-${arch}`,
    version,
    description: `The binary of sitemaplint for ${platform} on ${arch}`,
    license: manifest.license,
    os: [platform],
    cpu: [arch],
    preferUnplugged: true,
  };
}

const [destination, binary, ...bundled] = process.argv.slice(2);
if (!destination || (binary === "--with") !== bundled.length > 0) {
  console.error("usage: node npm/pack.mjs FOLDER [BINARY | --with [PLATFORM=]BINARY...]");
  process.exit(2);
}
const folder = mkdtempSync(join(tmpdir(), "sitemaplint-"));
try {
  let own;
  if (bundled.length > 0) own = bundle(folder, bundled);
  else own = binary ? platformPackage(folder, binary) : launcher(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify(own, null, 2));
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(inRepository(licence), join(folder, licence));
  mkdirSync(destination, { recursive: true });
  const env = { ...process.env, npm_config_pack_destination: resolve(destination) };
  execSync("npm pack --loglevel error", { cwd: folder, env, stdio: "inherit" });
} finally {
  rmSync(folder, { recursive: true });
}
