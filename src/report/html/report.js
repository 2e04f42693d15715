// Filters the findings and shows a few at a time. Text from a sitemap only ever becomes text nodes.

/** @typedef {Record<Facet | "q", string>} View */

/** @type {Facet[]} */
const FACETS = ["severity", "rule", "section", "file"];
const EVERY = { severity: "severities", rule: "rules", section: "sections", file: "files" };
const SEVERITY_RANK = new Map([["error", 3], ["warning", 2], ["hint", 1]]);
const NO_FILTERS = { q: "", severity: "", rule: "", section: "", file: "" };
const FIRST_PAGE = 3;
const LATER_PAGE = 50;
const PRINTED = 25;
const BARS = 6;

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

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

/** @type {(item: Item, query: string) => boolean} */
function matchesQuery(item, query) {
  const own = item.row ? `${item.row.url} ${wording(item.row, "message")}` : "";
  item.words ??= searchable(`${item.rule} ${item.file} ${own}`);
  return item.words.includes(query);
}

/** @type {(row: Row, usualHelp: number) => HTMLElement} */
function finding(row, usualHelp) {
  const { file, line, column, url, help, excerpt, related } = row;
  // A finding about a whole file, or about a page that the file omits, has no line to show.
  const place = line === 1 && column === 1 && !excerpt ? "" : `:${line}:${column}`;
  const made = element("li", "",
    element("p", "", ...prose(wording(row, "message"))),
    element("p", "note", data.texts[file] + place, url && ` · ${url}`));
  if (excerpt) {
    const [before, marked, after] = excerpt;
    made.append(element("pre", "", before.trimStart(), element("mark", "", marked), after));
  }
  if (related) made.append(element("p", "note", ...prose(related)));
  if (help !== usualHelp) made.append(element("p", "", "What to do: ", ...prose(wording(row, "help"))));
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

  /**
   * The headline and the advice are those of the first match.
   * @param {Item[]} matches
   * @param {boolean} isFiltered
   */
  fill(matches, isFiltered) {
    this.rows = matches.flatMap(({ row }) => (row ? [row] : []));
    this.count = total(matches);
    this.details.hidden = this.count === 0;
    find(".total", this.details).textContent = counted(this.count, "finding");
    const [first] = this.rows;
    this.usualHelp = first?.help ?? -1;
    const unlisted = "These findings are counted, but not listed in this page";
    find(".message", this.details).replaceChildren(...prose(first ? wording(first, "message") : unlisted));
    find(".advice", this.details).replaceChildren(...prose(first ? wording(first, "help") : "clear the filters to see others like them"));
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
 * How many findings have each value of a facet: the most severe first, then the most common.
 * @type {(matches: Item[], facet: Facet) => [string, number][]}
 */
function tally(matches, facet) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const worstRanks = new Map();
  /** @type {(value: string) => number} */
  const worstRank = (value) => worstRanks.get(value) ?? 0;
  for (const { [facet]: value, count, severity } of matches) {
    counts.set(value, (counts.get(value) ?? 0) + count);
    worstRanks.set(value, Math.max(worstRank(value), SEVERITY_RANK.get(severity) ?? 0));
  }
  return [...counts].sort((one, other) =>
    worstRank(other[0]) - worstRank(one[0]) || other[1] - one[1]);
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
    /** The URLs in view, each as a spreadsheet's cell. @type {string[]} */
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
    // Typing more of a search must not add an entry to the browser's history for each letter.
    history[changes.q && before.q ? "replaceState" : "pushState"](null, "", address);
    this.draw();
  }

  draw() {
    const view = this.view();
    const query = searchable(view.q.trim());
    const known = lookUp(view.q);
    const searched = known?.findings ??
      (query ? items.filter((item) => matchesQuery(item, query)) : items);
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
    const unsearched = query && !known?.findings ? total(items.filter(({ row }) => !row)) : 0;
    find("#active").textContent = [
      known?.words ?? "",
      named.length > 0 ? `Showing only ${named.join(" and ")}.` : "Showing all findings.",
      unsearched ? `The search leaves out ${figure(unsearched)} findings that are only counted.` : "",
    ].join(" ");
    find("#none").textContent = known ? "" : `No ${unsearched ? "listed " : ""}finding matches. Try fewer words, or clear the filters.`;
    // Hide the charts during a search, so that its results come right under the search box.
    find(".live").hidden = query !== "";
    this.list(matching(), named.length > 0);
  }

  /** @param {Item[]} matches @param {boolean} isFiltered */
  list(matches, isFiltered) {
    const byCause = this.blocks.map(() => /** @type {Item[]} */ ([]));
    for (const match of matches) byCause[match.cause].push(match);
    this.blocks.forEach((block, cause) => block.fill(byCause[cause], isFiltered));
    const visible = this.blocks.filter((block) => block.count > 0);
    if (isFiltered) visible.slice(0, 3).forEach((block) => (block.details.open = true));
    this.urls = [...new Set(matches.map(({ row }) => row?.cell ?? ""))].filter(Boolean);
    const unlisted = (this.unlisted = total(matches.filter(({ row }) => !row)));
    find("#status").textContent =
      `${figure(total(matches))} of ${figure(total(items))} findings, naming ${counted(this.urls.length, "URL")}` +
      `${unlisted ? `, and ${figure(unlisted)} that are only counted` : ""}`;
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
    filters.change(NO_FILTERS);
    filters.field("q").focus();
  });
  // The URL's fragment holds the filters, so this link cannot use it and scrolls by script.
  find("#first").addEventListener("click", (event) => {
    event.preventDefault();
    filters.change(NO_FILTERS);
    const { details } = filters.blocks[0];
    details.open = true;
    details.scrollIntoView();
    find("summary", details).focus({ preventScroll: true });
  });
  const list = () => filters.urls.map((url) => `${url}\n`).join("");
  /** @param {string} verb */
  const done = (verb) => {
    const rest = filters.unlisted ? ` Those of ${figure(filters.unlisted)} more findings are not in this page.` : "";
    return `${verb} ${counted(filters.urls.length, "URL")}.${rest}`;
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
  // A focused element must not be hidden under the sticky filter bar.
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
  field.addEventListener("input", () => (find("#active").textContent = lookUp(field.value)?.words ?? ""));
}
