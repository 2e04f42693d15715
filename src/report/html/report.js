// Filters the findings and shows a few at a time. Text from a sitemap only ever becomes text nodes.

/** @typedef {[cause: number, file: number, section: number]} Indexes */
/** @typedef {[before: string, marked: string, after: string]} Excerpt */
/**
 * @typedef {[Indexes, line: number, column: number, url: string, message: number, help: number,
 *   excerpt: Excerpt | null, related: string | null]} Row
 * @typedef {{ causes: [rule: string, severity: string][], texts: string[], rows: Row[],
 *   omitted: [Indexes, number][] }} Data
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

/** @type {(item: Item, query: string) => boolean} */
function holds(item, query) {
  const own = item.row ? `${item.row[3]} ${wording(item.row, 4)}` : "";
  item.words ??= searchable(`${item.rule} ${item.file} ${own}`);
  return item.words.includes(query);
}

/** @type {(row: Row, usualHelp: number) => HTMLElement} */
function finding(row, usualHelp) {
  const [[, file], line, column, url, , help, excerpt, related] = row;
  const made = element("li", "",
    element("p", "", ...prose(wording(row, 4))),
    element("p", "note", `${data.texts[file]}:${line}:${column}`, url && ` · ${url}`));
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
  /** @param {HTMLDetailsElement} details @param {number} cause */
  constructor(details, cause) {
    this.details = details;
    this.usualHelp = data.rows.find((row) => row[0][0] === cause)?.[5] ?? -1;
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

  /** @param {Item[]} matches */
  fill(matches) {
    this.rows = matches.flatMap(({ row }) => (row ? [row] : []));
    this.count = total(matches);
    this.details.hidden = this.count === 0;
    find(".total", this.details).textContent =
      `${figure(this.count)} finding${this.count === 1 ? "" : "s"}`;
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
 * How many findings have each value of a facet, the commonest first.
 * @type {(matches: Item[], facet: Facet) => [string, number][]}
 */
function tally(matches, facet) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const match of matches) counts.set(match[facet], (counts.get(match[facet]) ?? 0) + match.count);
  return [...counts].sort((one, other) => other[1] - one[1]);
}

/** @type {(facet: Facet, counts: [string, number][], chosen: string) => void} */
function drawChart(facet, counts, chosen) {
  const bars = counts.filter(([value], rank) => rank < BARS || value === chosen).map(([value, count]) => {
    const length = element("span", "");
    length.style.width = `${(100 * count) / counts[0][1]}%`;
    const severity = facet === "rule" && data.causes.find(([rule]) => rule === value)?.[1];
    const button = element("button", `row ${severity || ""}`,
      element("span", "", value), element("span", "figure", figure(count)), element("span", "bar", length));
    button.dataset.value = value;
    button.ariaPressed = String(value === chosen);
    return element("li", "", button);
  });
  const rest = counts.length - bars.length;
  const remark = rest ? [element("li", "note", `${figure(rest)} smaller ones are in the filter below.`)] : [];
  document.querySelector(`[data-facet="${facet}"] ul`)?.replaceChildren(...bars, ...remark);
}

/** The filters, which live in the address so that a reload, Back and a link all keep them. */
class Filters {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    const all = /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".cause"));
    this.blocks = [...all].map((details, cause) => new Block(details, cause));
    /** @type {string[]} */
    this.urls = [];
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
    this.list(matching(), Object.values(view).some(Boolean));
  }

  /** @param {Item[]} matches @param {boolean} isFiltered */
  list(matches, isFiltered) {
    const byCause = this.blocks.map(() => /** @type {Item[]} */ ([]));
    for (const match of matches) byCause[match.cause].push(match);
    this.blocks.forEach((block, cause) => block.fill(byCause[cause]));
    const visible = this.blocks.filter((block) => block.count > 0);
    if (isFiltered) visible.slice(0, 3).forEach((block) => (block.details.open = true));
    this.urls = [...new Set(matches.map(({ row }) => row?.[3] ?? ""))].filter(Boolean);
    const unlisted = total(matches.filter(({ row }) => !row));
    find("#status").textContent =
      `${figure(total(matches))} of ${figure(total(items))} findings, on ${figure(this.urls.length)} ` +
      `URL${this.urls.length === 1 ? "" : "s"}${unlisted ? `, and ${figure(unlisted)} that are only counted` : ""}`;
    find("#none").hidden = matches.length > 0;
    find("#clear").hidden = !isFiltered;
    find("#copy").textContent = "Copy URLs";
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
  const list = () => filters.urls.map((url) => `${url}\n`).join("");
  find("#copy").addEventListener("click", async () => {
    find("#copy").textContent = (await copy(list())) ? "Copied" : "Cannot copy here: download them";
  });
  find("#download").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([list()], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: "urls.txt" }).click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || form.contains(document.activeElement)) return;
    event.preventDefault();
    filters.field("q").focus();
  });
  for (const name of ["popstate", "hashchange", "pageshow"]) addEventListener(name, () => filters.draw());
  addEventListener("beforeprint", () => filters.blocks.forEach((block) => block.show(PRINTED)));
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
}
