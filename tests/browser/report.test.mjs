// The HTML report in a real browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { SITE, launch, project, urlset } from "./support.mjs";

const many = (count, make) => Array.from({ length: count }, (_, number) => make(number));
const shop = project({
  "sitemap-products.xml": urlset(many(3000, (n) => [`${SITE}/products/${n}`, "<lastmod>0000-00-00</lastmod>"])),
  "sitemap-blog.xml": urlset([
    ...many(40, (n) => [`${SITE}/blog/${n}?utm_source=a`]),
    [`${SITE}/products/café`],
    [`${SITE}/blog/th%C3%A9#a`],
    [`${SITE}/blog/a\`b&lt;img src=x onerror=alert(1)>`],
  ]),
});
const browser = await launch();

async function open({ folder, run }, ...flags) {
  run("check", "--format", "html", "-o", "report.html", "--now", "2026-12-26", ...flags);
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  page.on("pageerror", assert.ifError);
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  return page;
}

const status = (page) => page.textContent("#status");

test("the header says what was checked, and what was not", async () => {
  const header = await (await open(shop)).textContent("header");
  assert.match(header, /www\.example\.com.*26 December 2026.*affecting 3,043 URLs.*pages themselves were not/s);
  const narrowed = await (await open(shop, "--select", "duplicate-url")).textContent("header");
  assert.match(narrowed, /Rules that were off/);
  assert.doesNotMatch(narrowed, /good order/);
});

test("filters combine, and survive a reload and Back", async () => {
  const page = await open(shop);
  await page.click('[data-facet="section"] button[data-value="/products/"]');
  await page.selectOption('[name="severity"]', "warning");
  await page.reload();
  assert.match(await status(page), /^1 of 3,043/);
  assert.deepEqual(await page.locator('[data-facet="rule"] button').allTextContents(), ["unencoded-non-ascii1"]);
  await page.goBack();
  assert.match(await status(page), /^3,001 of/);
  assert.equal(await page.inputValue('[name="severity"]'), "");
});

test("a URL is found however it is encoded, and stays text", async () => {
  const page = await open(shop);
  for (const query of [`${SITE}/products/caf%C3%A9`, "blog/THÉ", "onerror"]) {
    await page.fill('[name="q"]', query);
    assert.match(await status(page), /^1 of/, query);
  }
  assert.ok((await page.locator("li code:visible").allTextContents()).some((code) => code.includes("/a`b<img")));
  assert.equal(await page.locator("img").count(), 0);
  await page.fill('[name="q"]', "nothing like it");
  assert.ok(await page.isVisible("#none"));
});

test("the URLs in view can be copied and downloaded", async () => {
  const page = await open(shop);
  await page.selectOption('[name="rule"]', "tracking-parameter");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const expected = many(40, (n) => `${SITE}/blog/${n}?utm_source=a\n`).join("");
  assert.equal(readFileSync(await download.path(), "utf8"), expected);
  await page.click("#copy");
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), expected);
});

test("print opens each cause and says what it leaves out, and a phone needs no sideways scroll", async () => {
  const page = await open(shop);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator(".cause:not([open])").count(), 0);
  assert.equal(await page.locator(".rest").first().textContent(), "25 of 3,000 are shown.");
  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a flood of findings is counted whole in a page that can be mailed", async () => {
  const flood = project({ "sitemap.txt": many(49_000, (n) => `/${"page".repeat(40)}/${n}\n`).join("") });
  const page = await open(flood, "sitemap.txt");
  assert.ok(readFileSync(join(flood.folder, "report.html")).length < 7 << 20);
  assert.match(await status(page), /^49,000 of 49,000.*only counted/);
  assert.match(await page.textContent("header"), /counted but not listed/);
});
