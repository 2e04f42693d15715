// The page in web/dist, which `web/build` makes, against the binary.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { DIST, launch, project, ROOT, servePage, SITE, urlset } from "./support.mjs";

const NOW = "2026-12-26T00:00:00Z";
const { address, requests } = await servePage();
const browser = await launch();

async function open({ script = "", ...options } = {}) {
  const page = await browser.newPage(options);
  await page.clock.setFixedTime(NOW);
  await page.addInitScript(script);
  await page.goto(address, { waitUntil: "networkidle" });
  return page;
}

const done = (page) => page.locator("#status", { hasText: "Checked" }).waitFor({ timeout: 120_000 });
const report = (page) => page.frameLocator("#report").locator("main");

async function choose(page, files) {
  await page.locator("#status").evaluate((status) => (status.value = ""));
  const chosen = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "text/xml", buffer: Buffer.from(bytes) }));
  await page.setInputFiles("#files", chosen);
}

async function check(page, files) {
  if (await page.isVisible("#reset")) await page.click("#reset");
  await choose(page, files);
  await done(page);
}

async function paste(page, text) {
  await page.locator("#status").evaluate((status) => (status.value = ""));
  await page.fill("#text", text);
  await page.getByRole("button", { name: "Check", exact: true }).click();
}

const verdict = (page, words) => report(page).locator("h1", { hasText: words }).waitFor();
const index = (...paths) =>
  `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<sitemap><loc>${SITE}/${path}</loc></sitemap>`).join("")}</sitemapindex>`;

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

const dataIn = (page) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(page)[1]);

/** All of each finding but its help, which names settings as the page has them. */
function findingsIn(page) {
  const { causes, rows, texts } = dataIn(page);
  return rows.map(([[cause], position, subject, [message]]) => [causes[cause], position, subject, texts[message]]);
}

/** Drops files on the page, or on the report in its frame. */
async function drop(page, files, isOnReport) {
  await page.locator("#status").evaluate((status) => (status.value = ""));
  const target = isOnReport ? report(page) : page.locator("#drop");
  await target.evaluate((element, files) => {
    const dataTransfer = new DataTransfer();
    files.forEach(([name, text]) => dataTransfer.items.add(new File([text], name)));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
  await done(page);
}

const heldNames = (page) => page.locator("#names li").evaluateAll((rows) => rows.map((row) => row.firstChild.data));

test("its findings and its repairs are the binary's, and it asks for nothing", async () => {
  const page = await open();
  const loaded = requests.length;
  const packed = ["packed.xml.gz", gzipSync(readFileSync(join(ROOT, "web/example.xml")))];
  let repairs = 0;
  for (const [name, bytes] of [...fixtures("good"), ...fixtures("bad"), packed]) {
    if (/^\s*<(!doctype )?html/i.test(String(bytes))) continue;
    const { folder, run } = project({ [name]: bytes });
    await check(page, { [name]: bytes });
    const ours = String(await download(page, "sitemap-report.html"));
    const theirs = run("check", name, "--format", "html", "--now", NOW).stdout;
    // An index's children are missing from the folder, and were only not given to the page.
    if (!String(bytes).includes("<sitemapindex")) assert.deepEqual(findingsIn(ours), findingsIn(theirs), name);
    assert.doesNotMatch(ours.split("<script")[0].split("<body>")[1] + dataIn(ours).texts, /--[a-z]|allowed-hosts|sitemaplint [a-z]+`/, name);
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
  await page.fill("#address", "www.example.com");
  await check(page, {
    "index.xml": index("a.xml", "b.xml", "c.xml"),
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
  await check(page, { "sitemap.xml": bomb });
  await report(page).filter({ hasText: "bytes once unpacked" }).waitFor();
  await page.fill("#address", "ftp://");
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await page.locator("#problem", { hasText: "ftp://" }).waitFor();

  const without = await open({ script: "delete globalThis.WebAssembly" });
  assert.match(await without.textContent("#problem"), /no WebAssembly/);
});

test("what is no sitemap is named, and gets no verdict", async () => {
  const page = await open();
  const png = Buffer.from("89504e470d0a1a0a", "hex");
  for (const [bytes, words] of [["%PDF-1.7", "a PDF"], [png, "a picture"], ["PK\x03\x04", "a zip"], ["<!DOCTYPE html><p>", "a web page"]]) {
    await choose(page, { "sitemap.xml": bytes });
    await page.locator("#problem", { hasText: words }).waitFor();
    assert.ok(await page.isHidden("#report"));
  }
  for (const [text, words, link] of [
    ["www.example.com", "an address", `${SITE}/sitemap.xml`],
    [`${SITE}/sitemap.php?page=2`, "an address", `${SITE}/sitemap.php?page=2`],
    [`User-agent: *\nSitemap: ${SITE}/map.xml`, "a robots.txt", `${SITE}/map.xml`],
  ]) {
    await paste(page, text);
    await page.locator(`#problem a[href="${link}"]`).waitFor();
    assert.match(await page.textContent("#problem"), new RegExp(`Nothing was checked.*${words}.*On a phone`));
    assert.ok(await page.isHidden("#report"));
  }
});

