import { createRequire } from "node:module";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const { chromium } = createRequire(new URL("../../.ci/", import.meta.url))("playwright-core");

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = "https://www.example.com";
export const BINARY = process.env.SITEMAPLINT ?? join(ROOT, "target/debug/sitemaplint");

/** A scratch folder with these files, in which `run` runs the binary. */
export function project(files) {
  const folder = mkdtempSync(join(tmpdir(), "sitemaplint-"));
  after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const run = (...words) => spawnSync(BINARY, [...words, "--isolated"], { cwd: folder, encoding: "utf8" });
  return { folder, run };
}

export function urlset(entries) {
  const body = entries.map(([loc, rest = ""]) => `<url><loc>${loc}</loc>${rest}</url>\n`).join("");
  return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${body}</urlset>\n`;
}

/** Chromium from the PATH, which can resolve no name. */
export async function launch() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: candidates.find(existsSync), args });
  after(() => browser.close());
  return browser;
}
