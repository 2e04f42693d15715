// Takes files from the user, has a worker check them, and shows what comes back.

import { Held, refusalOf, unreadable } from "./held.js";
import { addressOfSitemap, isRobots, namedSitemaps, siteAddress, webUrl } from "./recognise.js";
import { placeFiles } from "./shards.js";

/** @typedef {import("./held.js").Refusal} Refusal */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page lacks #${id}`);
}

const form = element("form", HTMLFormElement);
const picker = element("files", HTMLInputElement);
const text = element("text", HTMLTextAreaElement);
const frame = element("report", HTMLIFrameElement);
const downloads = element("downloads", HTMLElement);
const problem = element("problem", HTMLElement);
const notice = element("notice", HTMLElement);
const addressField = element("address", HTMLInputElement);

/** A longer paste would make the text box crawl, so it is checked without being shown. */
const LONGEST_SHOWN = 200_000;

const MOST_LINKS = 5;
const HOW_TO_SAVE =
  "On a computer, right-click the link and choose “Save link as”. On a phone, press and hold it and " +
  "choose “Download link”. Then bring the file here with “Choose files”.";

const held = new Held();
/** The files of the last drop that were not taken. They keep the verdict from being clean. @type {Refusal[]} */
let turnedAway = [];
/** A paste that is too long for the text box. */
let longPaste = "";
/** Counts the checks, so that one which was overtaken shows nothing. */
let turn = 0;
/** What is being checked. @type {Task["files"]} */
let current = [];
/** @type {Worker | undefined} */
let worker;

/** Fetches all that the page will ever need, and then forbids it any further request. */
async function load() {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or has it turned off. Try another browser, or the command.");
  }
  /** @param {string} name */
  const get = async (name) => {
    const answer = await fetch(name).catch(() => undefined);
    if (!answer?.ok) throw new Error(`The page could not load ${name}. Reload it to try again.`);
    return answer.arrayBuffer();
  };
  const [wasm, script, example] = await Promise.all(["core.wasm", "worker.js", "example.xml"].map(get));
  const policy = { httpEquiv: "Content-Security-Policy", content: "connect-src 'none'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  return {
    core: await WebAssembly.compile(wasm),
    script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    example: new TextDecoder().decode(example),
  };
}

/** @param {string} words @param {boolean} isBusy */
function say(words, isBusy) {
  element("status", HTMLOutputElement).value = words;
  element("progress", HTMLProgressElement).hidden = !isBusy;
}

/** @param {HTMLElement} box @param {string} words @param {string[]} urls What the user should fetch. */
function tell(box, words, urls = []) {
  /** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
  const made = (tag, ...children) => {
    const own = document.createElement(tag);
    own.append(...children);
    return own;
  };
  const links = urls.slice(0, MOST_LINKS).flatMap((url) => webUrl(url) ?? []).map(({ href }) => {
    return made("li", Object.assign(made("a", href), { href, target: "_blank", rel: "noreferrer" }));
  });
  box.append(made("p", words));
  if (links.length > 0) box.append(made("ul", ...links), made("p", HOW_TO_SAVE));
  box.hidden = false;
}

/** @param {string} words @param {string[]} [urls] */
function complain(words, urls) {
  say("", false);
  tell(problem, words, urls);
  problem.scrollIntoView({ block: "nearest" });
}

/** @param {string} note @param {{ label: string, name: string, file: Blob }} [download] */
function offer(note, download) {
  const row = document.createElement("li");
  if (download) {
    const link = { textContent: download.label, download: download.name, href: URL.createObjectURL(download.file) };
    row.append(Object.assign(document.createElement("a"), link));
  }
  row.append(Object.assign(document.createElement("span"), { className: "note", textContent: note }));
  downloads.firstElementChild?.append(row);
  downloads.hidden = false;
}

function clear() {
  worker?.terminate();
  downloads.querySelectorAll("a").forEach((link) => URL.revokeObjectURL(link.href));
  downloads.firstElementChild?.replaceChildren();
  for (const box of [problem, notice]) box.replaceChildren();
  downloads.hidden = frame.hidden = problem.hidden = notice.hidden = true;
}

/** @param {Reply} reply */
function show(reply) {
  if ("report" in reply) {
    frame.srcdoc = reply.report;
    const file = new Blob([reply.report], { type: "text/html" });
    offer("One file to keep or send.", { label: "Download the report", name: "sitemap-report.html", file });
    say("Looking for repairs…", true);
    return;
  }
  worker?.terminate();
  if ("problem" in reply) return complain(reply.problem.replaceAll("`", ""));
  for (const { name, file, changes, refusal } of reply.repairs) {
    if (refusal) offer(refusal.replaceAll("`", ""));
    else offer(`Repaired: ${changes.join(", ")}.`, { label: `Download the repaired ${name}`, name, file });
    const original = current.find(({ path }) => path === name);
    if (original) held.expect(original.file, file);
  }
  say(`Checked ${describe()}.`, false);
}

const describe = () => (current.length === 1 ? current[0].path : `${current.length} files`);

function showHeld() {
  /** @param {string} name @param {() => void} remove */
  const row = (name, remove) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Remove", ariaLabel: `Remove ${name}` });
    button.addEventListener("click", () => {
      remove();
      if (held.files.length > 0 || pasted()) check();
      else startOver();
    });
    const item = document.createElement("li");
    item.append(name, button);
    return item;
  };
  const rows = held.files.map((brought) => row(brought.name, () => held.remove(brought)));
  if (pasted()) rows.push(row(PASTE, () => (text.value = longPaste = "")));
  element("names", HTMLElement).replaceChildren(...rows);
  element("held", HTMLElement).hidden = rows.length === 0;
}

