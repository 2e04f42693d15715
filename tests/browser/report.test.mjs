// The HTML report in a real browser.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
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
  // An earlier report would be read as one of the site's pages.
  rmSync(join(folder, "report.html"), { force: true });
  run("check", "--format", "html", "-o", "report.html", "--now", "2026-12-26", ...flags);
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  page.on("pageerror", assert.ifError);
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  return page;
}

const status = (page) => page.textContent("#status");

test("the header says what was checked, and what was not", async () => {
  const header = await (await open(shop)).textContent("header");
  assert.match(header, /www\.example\.com.*26 December 2026.*pages themselves were not.*affecting 3,043 URLs/s);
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
  assert.equal(await page.locator(".cause", { hasText: "invalid-date" }).locator(".rest").textContent(), "25 of 3,000 are shown.");
  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a flood of findings is counted whole in a page that can be mailed", async () => {
  const flood = project({ "sitemap.txt": many(49_000, (n) => `/${"page".repeat(40)}/${n}\n`).join("") });
  const page = await open(flood, "sitemap.txt");
  assert.ok(readFileSync(join(flood.folder, "report.html")).length < 7 << 20);
  assert.match(await status(page), /^49,000 of 49,000.*only counted/);
  assert.match(await page.textContent("header"), /counted but not listed/);
  await page.click("#copy");
  await page.locator("#copied", { hasText: "more findings are not in this page" }).waitFor();
  await page.fill('[name="q"]', "/48999");
  assert.match(await page.textContent("#active"), /leaves out [\d,]+ findings/);
});

test("under a search, a card speaks of a URL that matches, and the page says what it shows", async () => {
  const page = await open(shop);
  const top = async () => (await page.locator("#filters").boundingBox()).y + (await page.evaluate(() => scrollY));
  const before = await top();
  await page.fill('[name="q"]', "blog/37?");
  assert.match(await page.locator(".cause:visible li").first().textContent(), /blog\/37\?/);
  assert.ok(Math.abs((await top()) - before) < 1);
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.getByText("Showing only search “blog/37?”").isVisible());

  const relative = await open(project({ "sitemap.xml": urlset(many(9, (n) => [`/page-${n}`])) }));
  await relative.fill('[name="q"]', "page-7");
  for (const part of [".message", ".advice"]) assert.doesNotMatch(await relative.textContent(part), /page-0/);
  assert.match(await relative.textContent(".message"), /page-7/);
});

test("an exact URL is told to be listed or not, with or without findings in the report", async () => {
  for (const [extra, field] of [[[], "#lookup"], [[[`${SITE}/a b`]], '[name="q"]']]) {
    const page = await open(project({ "sitemap.xml": urlset([[`${SITE}/caf%C3%A9`], ...extra]) }));
    for (const [path, words] of [["/café", /is listed, with no finding/], ["/caf", /not in the sitemap/]]) {
      await page.fill(field, SITE + path);
      assert.match(await page.textContent("#active"), words);
    }
  }
});

test("errors come first, and a copied cell is no formula", async () => {
  const warnings = many(9, (n) => [`${SITE}/${n}?utm_source=a`]);
  const page = await open(project({ "sitemap.xml": urlset([...warnings, ["=1+1"], ['"=6*7"']]) }));
  assert.match(await page.textContent("header"), /Fix first: relative-url, 2 findings\. For example, =1\+1/);
  assert.equal(await page.locator('[data-facet="rule"] button').first().getAttribute("class"), "row error");
  await page.selectOption('[name="severity"]', "error");
  await page.click("#copy");
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `'=1+1\n"""=6*7"""\n`);
});

const lookUp = async (page, text) => {
  await page.getByRole("searchbox").fill(text);
  return { words: await page.textContent("#active"), rules: await page.locator(".cause:visible .name").allTextContents() };
};

