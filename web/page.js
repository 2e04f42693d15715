// Takes files from the user, has a worker check them, and shows what comes back.

import { addressOfSitemap, isRobots, namedSitemaps, otherFile, preview, siteAddress, urlsOfCopiedView, webUrl } from "./recognise.js";
import { placeFiles } from "./shards.js";
import { withoutFlags } from "./wording.js";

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

/** A longer paste would make the text box crawl, so it is checked without being shown. */
const LONGEST_SHOWN = 200_000;

const MOST_LINKS = 5;
const HOW_TO_SAVE =
  "On a computer, right-click the link and choose “Save link as”. On a phone, press and hold it and " +
  "choose “Download link”. Then bring the file here with “Choose files”.";

/** The files that were chosen or dropped so far, by name. @type {Map<string, File>} */
const held = new Map();
/** A paste that is too long for the text box. */
let longPaste = "";
/** Counts the checks, so that one which was overtaken shows nothing. */
let turn = 0;
/** What is being checked, and whether it is only the URLs of a copied view. */
let current = { names: [""], isCopy: false };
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
  const links = urls.flatMap((url) => webUrl(url) ?? []).map(({ href }) => {
    return made("li", Object.assign(made("a", href), { href, target: "_blank", rel: "noreferrer" }));
  });
  box.append(made("p", words));
  if (links.length > 0) box.append(made("ul", ...links.slice(0, MOST_LINKS)), made("p", HOW_TO_SAVE));
  box.hidden = false;
}

/** @param {string} words @param {string[]} [urls] */
function complain(words, urls) {
  say("", false);
  tell(problem, withoutFlags(words), urls);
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
    const report = withoutFlags(reply.report);
    frame.srcdoc = report;
    const file = new Blob([report], { type: "text/html" });
    if (!current.isCopy) offer("One file to keep or send.", { label: "Download the report", name: "sitemap-report.html", file });
    say("Looking for repairs…", true);
    return;
  }
  worker?.terminate();
  if ("problem" in reply) return complain(reply.problem);
  for (const { name, file, changes, refusal } of current.isCopy ? [] : reply.repairs) {
    if (refusal) offer(refusal);
    else offer(`Repaired: ${changes.join(", ")}.`, { label: `Download the repaired ${name}`, name, file });
  }
  say(`Checked ${describe()}.`, false);
}

const describe = () => (current.names.length === 1 ? current.names[0] : `${current.names.length} files`);

function showHeld() {
  element("held", HTMLElement).hidden = held.size === 0 && longPaste === "";
  element("names", HTMLElement).textContent = [...held.keys(), ...(longPaste ? ["what you pasted"] : [])].join(", ");
}

/** The files and the paste, each with its start. What is no sitemap is turned away, with the reason. */
async function gather() {
  const pasted = longPaste || text.value;
  const copied = isRobots(pasted) ? undefined : urlsOfCopiedView(pasted);
  const content = copied?.join("\n") ?? pasted;
  const name = content.includes("<") ? "pasted.xml" : "pasted.txt";
  const files = [...held.values(), ...(pasted.trim() ? [new File([content], name)] : [])];
  const all = await Promise.all(files.map(async (file) => ({ file, text: await preview(file) })));
  const refused = all.flatMap(({ file, text }) => {
    const what = otherFile(text);
    if (!what) return [];
    return [`${held.delete(file.name) ? file.name : "What you pasted"} was not checked: it is ${what}`];
  });
  return { brought: all.filter((own) => !otherFile(own.text)), refused, isCopy: copied !== undefined };
}

async function check() {
  const own = ++turn;
  say("Loading the checker…", true);
  const [loaded, { brought, refused, isCopy }] = await Promise.all([loading, gather()]);
  if (!loaded) return say("", false);
  if (own !== turn) return;
  clear();
  showHeld();
  const wanted = addressOfSitemap(text.value);
  if (wanted) return complain("Nothing was checked: that is an address, and this page cannot visit it. Save the sitemap from here:", [wanted]);
  refused.forEach((words) => complain(words));
  if (brought.length === 0) return refused.length > 0 || complain("Choose, drop or paste a sitemap first.");
  if (brought.every(({ text }) => isRobots(text))) {
    const named = brought.flatMap(({ text }) => namedSitemaps(text));
    const next = named.length > 0 ? "Add the sitemaps that it names:" : "It names none; try /sitemap.xml on your site.";
    return complain(`Nothing was checked: that is a robots.txt, not a sitemap. ${next}`, named);
  }
  const address = siteAddress(element("address", HTMLInputElement).value.trim(), brought.map(({ text }) => text));
  const { files, missing } = placeFiles(brought, address);
  if (isCopy) {
    tell(notice, "This is what a browser showed, not the file, so only its URLs were checked. For a full check, " +
      "save the sitemap (Ctrl+S, or on a phone “Download link”) and choose that file.");
  }
  if (missing.length > 0) tell(notice, `Still to be checked: ${missing.length} of the sitemaps that these files name.`, missing);
  current = { names: brought.map(({ file }) => file.name), isCopy };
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

/** Files add to those before them, and take the place of a paste unless that is an index or robots.txt. @param {File[]} chosen */
function add(chosen) {
  if (namedSitemaps(text.value).length === 0) text.value = "";
  longPaste = "";
  chosen.forEach((file) => held.set(file.name, file));
  return check();
}

function startOver() {
  turn += 1;
  held.clear();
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
text.addEventListener("input", () => (longPaste = ""));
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
      if (type === "drop") add([...event.dataTransfer.files]);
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
  if (verdict && (current.isCopy || !problem.hidden)) {
    verdict.className = "verdict warning";
    verdict.querySelector("h1")?.replaceChildren("The check is incomplete");
  }
  frame.style.height = `${report.documentElement.offsetHeight + 1}px`;
  [problem, notice, downloads, frame].find((part) => !part.hidden)?.scrollIntoView();
});