const PASTE = "What you pasted";
const pasted = () => (longPaste || text.value).trim() && (longPaste || text.value);

/** The files and the paste, unless that is turned away. */
function gather() {
  const content = pasted();
  const wanted = addressOfSitemap(content || (held.files.length === 0 ? addressField.value : ""));
  const refusal = wanted
    ? { words: "Nothing was checked: that is an address, and this page cannot visit it. Save the sitemap from here:", url: wanted }
    : refusalOf(PASTE, content, true);
  if (refusal || !content) return { brought: wanted ? [] : held.files, refusal };
  const name = content.includes("<") ? "pasted.xml" : "pasted.txt";
  return { brought: [...held.files, { name, file: new File([content], name), text: content }] };
}

/** @param {string[]} notes What there is to say about the files that were just brought. */
async function check(notes = []) {
  const own = ++turn;
  say("Loading the checker…", true);
  const loaded = await loading;
  if (!loaded) return say("", false);
  if (own !== turn) return;
  clear();
  showHeld();
  const { brought, refusal } = gather();
  const refused = [...turnedAway, ...(refusal ? [refusal] : [])];
  refused.forEach(({ words, url }) => complain(words, url ? [url] : []));
  notes.forEach((words) => tell(notice, words));
  if (brought.length === 0) return refused.length > 0 || complain("Choose, drop or paste a sitemap first.");
  if (brought.every(({ text }) => isRobots(text))) {
    const named = brought.flatMap(({ text }) => namedSitemaps(text));
    const next = named.length > 0 ? "Add the sitemaps that it names:" : "It names none; try /sitemap.xml on your site.";
    return complain(`Nothing was checked: that is a robots.txt, not a sitemap. ${next}`, named);
  }
  const address = siteAddress(addressField.value.trim(), brought.map(({ text }) => text));
  const { files, missing } = placeFiles(brought, address);
  if (missing.length > 0) tell(notice, `Still to be checked: ${missing.length} of the sitemaps that these files name.`, missing);
  current = files;
  say(`Checking ${describe()}…`, true);
  /** @type {Task} */
  const task = {
    core: loaded.core,
    files,
    address,
    engine: element("engine", HTMLSelectElement).value,
    withHints: element("hints", HTMLInputElement).checked,
    withUnsafe: element("unsafe", HTMLInputElement).checked,
    now: Date.now() / 1000,
  };
  // A worker of its own gives the check's memory back when it ends.
  worker = new Worker(loaded.script);
  worker.onmessage = ({ data }) => show(data);
  worker.onerror = () => complain("The browser would not start the check. Try another, or the command.");
  worker.postMessage(task);
}

/**
 * Files add to those before them, and take the place of a paste unless that is an index or robots.txt.
 * @param {File[]} chosen @param {string[]} folders
 */
async function add(chosen, folders = []) {
  const { refusals, notes } = await held.add(chosen);
  turnedAway = [...refusals, ...folders.map(unreadable)];
  if (refusals.length < chosen.length && pasted() && namedSitemaps(pasted()).length === 0) {
    text.value = longPaste = "";
    notes.push("The text that was pasted is set aside, now that there are files.");
  }
  return check(notes);
}

/** @param {DataTransfer} transfer */
function addDropped({ items, files }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folders = entries.filter((entry) => entry.isDirectory).map((entry) => entry.name);
  return add([...files].filter((file) => !folders.includes(file.name)), folders);
}

function startOver() {
  turn += 1;
  held.files = [];
  turnedAway = [];
  text.value = longPaste = "";
  clear();
  showHeld();
  say("", false);
}

const loading = load().then(
  (loaded) => {
    say("", false);
    return loaded;
  },
  (error) => complain(error.message),
);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
form.addEventListener("change", ({ target }) => {
  const isSetting = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === "checkbox");
  if (isSetting && !frame.hidden) check();
});
element("choose", HTMLButtonElement).addEventListener("click", () => picker.click());
element("reset", HTMLButtonElement).addEventListener("click", () => {
  startOver();
  element("choose", HTMLButtonElement).focus();
});
picker.addEventListener("change", () => {
  add([...(picker.files ?? [])]);
  picker.value = "";
});
element("example", HTMLButtonElement).addEventListener("click", async () => {
  const loaded = await loading;
  if (!loaded) return;
  startOver();
  text.value = loaded.example;
  check();
});
text.addEventListener("input", () => {
  longPaste = "";
  turnedAway = [];
});
text.addEventListener("paste", (event) => {
  const content = event.clipboardData?.getData("text") ?? "";
  if (content.length > LONGEST_SHOWN) {
    event.preventDefault();
    [text.value, longPaste] = ["", content];
    check();
  }
});

/** A file that is dropped anywhere else would replace the page. @param {Document} target */
function takeDrops(target) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") addDropped(event.dataTransfer);
    });
  }
}

takeDrops(document);
frame.addEventListener("load", () => {
  const report = frame.contentDocument;
  if (!report || !frame.srcdoc) return;
  frame.hidden = false;
  takeDrops(report);
  // The frame grows with the report, so that a phone has one thing to scroll.
  new ResizeObserver(() => (frame.style.height = `${report.documentElement.offsetHeight + 1}px`)).observe(report.body);
  const verdict = report.querySelector(".verdict.clean");
  if (verdict && !problem.hidden) {
    verdict.className = "verdict warning";
    verdict.querySelector("h1")?.replaceChildren("The check is incomplete");
  }
  frame.style.height = `${report.documentElement.offsetHeight + 1}px`;
  [problem, notice, element("held", HTMLElement), frame].find((part) => !part.hidden)?.scrollIntoView();
});
