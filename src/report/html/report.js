// Filters the findings and shows a few at a time. Text from a sitemap only ever becomes text nodes.

/** @typedef {[cause: number, file: number, section: number]} Indexes */
/** @typedef {[before: string, marked: string, after: string]} Excerpt */
/**
 * @typedef {[Indexes, line: number, column: number, url: string, message: number, help: number,
 *   excerpt: Excerpt | null, related: string | null]} Row
 * @typedef {{ causes: [rule: string, severity: string][], texts: string[], rows: Row[],
 *   omitted: [Indexes, number][], listed: number[] | null, omittedUrls: number[], isComplete: boolean }} Data
 * @typedef {"severity" | "rule" | "section" | "file"} Facet
 * @typedef {Record<Facet | "q", string>} View
 */
/**
 * A listed finding, or a number of findings that are only counted.
 * @typedef {Record<Facet, string> & { cause: number, count: number, row?: Row, words?: string }} Item
 */

/** @type {Facet[]} */
const FACETS = ["severity", "rule", "section", "file"];
const EVERY = { severity: "severities", rule: "rules", section: "sections", file: "files" };
const GRAVITY = new Map([["error", 3], ["warning", 2], ["hint", 1]]);
const [FIRST_PAGE, LATER_PAGE, PRINTED, BARS] = [3, 50, 25, 6];

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(number: number) => string} */
const figure = (number) => number.toLocaleString("en");

/** @type {(items: Item[]) => number} */
const total = (items) => items.reduce((sum, item) => sum + item.count, 0);

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Backticks mark code, and a longer fence can hold backticks.
 * @type {(text: string) => (Node | string)[]}
 */
function prose(text) {
  const parts = text.split(/(`+)(?!`)(.+?)\1/);
  return parts.flatMap(/** @returns {(Node | string)[]} */ (part, index) => {
    if (index % 3 === 1) return [];
    return [index % 3 ? element("code", "", parts[index - 1] === "`" ? part : part.trim()) : part];
  });
}

/**
 * One spelling for a URL, whether it was typed or copied from an address bar.
 * @type {(text: string) => string}
 */
function searchable(text) {
  const decoded = text.replace(/(%[0-9a-f]{2})+/gi, (escapes) =>
    (new URLSearchParams(`a=${escapes}`).get("a") ?? escapes));
  return decoded.normalize().toLowerCase();
}

/** @type {(row: Row, part: 4 | 5) => string} */
const wording = (row, part) => data.texts[row[part]].replaceAll("\u0001", () => `\`${row[3]}\``);

/** @type {(indexes: Indexes, count: number, row?: Row) => Item} */
function item([cause, file, section], count, row) {
  const [rule, severity] = data.causes[cause];
  return { cause, rule, severity, file: data.texts[file], section: data.texts[section], count, row };
}

const items = [
  ...data.rows.map((row) => item(row[0], 1, row)),
  ...data.omitted.map(([indexes, count]) => item(indexes, count)),
];

/**
 * FNV-1a of a URL's decoded bytes, as the report has it for each listed URL.
 * @type {(url: string) => number}
 */
function hash(url) {
  const raw = String.fromCharCode(...new TextEncoder().encode(url.slice(0, 8000)));
  const bytes = raw.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return [...bytes].reduce((sum, byte) => Math.imul(sum ^ byte.charCodeAt(0), 16777619) >>> 0, 2166136261);
}

/**
 * The hashes are sorted, and each is given as the step from the one before.
 * @type {(steps: number[], url: string) => boolean}
 */
function has(steps, url) {
  const sought = hash(url);
  let sum = 0;
  return steps.some((step) => (sum += step) === sought);
}

/**
 * What is known of one exact URL, or nothing if the text is no URL.
 * @type {(url: string) => string}
 */
