// The page in web/dist, which `web/build` makes, against the binary.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import test, { after } from "node:test";
import { gzipSync } from "node:zlib";

import { launch, project, ROOT, SITE, urlset } from "./support.mjs";

const DIST = join(ROOT, "web/dist");
const NOW = "2026-12-26T00:00:00Z";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const requests = [];
const server = createServer(({ url }, answer) => {
  requests.push(url);
  const name = readdirSync(DIST).find((own) => `/${own}` === url);
  answer.writeHead(name ? 200 : 404, { "content-type": TYPES[extname(url)] ?? "application/octet-stream" });
  answer.end(name && readFileSync(join(DIST, name)));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close());
const browser = await launch();

async function open({ script = "", ...options } = {}) {
  const page = await browser.newPage(options);
  await page.clock.setFixedTime(NOW);
  await page.addInitScript(script);
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`, { waitUntil: "networkidle" });
  return page;
}

const done = (page) => page.locator("#status", { hasText: "Checked" }).waitFor({ timeout: 120_000 });
const report = (page) => page.frameLocator("#report").locator("main");

async function check(page, files) {
  await page.locator("#status").evaluate((status) => (status.value = ""));
  const chosen = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "text/xml", buffer: Buffer.from(bytes) }));
  await page.setInputFiles("#files", chosen);
  await done(page);
}

/** Chromium drops downloads that come in a burst, hence the pause. */
async function download(page, name) {
  const link = page.locator(`a[download="${name}"]`);
  if ((await link.count()) === 0) return undefined;
  await page.waitForTimeout(150);
  const [started] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return readFileSync(await started.path());
}

function fixtures(folder) {
  const names = readdirSync(join(ROOT, "fixtures", folder));
  return names.map((name) => [name, readFileSync(join(ROOT, "fixtures", folder, name))]);
}

test("its report and its repairs are the binary's, and it asks for nothing", async () => {
  const page = await open();
  const loaded = requests.length;
  const packed = ["packed.xml.gz", gzipSync(readFileSync(join(ROOT, "web/example.xml")))];
  let repairs = 0;
  for (const [name, bytes] of [...fixtures("good"), ...fixtures("bad"), packed]) {
    const { folder, run } = project({ [name]: bytes });
    await check(page, { [name]: bytes });
    const ours = String(await download(page, "sitemap-report.html"));
    const theirs = run("check", name, "--format", "html", "--now", NOW).stdout;
    // An index's children are missing from the folder, and were only not given to the page.
    if (!String(bytes).includes("<sitemapindex")) assert.equal(ours, theirs, name);
    const repaired = await download(page, name);
    run("check", name, "--fix", "--now", NOW);
    assert.deepEqual(repaired ?? bytes, readFileSync(join(folder, name)), name);
    repairs += Number(repaired !== undefined);
  }
  assert.ok(repairs > 1);
  assert.equal(requests.length, loaded);
  assert.equal(await page.evaluate(() => fetch("index.html").then(() => "sent", () => "refused")), "refused");
});

test("several files are one site, and a child that was not given is not a fault", async () => {
  const page = await open();
  const children = ["a.xml", "b.xml", "c.xml"].map((name) => `<sitemap><loc>${SITE}/${name}</loc></sitemap>`);
  await page.fill("#address", "www.example.com");
  await check(page, {
    "index.xml": `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${children.join("")}</sitemapindex>`,
    "a.xml": urlset([[`${SITE}/`], [`${SITE}/private/a`]]),
    "b.xml": urlset([[`${SITE}/`]]),
    "robots.txt": `User-agent: *\nDisallow: /private/\nSitemap: ${SITE}/index.xml\n`,
  });
  await report(page).waitFor();
  assert.deepEqual((await report(page).locator(".cause .name").allTextContents()).sort(), ["blocked-url", "duplicate-url"]);
  assert.match(await report(page).textContent(), /c\.xml.*not among the files/);
});

test("the example works by keyboard on a phone, and its report can be filtered", async () => {
  const page = await open({ viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await done(page);
  assert.match(await page.textContent("#downloads"), /2 × invalid-date/);
  await report(page).getByRole("searchbox").fill("localhost");
  await report(page).locator(".cause:visible", { hasText: "invalid-date" }).waitFor({ state: "detached" });
  assert.deepEqual(await report(page).locator(".cause:visible .name").allTextContents(), ["local-host"]);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.check("#unsafe");
  await page.locator("#downloads", { hasText: "1 × not-a-page" }).waitFor();
});

test("a drop is checked, and its text stays text", async () => {
  const page = await open();
  const markup = "<img src=x onerror=top.pwned=1>";
  const sitemap = urlset([[`<![CDATA[${SITE}/</script>${markup}]]>`, "<priority>0,5</priority>"]]);
  const dataTransfer = await page.evaluateHandle(([text, name]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [sitemap, `${markup}.xml`]);
  await page.dispatchEvent("#drop", "drop", { dataTransfer });
  await done(page);
  assert.ok((await report(page).textContent()).includes(markup));
  assert.deepEqual([await page.locator("img").count(), await report(page).locator("img").count()], [0, 0]);
});

test("bad input gets its reason", async () => {
  const page = await open();
  const bomb = Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(1 << 20, " "))));
  for (const [bytes, words] of [["%PDF-1.7", "a PDF document"], [bomb, "bytes once unpacked"]]) {
    await check(page, { "sitemap.xml": bytes });
    await report(page).filter({ hasText: words }).waitFor();
  }
  await page.fill("#address", "ftp://");
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await page.locator("#problem", { hasText: "ftp://" }).waitFor();
  await page.fill("#text", `${SITE}/sitemap.xml`);
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await page.locator("#problem", { hasText: "cannot visit" }).waitFor();

  const without = await open({ script: "delete globalThis.WebAssembly" });
  assert.match(await without.textContent("#problem"), /no WebAssembly/);
});

test("it is under 1 MB packed", () => {
  const sizes = readdirSync(DIST).map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1 << 20, String(sizes));
});
