// The findings, as `data.rs` writes them.

/** @typedef {[cause: number, file: number, section: number]} Indexes */
/** @typedef {[before: string, marked: string, after: string]} Excerpt */
/**
 * @typedef {[Indexes, [line: number, column: number],
 *   [url: string, hash: number, cell: string | null],
 *   [message: number, help: number], Excerpt | null, related: string | null]} PackedRow
 * @typedef {{ row: number, extent: "file" | "site" | "unindexable", site: number }} WideFinding
 * @typedef {{ path: number, site: number, urls: number[], unindexable: number[],
 *   hasAcceptedFinding: boolean }} Sitemap
 * @typedef {{ causes: [rule: string, severity: string][], texts: string[], rows: PackedRow[],
 *   omitted: [Indexes, number][], omittedUrls: number[], acceptedUrls: number[],
 *   wide: WideFinding[], sitemaps: Sitemap[], addresses: string[], knowsAllUrls: boolean,
 *   checkedPages: "none" | "some" | "all", isComplete: boolean }} Data
 */
/**
 * A finding that the page lists. `message` and `help` are indexes into `texts`, and `cell` is its
 * URL as a spreadsheet cell.
 * @typedef {{ file: number, line: number, column: number, url: string, hash: number, cell: string,
 *   message: number, help: number, excerpt: Excerpt | null, related: string | null }} Row
 */
/**
 * A listed finding, or a number of findings that are only counted.
 * @typedef {"severity" | "rule" | "section" | "file"} Facet
 * @typedef {Record<Facet, string> &
 *   { cause: number, count: number, row?: Row, words?: string }} Item
 */

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {(packed: PackedRow) => Row} */
function unpack([[, file], [line, column], [url, hash, cell], [message, help], excerpt, related]) {
  return { file, line, column, url, hash, cell: cell ?? url, message, help, excerpt, related };
}

/** @type {(indexes: Indexes, count: number, row?: Row) => Item} */
function item([cause, file, section], count, row) {
  const [rule, severity] = data.causes[cause];
  return { cause, rule, severity, file: data.texts[file], section: data.texts[section], count, row };
}

/** The listed findings come first, in the order of their rows. */
const items = [
  ...data.rows.map((packed) => item(packed[0], 1, unpack(packed))),
  ...data.omitted.map(([indexes, count]) => item(indexes, count)),
];

/** @type {(row: Row, part: "message" | "help") => string} */
const wording = (row, part) => data.texts[row[part]].replaceAll("\u0001", () => `\`${row.url}\``);

/** @type {(number: number) => string} */
const figure = (number) => number.toLocaleString("en");

/** @type {(number: number, noun: string) => string} */
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