function lookUp(url) {
  if (!/^https?:\/\/\S+$/i.test(url)) return "";
  const sought = hash(url);
  const own = data.rows.filter((row) => row[3].length * 9 >= url.length && hash(row[3]) === sought).length;
  const findings = own === 1 ? "1 finding" : `${figure(own)} findings`;
  if (has(data.omittedUrls, url)) return "This exact URL has a finding that this page counts but does not list. A CSV report has it.";
  if (!data.listed) return own ? `This exact URL has ${findings}.` : "This exact URL has no finding. The site is too large for this page to know whether it is listed.";
  if (has(data.listed, url)) return `This exact URL is listed, with ${own ? findings : "no finding"}.`;
  const where = data.isComplete ? "in this sitemap" : "in the sitemaps that could be read";
  return `This exact URL is not ${where}${own ? `, and has ${findings}` : ""}.`;
}

/** @type {(item: Item, query: string) => boolean} */
function holds(item, query) {
  const own = item.row ? `${item.row[3]} ${wording(item.row, 4)}` : "";
  item.words ??= searchable(`${item.rule} ${item.file} ${own}`);
  return item.words.includes(query);
}

/** @type {(row: Row, usualHelp: number) => HTMLElement} */
function finding(row, usualHelp) {
  const [[, file], line, column, url, , help, excerpt, related] = row;
  // A finding about a whole file, or a page that it lacks, is on no line.
  const place = line === 1 && column === 1 && !excerpt ? "" : `:${line}:${column}`;
  const made = element("li", "",
    element("p", "", ...prose(wording(row, 4))),
    element("p", "note", data.texts[file] + place, url && ` · ${url}`));
  if (excerpt) {
    const [before, marked, after] = excerpt;
    made.append(element("pre", "", before.trimStart(), element("mark", "", marked), after));
  }
  if (related) made.append(element("p", "note", ...prose(related)));
  if (help !== usualHelp) made.append(element("p", "", "What to do: ", ...prose(wording(row, 5))));
  return made;
}

/** One cause's block. */
class Block {
  /** @param {HTMLDetailsElement} details */
  constructor(details) {
    this.details = details;
    this.usualHelp = -1;
    this.list = find("ol", details);
    this.more = find("button", details);
    /** @type {Row[]} */
    this.rows = [];
    this.count = 0;
    this.more.addEventListener("click", () => {
      const shown = this.list.children.length;
      this.show(shown + LATER_PAGE);
      // The button may be gone now, and the focus must not be lost with it.
      const next = /** @type {HTMLElement} */ (this.list.children[shown]);
      next.tabIndex = -1;
      next.focus();
    });
  }

  /** The headline and the advice are those of the first match. @param {Item[]} matches @param {boolean} isFiltered */
  fill(matches, isFiltered) {
    this.rows = matches.flatMap(({ row }) => (row ? [row] : []));
    this.count = total(matches);
    this.details.hidden = this.count === 0;
    find(".total", this.details).textContent =
      `${figure(this.count)} finding${this.count === 1 ? "" : "s"}`;
    const [first] = this.rows;
    this.usualHelp = first?.[5] ?? -1;
    const unlisted = "These findings are counted, but not listed in this page";
    find(".message", this.details).replaceChildren(...prose(first ? wording(first, 4) : unlisted));
    find(".advice", this.details).replaceChildren(...prose(first ? wording(first, 5) : "make a CSV report, which has them all"));
    this.details.querySelector(".spread")?.toggleAttribute("hidden", isFiltered);
    this.list.replaceChildren();
    this.show(FIRST_PAGE);
  }

  /** @param {number} atLeast */
  show(atLeast) {
    const next = this.rows.slice(this.list.children.length, atLeast);
    this.list.append(...next.map((row) => finding(row, this.usualHelp)));
    const shown = this.list.children.length;
    this.more.hidden = shown === this.rows.length;
    find(".rest", this.details).textContent =
      shown < this.count ? `${figure(shown)} of ${figure(this.count)} are shown.` : "";
  }
}

/**
 * How many findings have each value of a facet: the gravest first, and then the commonest.
 * @type {(matches: Item[], facet: Facet) => [string, number][]}
 */
