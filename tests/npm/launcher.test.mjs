import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { BINARY, project, ROOT, SITE, urlset } from "../browser/support.mjs";

const scripts = { build: "true", postbuild: "sitemaplint check dist --deny-unchecked" };
const { folder } = project({
  "package.json": JSON.stringify({ private: true, scripts }),
  "dist/sitemap.xml": urlset([[`${SITE}/`]]),
});
const run = (command, words, input) => spawnSync(command, words, { cwd: folder, encoding: "utf8", input });
const launcher = join(folder, "node_modules/sitemaplint/launcher.mjs");

for (const binary of [[], [BINARY]]) execFileSync("node", [join(ROOT, "npm/pack.mjs"), folder, ...binary]);
const packed = readdirSync(folder).filter((name) => name.endsWith(".tgz"));
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", ...packed.map((name) => `./${name}`)], { cwd: folder });

test("postbuild gates a build", () => {
  assert.equal(run("npm", ["run", "build"]).status, 0);
  writeFileSync(join(folder, "dist/sitemap.xml"), urlset([["http://localhost:3000/"]]));
  const failed = run("npm", ["run", "build"]);
  assert.equal(failed.status, 1);
  assert.match(failed.stdout, /error\[local-host\]/);
});

test("arguments, stdin and the status pass through", () => {
  const npx = (words, input) => run("npx", ["--offline", "sitemaplint", ...words], input);
  const piped = npx(["check", "-", "--format", "json"], "/about\n");
  assert.deepEqual([piped.status, JSON.parse(piped.stdout).diagnostics[0].rule], [1, "relative-url"]);
  const missing = npx(["check", "no such.xml"]);
  assert.equal(missing.status, 2);
  assert.match(missing.stderr, /no such\.xml/);
});

test("nothing runs at install time, and the versions agree", () => {
  const manifest = JSON.parse(readFileSync(join(folder, "node_modules/sitemaplint/package.json")));
  assert.equal(manifest.scripts, undefined);
  assert.equal(run("node", [launcher, "--version"]).stdout, `sitemaplint ${manifest.version}\n`);
});

test("with no binary it says why, and what to do", () => {
  writeFileSync(join(folder, "other.cjs"), 'Object.defineProperty(process, "arch", { value: "mips" });');
  const other = run("node", ["--require", "./other.cjs", launcher]);
  assert.equal(other.status, 2);
  assert.match(other.stderr, /no binary for \w+-mips[^]*cargo install/);

  rmSync(join(folder, `node_modules/sitemaplint-${process.platform}-${process.arch}`), { recursive: true });
  assert.match(run("node", [launcher]).stderr, /is not installed.*--omit=optional/);
});

test("a project that follows the manual's recipe passes `npm ci`", () => {
  const own = project({ "package.json": "{}" }).folder;
  const npm = (...words) => execFileSync("npm", [...words, "--offline", "--no-audit", "--no-fund"], { cwd: own });
  execFileSync("node", [join(ROOT, "npm/pack.mjs"), "vendor", "--with", BINARY], { cwd: own });
  npm("install", "--save-dev", `./vendor/${readdirSync(join(own, "vendor"))[0]}`);
  npm("ci");
  assert.match(String(execFileSync(join(own, "node_modules/.bin/sitemaplint"), ["--version"])), /^sitemaplint \d/);
  assert.doesNotMatch(readFileSync(join(own, "package-lock.json"), "utf8"), /"(os|cpu)"/);
});
