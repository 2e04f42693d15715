// Tells what people really bring: an address, a copy of what a browser showed, or no sitemap at all.

/** Enough of a file to tell what it is, and to hold an index. */
const PREVIEW_BYTES = 8 << 20;
const URLS = /https?:\/\/[^\s<>"]+/g;

/** @type {[RegExp, string][]} What is no sitemap, by its first bytes. */
const OTHER_FILES = [
  [/^(.PNG|GIF8|\ufffd{3}|RIFF[^]{1,4}WEBP|[^]{4}ftyp|\s*<svg)/, "a picture. Choose the sitemap itself, which usually ends in .xml."],
  [/^PK[^\w\s]{2}/, "a zip archive or a workbook. Unpack it, and choose the sitemaps in it."],
  [/^%PDF/, "a PDF document. Choose the sitemap itself, which usually ends in .xml."],
  [
    /^\s*(<!--[^]*?-->\s*)*<(!doctype html|html)/i,
    "a web page. If it came from your sitemap's address, put view-source: before that address and save " +
      "what you see. If that is a web page too, your server sends one in place of the sitemap, and search engines reject it.",
  ],
];

/**
 * The start of a file as text, unpacked. It is empty if it does not unpack, which the check then reports.
 * It fails for what cannot be read at all, such as a folder.
 * @param {File} file
 */
export async function preview(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return file.slice(0, PREVIEW_BYTES).text();
  try {
    const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let part = await reader.read(); !part.done && text.length < PREVIEW_BYTES; part = await reader.read()) text += part.value;
    return text;
  } catch {
    return "";
  }
}

/** What a file is and what to do, if it is plainly no sitemap. @param {string} text */
export const otherFile = (text) => OTHER_FILES.find(([start]) => start.test(text.slice(0, 2000)))?.[1];

/** @param {string} text */
export const isRobots = (text) => !/^\s*</.test(text) && /^\s*(user-agent|sitemap|disallow)\s*:/im.test(text.slice(0, 20_000));

/** The sitemaps that an index or a robots.txt names. @param {string} text */
export function namedSitemaps(text) {
  if (isRobots(text)) return [...text.matchAll(/^\s*sitemap\s*:\s*(\S+)/gim)].map(([, url]) => url);
  return text.slice(0, 4000).includes("sitemapindex") ? locs(text) : [];
}

/** @param {string} xml */
export function locs(xml) {
  const found = xml.matchAll(/<loc>\s*(?:<!\[CDATA\[)?([^<]*?)(?:\]\]>)?\s*<\/loc>/g);
  return [...found].map(([, url]) => url.replaceAll("&amp;", "&"));
}

/** A URL of the web, from text that may lack its scheme. @param {string} text */
export function webUrl(text) {
  const whole = text.includes("://") ? text : `https://${text}`;
  return /^https?:\/\/[^\s/]/i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

/** Where the sitemap is, if this text is one address and nothing else. @param {string} text */
export function addressOfSitemap(text) {
  const url = /^[^\s<]+[.:][^\s<]+$/.test(text.trim()) ? webUrl(text.trim()) : undefined;
  if (!url) return undefined;
  return /sitemap|\.xml|\.gz|\.txt|feed|rss/i.test(url.pathname + url.search) ? url.href : `${url.origin}/sitemap.xml`;
}

/**
 * What a browser made of a sitemap, in words, and where the sitemap itself may be. Such text has lost its
 * escapes or its markup, so nothing in it can be judged.
 * @param {string} text @param {boolean} isPaste
 * @returns {{ what: string, url?: string } | undefined}
 */
export function browsersView(text, isPaste) {
  const start = text.slice(0, 2000);
  if (/^(From|MIME-Version|Subject|Date):[^]*multipart\/related/i.test(start)) {
    return { what: "a browser’s archive of a page", url: /^(?:Snapshot-)?Content-Location: *(\S+)/im.exec(start)?.[1] };
  }
  const isTree = /^[^<]*(does not appear to have any style|document tree is shown|[▼▶−-]\s*<(urlset|sitemapindex))/.test(start);
  const hasTitle = /^[^<]*XML Sitemap/.test(start.slice(0, 500));
  if (!isTree && !((isPaste || hasTitle) && isStyledTable(text))) return undefined;
  // The markup and the words around a table name other sites.
  const listed = (isTree ? locs(text) : text.match(URLS))?.at(-1);
  const site = webUrl(listed ?? "");
  return { what: "what a browser showed of a sitemap", url: site && `${site.origin}/sitemap.xml` };
}

/** @param {string} text */
function isStyledTable(text) {
  const urls = text.includes("<loc>") || isRobots(text) ? [] : (text.match(URLS) ?? []);
  const rows = text.match(/https?:\/\/\S+\s+(\d+\s+)?(\d{4}-\d\d-\d\d|\d+%|[01]\.\d|always|hourly|daily|weekly|monthly|yearly)/gi) ?? [];
  const isIndex = urls.every((url) => /sitemap[^/]*\.xml/i.test(url));
  return urls.length > 0 && (isIndex || rows.length * 2 >= urls.length || /XML Sitemap|^URL\b/im.test(text.slice(0, 500).replace(URLS, "")));
}

/**
 * The site's address, from what was typed: a sitemap's URL gives its host, and a bare domain the
 * spelling that the sitemaps use.
 * @param {string} typed @param {string[]} texts
 */
export function siteAddress(typed, texts) {
  const url = webUrl(typed);
  if (!url) return typed;
  const path = /sitemap|\.\w+$/i.test(url.pathname + url.search) ? "/" : url.pathname;
  if (typed.includes("://")) return url.origin + path;
  /** @param {URL} own */
  const bare = (own) => own.host.replace(/^www\./, "");
  const listed = texts.flatMap((text) => text.slice(0, 20_000).match(URLS) ?? []).map(webUrl);
  return (listed.find((own) => own && bare(own) === bare(url)) ?? url).origin + path;
}
