// The main jobs of both pages, in Firefox.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { SITE, launchFirefox, project, servePage, urlset } from "./support.mjs";

const { address } = await servePage();
const browser = await launchFirefox();

test("the report looks up a URL, and filters", async () => {
  const { folder, run } = project({ "sitemap.xml": urlset([[`${SITE}/mug#a`], [`${SITE}/mug-blue?utm_source=a`], [`${SITE}/mug`]]) });
  run("check", "--format", "html", "-o", "report.html");
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  const shownRules = () => page.$$eval(".cause:not([hidden]) .name", (names) => names.map((name) => name.textContent));
  await page.type('[name="q"]', "/mug-blue?utm_source=a");
  assert.match(await page.$eval("#active", (line) => line.textContent), /is listed, with 1 finding/);
  assert.deepEqual(await shownRules(), ["tracking-parameter"]);
  await page.click("#clear");
  await page.select('[name="rule"]', "url-fragment");
  assert.deepEqual(await shownRules(), ["url-fragment"]);
});

test("the page checks a chosen file, takes drops on its report, searches it and offers a repair", async () => {
  const { folder } = project({ "sitemap.xml": urlset([[`${SITE}/green tea`]]) });
  const page = await browser.newPage();
  await page.goto(address);
  const reportSays = (words) =>
    page.waitForFunction((words) => document.querySelector("#report:not([hidden])")?.contentDocument.body?.innerText.includes(words), { timeout: 120_000 }, words);
  await (await page.$("#files")).uploadFile(join(folder, "sitemap.xml"));
  await reportSays("1 URL in 1 file: 1 error");
  for (const number of [2, 3]) {
    await page.evaluate((name, text) => {
      const frame = document.querySelector("#report").contentWindow;
      // Firefox empties the transfer of a drop that a script makes.
      const dataTransfer = { types: ["Files"], items: [], files: [new frame.File([text], name)] };
      frame.document.dispatchEvent(Object.assign(new frame.Event("drop"), { dataTransfer }));
    }, `${number}.xml`, urlset([[`${SITE}/${number}`]]));
    await reportSays(`${number} URLs in ${number} files: 1 error`);
  }
  await page.waitForSelector('a[download="sitemap.xml"]');
  await page.evaluate(() => {
    const field = document.querySelector("#report").contentDocument.querySelector('[name="q"]');
    field.value = "/3";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await reportSays("This URL is listed, with no finding");
});