function tally(matches, facet) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const gravest = new Map();
  /** @type {(value: string) => number} */
  const gravity = (value) => gravest.get(value) ?? 0;
  for (const { [facet]: value, count, severity } of matches) {
    counts.set(value, (counts.get(value) ?? 0) + count);
    gravest.set(value, Math.max(gravity(value), GRAVITY.get(severity) ?? 0));
  }
  return [...counts].sort((one, other) => gravity(other[0]) - gravity(one[0]) || other[1] - one[1]);
}

/** @type {(facet: Facet, counts: [string, number][], chosen: string) => void} */
function drawChart(facet, counts, chosen) {
  const most = counts.reduce((most, [, count]) => Math.max(most, count), 1);
  const bars = counts.filter(([value], rank) => rank < BARS || value === chosen).map(([value, count]) => {
    const length = element("span", "");
    length.style.width = `${(100 * count) / most}%`;
    const severity = facet === "rule" && data.causes.find(([rule]) => rule === value)?.[1];
    const button = element("button", `row ${severity || ""}`,
      element("span", "", value), element("span", "figure", figure(count)), element("span", "bar", length));
    button.dataset.value = value;
    button.ariaPressed = String(value === chosen);
    return element("li", "", button);
  });
  const rest = counts.length - bars.length;
  const remark = rest ? [element("li", "note", `${figure(rest)} more are in the filter below.`)] : [];
  document.querySelector(`[data-facet="${facet}"] ul`)?.replaceChildren(...bars, ...remark);
}

/** The filters, which live in the address so that a reload, Back and a link all keep them. */
class Filters {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    const all = /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".cause"));
    this.blocks = [...all].map((details) => new Block(details));
    /** @type {string[]} */
    this.urls = [];
    /** How many findings in view have no row, and so no URL to copy. */
    this.unlisted = 0;
  }

  /** @param {Facet | "q"} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  /** @returns {View} */
  view() {
    const given = new URLSearchParams(location.hash.slice(1));
    const pairs = [...FACETS, "q"].map((name) => [name, given.get(name) ?? ""]);
    return /** @type {View} */ (Object.fromEntries(pairs));
  }

  /** @param {Partial<View>} changes */
  change(changes) {
    const before = this.view();
    const pairs = Object.entries({ ...before, ...changes }).filter(([, value]) => value);
    const address = `${location.href.split("#")[0]}#${new URLSearchParams(pairs)}`;
    // Each further letter of a search is no step to go back to.
    history[changes.q && before.q ? "replaceState" : "pushState"](null, "", address);
    this.draw();
  }

  draw() {
    const view = this.view();
    const query = searchable(view.q.trim());
    const searched = query ? items.filter((item) => holds(item, query)) : items;
    /** @type {(ignored?: Facet) => Item[]} */
    const matching = (ignored) => searched.filter((item) =>
      FACETS.every((facet) => facet === ignored || !view[facet] || item[facet] === view[facet]));
    this.field("q").value = view.q;
    for (const facet of FACETS) {
      const counts = tally(matching(facet), facet);
      drawChart(facet, counts, view[facet]);
      if (view[facet] && !counts.some(([value]) => value === view[facet])) counts.push([view[facet], 0]);
      const options = counts.map(([value, count]) => new Option(`${value} (${figure(count)})`, value));
      this.field(facet).replaceChildren(new Option(`All ${EVERY[facet]}`, ""), ...options);
      this.field(facet).value = view[facet];
    }
    const named = Object.entries(view).filter(([, value]) => value).map(([name, value]) => `${name === "q" ? "search" : name} “${value}”`);
    const unsearched = query ? total(items.filter(({ row }) => !row)) : 0;
    find("#active").textContent = [
      named.length > 0 ? `Showing only ${named.join(" and ")}.` : "Showing all findings.",
      lookUp(view.q.trim()),
      unsearched ? `The search leaves out ${figure(unsearched)} findings that are only counted.` : "",
    ].join(" ");
    find("#none").textContent = `No ${unsearched ? "listed " : ""}finding matches. Try fewer words, or clear the filters.`;
    this.list(matching(), named.length > 0);
    // The charts never shrink, so that the filters under them stay where they are.
    const charts = find(".live");
    charts.style.minHeight = `${charts.offsetHeight}px`;
  }

  /** @param {Item[]} matches @param {boolean} isFiltered */
  list(matches, isFiltered) {
    const byCause = this.blocks.map(() => /** @type {Item[]} */ ([]));
    for (const match of matches) byCause[match.cause].push(match);
    this.blocks.forEach((block, cause) => block.fill(byCause[cause], isFiltered));
    const visible = this.blocks.filter((block) => block.count > 0);
    if (isFiltered) visible.slice(0, 3).forEach((block) => (block.details.open = true));
    this.urls = [...new Set(matches.map(({ row }) => row?.[3] ?? ""))].filter(Boolean);
    const unlisted = (this.unlisted = total(matches.filter(({ row }) => !row)));
    find("#status").textContent =
      `${figure(total(matches))} of ${figure(total(items))} findings, on ${figure(this.urls.length)} ` +
      `URL${this.urls.length === 1 ? "" : "s"}${unlisted ? `, and ${figure(unlisted)} that are only counted` : ""}`;
    find("#none").hidden = matches.length > 0;
    find("#clear").toggleAttribute("disabled", !isFiltered);
    find("#copied").textContent = "";
    for (const name of ["#copy", "#download"]) find(name).toggleAttribute("disabled", !this.urls.length);
  }
}

