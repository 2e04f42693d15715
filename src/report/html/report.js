// Shows each rule's findings a few at a time. Text from a sitemap only ever becomes text nodes.

/** @typedef {[before: string, marked: string, after: string]} Excerpt */
/**
 * @typedef {[message: string, help: string, path: string, line: number, column: number,
 *   url: string | null, excerpt: Excerpt | null, related: string | null]} Row
 */

const FIRST_PAGE = 5;
const LATER_PAGE = 50;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function element(tag, className, children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} text in which backticks mark code
 * @returns {(Node | string)[]}
 */
function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", "", [part]) : part));
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function finding([message, help, path, line, column, url, excerpt, related]) {
  const item = element("li", "", [
    element("p", "message", prose(message)),
    element("p", "note", [`${path}:${line}:${column}`, url ? ` · ${url}` : ""]),
  ]);
  if (excerpt) {
    const [before, marked, after] = excerpt;
    item.append(element("pre", "", [before.trimStart(), element("mark", "", [marked]), after]));
  }
  if (related) item.append(element("p", "note", prose(related)));
  item.append(element("p", "", [element("strong", "", ["What to do: "]), ...prose(help)]));
  return item;
}

/** One rule's section. */
class Group {
  /**
   * @param {HTMLDetailsElement} section
   * @param {Row[]} rows
   */
  constructor(section, rows) {
    this.section = section;
    this.rows = rows;
    this.matches = rows;
    this.list = /** @type {HTMLElement} */ (section.querySelector("ol"));
    this.more = /** @type {HTMLElement} */ (section.querySelector("button"));
    this.more.addEventListener("click", () => {
      const firstNew = this.list.children.length;
      this.show(LATER_PAGE);
      // The button may be gone now, and the focus must not be lost with it.
      const next = /** @type {HTMLElement} */ (this.list.children[firstNew]);
      next.tabIndex = -1;
      next.focus();
    });
  }

  /**
   * @param {string} query in lower case
   * @param {string[]} severities
   * @returns {number} how many findings match
   */
  filter(query, severities) {
    const { rule = "", severity = "" } = this.section.dataset;
    /** @type {(row: Row) => boolean} */
    const holds = ([message, , path, , , url]) =>
      [message, path, url ?? ""].some((text) => text.toLowerCase().includes(query));
    if (!severities.includes(severity)) this.matches = [];
    else this.matches = rule.includes(query) ? this.rows : this.rows.filter(holds);
    this.section.hidden = this.matches.length === 0;
    this.section.open ||= query !== "";
    this.list.replaceChildren();
    this.show(FIRST_PAGE);
    return this.matches.length;
  }

  /** @param {number} count */
  show(count) {
    const shown = this.list.children.length;
    this.list.append(...this.matches.slice(shown, shown + count).map(finding));
    const left = this.matches.length - this.list.children.length;
    this.more.hidden = left === 0;
    this.more.textContent = `Show more (${left.toLocaleString("en")} left)`;
  }
}

/** @param {HTMLFormElement} form */
function start(form) {
  /** @type {Row[][]} */
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "[]");
  const sections = [...document.querySelectorAll("details")];
  const groups = sections.map((section, index) => new Group(section, data[index]));
  const [search, ...boxes] = form.querySelectorAll("input");
  const status = /** @type {HTMLElement} */ (form.querySelector("output"));
  const total = data.reduce((sum, rows) => sum + rows.length, 0);

  const update = () => {
    const query = search.value.trim().toLowerCase();
    const severities = boxes.filter((box) => box.checked).map((box) => box.value);
    const shown = groups.reduce((sum, group) => sum + group.filter(query, severities), 0);
    status.textContent = `${shown.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });
  // A link to `report.html#q=word` opens with that search.
  search.value = new URLSearchParams(location.hash.slice(1)).get("q") ?? "";
  update();
}

const filters = document.querySelector("form");
if (filters) start(filters);
