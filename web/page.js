// Takes files from the user, has a worker check them, and shows what comes back.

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

/** A longer paste would make the text box crawl, so it is checked without being shown. */
const LONGEST_SHOWN = 200_000;

/** @type {File[]} */
let files = [];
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

/** @param {string} words */
function complain(words) {
  say("", false);
  Object.assign(problem, { hidden: false, textContent: words });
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
  downloads.hidden = frame.hidden = problem.hidden = true;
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
  if ("problem" in reply) return complain(reply.problem);
  for (const { name, file, changes, refusal } of reply.repairs) {
    if (refusal) offer(refusal);
    else offer(`Repaired: ${changes.join(", ")}.`, { label: `Download the repaired ${name}`, name, file });
  }
  say(`Checked ${describe(files)}.`, false);
}

/** @param {File[]} all */
const describe = (all) => (all.length === 1 ? all[0].name : `${all.length} files`);

/** @param {string} content */
function pasted(content) {
  return [new File([content], content.includes("<") ? "sitemap.xml" : "sitemap.txt")];
}

/** @param {File[]} chosen */
async function check(chosen) {
  files = chosen;
  const loaded = await loading;
  if (!loaded) return;
  clear();
  if (files.length === 0) return complain("Choose, drop or paste a sitemap first.");
  const twin = files.find(({ name }, index) => files.findIndex((other) => other.name === name) < index);
  if (twin) return complain(`Two files are named ${twin.name}. Check them one at a time.`);
  say(`Checking ${describe(files)}…`, true);
  const address = element("address", HTMLInputElement).value.trim();
  /** @type {Task} */
  const task = {
    core: loaded.core,
    files,
    address: address === "" || address.includes("://") ? address : `https://${address}`,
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

/** @param {File[]} chosen */
function checkInsteadOfText(chosen) {
  text.value = "";
  return check(chosen);
}

const loading = load().catch((error) => complain(error.message));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (/^https?:\/\/\S+(\.xml|\.gz|\/)$/.test(text.value.trim())) {
    clear();
    return complain("That is an address, and this page cannot visit it. Open it, save the sitemap, and drop the file here.");
  }
  check(text.value.trim() === "" ? files : pasted(text.value));
});
form.addEventListener("change", ({ target }) => {
  const isSetting = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === "checkbox");
  if (isSetting && files.length > 0) form.requestSubmit();
});
element("choose", HTMLButtonElement).addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  checkInsteadOfText([...(picker.files ?? [])]);
  picker.value = "";
});
element("example", HTMLButtonElement).addEventListener("click", async () => {
  text.value = (await loading)?.example ?? "";
  form.requestSubmit();
});
text.addEventListener("paste", (event) => {
  const content = event.clipboardData?.getData("text") ?? "";
  if (content.length > LONGEST_SHOWN) {
    event.preventDefault();
    checkInsteadOfText(pasted(content));
  }
});

/** A file that is dropped anywhere else would replace the page. @param {Document} target */
function takeDrops(target) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") checkInsteadOfText([...event.dataTransfer.files]);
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
  downloads.scrollIntoView({ block: "center" });
});
