import { createRequire } from "node:module";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const requireTool = createRequire(new URL("../../.ci/", import.meta.url));

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "web/dist");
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

/** Serves the browser page, and keeps each path that is requested. */
export async function servePage() {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  const requests = [];
  const server = createServer(({ url }, answer) => {
    requests.push(url);
    const name = readdirSync(DIST).find((own) => `/${own}` === url);
    answer.writeHead(name ? 200 : 404, { "content-type": types[extname(url)] ?? "application/octet-stream" });
    answer.end(name && readFileSync(join(DIST, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close());
  return { address: `http://127.0.0.1:${server.address().port}/index.html`, requests };
}

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);

/** Chromium from the PATH, which can resolve no name. */
export async function launch() {
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"];
  const browser = await requireTool("playwright-core").chromium.launch({ executablePath: onPath("chromium"), args });
  after(() => browser.close());
  return browser;
}

/** The same for Firefox. Playwright drives only its own build of that, so this is Puppeteer. */
export async function launchFirefox() {
  const options = { browser: "firefox", executablePath: onPath("firefox-esr"), extraPrefsFirefox: { "network.dns.disabled": true } };
  const browser = await requireTool("puppeteer-core").launch({ ...options, timeout: 120_000 });
  after(() => browser.close());
  return browser;
}