test("a known URL shows its own findings, however it is written, and the box stays still", async () => {
  const sitemap = urlset([[`${SITE}/`], [`${SITE}/products/mug-blue`, "<priority>7</priority>"], [`${SITE}/products/mug`, "<lastmod>soon</lastmod>"]]);
  const page = await open(project({ "sitemap.xml": sitemap }));
  const box = await page.getByRole("searchbox").boundingBox();
  for (const text of [`${SITE}/products/mug`, "/products/mug", "www.example.com/products/mug", "/products/mug#size", "WWW.EXAMPLE.COM/products/mug", "example.com/products/mug/", `\u200b${SITE}/products/mug\u00a0`]) {
    const { words, rules } = await lookUp(page, text);
    assert.deepEqual([/is listed, with 1 finding\./.test(words), rules], [true, ["invalid-date"]], text);
    assert.deepEqual(await page.getByRole("searchbox").boundingBox(), box);
  }
  for (const home of [SITE, `${SITE}/`, "/"]) {
    const { words, rules } = await lookUp(page, home);
    assert.deepEqual([/is listed, with no finding\. Its page was not checked/.test(words), rules], [true, []], home);
  }
  await page.click("#first");
  assert.equal(await page.inputValue('[name="q"]'), "");
  assert.ok(await page.locator("#cause-0 summary").evaluate((summary) => summary === document.activeElement));
});

test("a very long URL is found too", async () => {
  const url = `${SITE}/${"a".repeat(9000)}`;
  const page = await open(project({ "sitemap.xml": urlset([[`${SITE}/`], [url]]) }));
  assert.match((await lookUp(page, url)).words, /is listed, with 1 finding\./);
});

function site(head, others = {}) {
  const pages = many(4, (n) => [`p${n}/index.html`, `<title>Page ${n}</title>${head(n)}`]);
  return project({ "sitemap.xml": urlset(many(4, (n) => [`${SITE}/p${n}/`])), ...Object.fromEntries(pages), ...others });
}
const NOINDEX = "<meta name=robots content=noindex>";
const PAGES = ["--pages", "--base-url", SITE, "--ignore", "omitted-page"];

test("a finding about the whole site or file covers its URLs", async () => {
  for (const [files, flags, rule] of [
    [site(() => NOINDEX), PAGES, "noindex-site"],
    [site(() => "", { "robots.txt": "User-agent: *\nDisallow: /" }), ["--base-url", SITE], "blocked-sitemap"],
    [site(() => "", { "sitemap.xml": ` <?xml version="1.0"?>${urlset(many(4, (n) => [`${SITE}/p${n}/`]))}` }), [], "leading-whitespace"],
  ]) {
    const page = await open(files, ...flags);
    assert.match(await page.textContent("header"), /affecting 4 URLs/, rule);
    const { words, rules } = await lookUp(page, "/p2/");
    assert.deepEqual([/about its whole file or site/.test(words), rules], [true, [rule]]);
  }
});

test("the first screen counts the pages, and a baseline or a gate never makes them fine", async () => {
  const shop = site((n) => (n === 0 ? NOINDEX : ""));
  const header = async (...flags) => (await open(shop, ...PAGES, ...flags)).innerText("header");
  assert.match(await header(), /Some listed pages cannot be indexed\s+Of the listed pages, 3 are fine and 1 cannot be indexed/);
  assert.match(await header("--deny-warnings"), /did not pass\s+It fails because there are more warnings/);
  shop.run("check", ...PAGES, "--baseline", "known.json", "--update-baseline");
  const page = await open(shop, ...PAGES, "--baseline", "known.json");
  assert.match(await page.textContent("h1"), /cannot be indexed/);
  assert.match((await lookUp(page, "/p0/")).words, /a known finding that the baseline accepts\. Its page cannot be indexed/);
});

test("each site has its line, and no backtick shows", async () => {
  const index = `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><sitemap><loc>${SITE}/a.xml</loc></sitemap></sitemapindex>`;
  const page = await open(project({ "docs/sitemap.xml": urlset([["/a"]]), "shop/sitemap.xml": index }), "docs", "shop", "nowhere");
  assert.deepEqual((await page.locator("#sites li").allTextContents()).map((line) => line.split(":")[0]), ["docs", "shop", "nowhere"]);
  assert.doesNotMatch(await page.textContent("main"), /`/);
});

test("a path is looked up on every site", async () => {
  const page = await open(project({ "a/sitemap.xml": urlset([[`${SITE}/p/`]]), "b/sitemap.xml": urlset([["https://shop.example.com/p/", "<priority>7</priority>"]]) }), "a", "b");
  const { words, rules } = await lookUp(page, "/p/");
  assert.match(words, /shop\.example\.com\/p\/ is listed, with 1 finding.*www\.example\.com\/p\/ is listed, with no finding/);
  assert.deepEqual(rules, ["priority-out-of-range"]);
});