/** @type {(text: string) => Promise<boolean>} */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @type {(filters: Filters) => void} */
function listen(filters) {
  const { form } = filters;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    filters.change({ [name]: value });
  });
  find(".live").addEventListener("click", ({ target }) => {
    const button = /** @type {HTMLElement} */ (target).closest("button");
    const chart = /** @type {HTMLElement | null | undefined} */ (button?.closest(".chart"));
    if (!button || !chart) return;
    const { value } = button.dataset;
    filters.change({ [chart.dataset.facet ?? ""]: button.ariaPressed === "true" ? "" : value });
    [...chart.querySelectorAll("button")].find((drawn) => drawn.dataset.value === value)?.focus();
  });
  find("#clear").addEventListener("click", () => {
    filters.change({ q: "", severity: "", rule: "", section: "", file: "" });
    filters.field("q").focus();
  });
  // A spreadsheet would run a cell that starts like a formula.
  const list = () => filters.urls.map((url) => `${/^[=+\-@\t\r]/.test(url) ? "'" : ""}${url}\n`).join("");
  /** @param {string} verb */
  const done = (verb) => {
    const rest = filters.unlisted ? ` Those of ${figure(filters.unlisted)} more findings are not in this page; a CSV report has them all.` : "";
    return `${verb} ${figure(filters.urls.length)} URL${filters.urls.length === 1 ? "" : "s"}.${rest}`;
  };
  find("#copy").addEventListener("click", async () => {
    find("#copied").textContent = (await copy(list())) ? done("Copied") : "Cannot copy here: download them.";
  });
  find("#download").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([list()], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: "urls.txt" }).click();
    find("#copied").textContent = done("Saved");
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || form.contains(document.activeElement)) return;
    event.preventDefault();
    filters.field("q").focus();
  });
  for (const name of ["popstate", "hashchange", "pageshow"]) addEventListener(name, () => filters.draw());
  addEventListener("beforeprint", () => filters.blocks.forEach((block) => block.show(PRINTED)));
  addEventListener("resize", () => (find(".live").style.minHeight = ""));
  // What gets the focus must not scroll in under the bar.
  const root = document.documentElement;
  new ResizeObserver(() => (root.style.scrollPaddingTop = `${form.offsetHeight + 8}px`)).observe(form);
}

addEventListener("beforeprint", () => {
  const shut = [...document.querySelectorAll("details")].filter((details) => !details.open);
  shut.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => shut.forEach((details) => (details.open = false)), { once: true });
});

const form = document.querySelector("form");
if (form) {
  const filters = new Filters(form);
  listen(filters);
  filters.draw();
} else {
  const field = /** @type {HTMLInputElement} */ (find("#lookup"));
  field.addEventListener("input", () => (find("#active").textContent = lookUp(field.value.trim())));
}