test("what a browser made of a sitemap is named, with the way to the file, and is not judged", async () => {
  const page = await open();
  const told = async (words, link) => {
    await page.locator("#problem", { hasText: words }).locator(`a[href="${link}"]`).waitFor();
    assert.ok(await page.isHidden("#report"));
  };
  await page.fill("#address", "example.org");
  await paste(page, "");
  await told("an address", "https://example.org/sitemap.xml");
  for (const text of [
    `This XML file does not appear to have any style information associated with it.\n${index("a.xml", "b.xml")}`,
    `XML Sitemap\nURL\tImages\tLast Mod.\n${SITE}/\t1\t2024-05-06 10:00 +00:00\n${SITE}/b\t0\t2024-05-07 10:00 +00:00`,
    `${SITE}/ 2024-05-06 weekly 0.8 ${SITE}/b 2024-05-07 weekly 0.5`,
  ]) {
    await paste(page, text);
    await told("what a browser showed", `${SITE}/sitemap.xml`);
  }
  await choose(page, { "sitemap.mhtml": `From: <Saved by Blink>\r\nSnapshot-Content-Location: ${SITE}/map.xml\r\nContent-Type: multipart/related;` });
  await told("archive of a page", `${SITE}/map.xml`);
});

test("a whole visit: drops on the report, namesakes, a repair brought back, and removing files", async () => {
  const page = await open();
  await drop(page, [["sitemap.xml", urlset([[`${SITE}/green tea`]])]]);
  await verdict(page, "errors");
  const repaired = String(await download(page, "sitemap.xml"));

  await drop(page, [["sitemap.xml", urlset([[`${SITE}/de/`]])]], true);
  await report(page).filter({ hasText: "2 URLs in 2 files: 1 error" }).waitFor();
  assert.deepEqual(await heldNames(page), ["sitemap.xml", "sitemap (2).xml"]);
  assert.match(await page.textContent("#notice"), /Another file is called sitemap\.xml/);

  await drop(page, [["sitemap (1).xml", repaired]], true);
  await verdict(page, "good order");
  assert.match(await page.textContent("#notice"), /a new version of sitemap\.xml/);

  await drop(page, [["news.xml", urlset([["/relative"]])]], true);
  await verdict(page, "errors");
  await page.getByRole("button", { name: "Remove news.xml" }).click();
  await verdict(page, "good order");
  await report(page).getByRole("searchbox").fill("/de/");
  assert.match(await report(page).locator("#active").textContent(), /listed, with no finding/);
  assert.deepEqual(await heldNames(page), ["sitemap.xml", "sitemap (2).xml"]);
});

test("a file that was turned away erases no paste, and is not forgotten", async () => {
  const page = await open();
  await paste(page, urlset([[`${SITE}/`]]));
  await verdict(page, "good order");
  await choose(page, { "b.xml": "<!DOCTYPE html>" });
  await verdict(page, "incomplete");
  await page.selectOption("#engine", "Google");
  await done(page);
  await verdict(page, "incomplete");
  assert.deepEqual([await heldNames(page), await page.isVisible("#problem")], [["What you pasted"], true]);
});

test("a dropped folder is turned away, and blocks nothing", async () => {
  const page = await open();
  const { folder } = project({ "maps/sitemap.xml": urlset([[`${SITE}/`]]) });
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data: { items: [], files: [join(folder, "maps")], dragOperationsMask: 1 } });
  }
  await page.locator("#problem", { hasText: "maps was not checked" }).waitFor();
  await drop(page, [["sitemap.xml", urlset([[`${SITE}/`]])]]);
  await verdict(page, "good order");
});

test("a large index says how many of its sitemaps are still to be checked", async () => {
  const page = await open();
  await check(page, { "sitemap.xml": index(...Array.from({ length: 5000 }, (_, number) => `${number}/sitemap.xml`)) });
  assert.match(await page.textContent("#notice"), /Still to be checked: 5000/);
  await verdict(page, "incomplete");
  assert.doesNotMatch(await report(page).textContent(), /--[a-z]|`/);
});

test("shards are matched to their index under the names that a browser gave them", async () => {
  const page = await open({ viewport: { width: 360, height: 640 } });
  await page.fill("#address", `${SITE}/sitemap.xml`);
  await check(page, { "sitemap.xml": index("shop.xml?from=1&amp;to=9", "en/sitemap.xml", "de/sitemap.xml") });
  await verdict(page, "incomplete");
  assert.equal(await page.locator("#notice a").count(), 3);
  await choose(page, {
    "shop (1).xml": urlset([[`${SITE}/tea`]]),
    "sitemap (1).xml": urlset([[`${SITE}/de/`]]),
    "sitemap (2).xml": urlset([[`${SITE}/en/`]]),
  });
  await verdict(page, "good order");
  assert.match(await report(page).textContent(), /Checked 3 URLs in 4 files/);
  const { y, height } = await report(page).locator("h1").boundingBox();
  assert.ok(y >= 0 && y + height <= 640, `the verdict is at ${y}`);
});

test("a bare domain is the site as its sitemap spells it, and no flag is named", async () => {
  const page = await open();
  await page.fill("#address", "example.com");
  await check(page, { "sitemap.xml": urlset([[`${SITE}/`, "<priority>0,5</priority>"]]) });
  assert.deepEqual(await report(page).locator(".cause .name").allTextContents(), ["invalid-priority"]);
  assert.doesNotMatch(await report(page).innerText(), /--[a-z]/);
});

test("it is under 1 MB packed", () => {
  const sizes = readdirSync(DIST).map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1_000_000, String(sizes));
});
