// The files that the user has brought so far. None is replaced or turned away in silence.

import { browsersView, isRobots, locs, otherFile, preview } from "./recognise.js";
import { stem } from "./shards.js";

/** @typedef {import("./shards.js").Brought} Brought */
/** @typedef {{ words: string, url?: string }} Refusal `url` is where the right file may be. */

export class Held {
  /** @type {Brought[]} */
  files = [];
  /** The start of each repair that was offered, with the file that it repairs. @type {Map<string, File>} */
  #repairs = new Map();

  /**
   * Gives what was turned away, and a sentence for each other thing that the user should know.
   * @param {File[]} chosen
   */
  async add(chosen) {
    // A file from a drop on the report belongs to that document, and stops answering once that is replaced.
    const copies = chosen.map((file) => new File([file], file.name));
    const earlier = [...this.files];
    /** @type {Refusal[]} */
    const refusals = [];
    const notes = [];
    for (const file of copies) {
      try {
        const text = await preview(file);
        const refusal = refusalOf(file.name, text, false);
        if (refusal) refusals.push(refusal);
        else notes.push(this.#hold(file, text, earlier));
      } catch {
        refusals.push(unreadable(file.name));
      }
    }
    return { refusals, notes: notes.filter(Boolean) };
  }

  /** @param {Brought} brought */
  remove(brought) {
    this.files = this.files.filter((own) => own !== brought);
  }

  /** @param {File} original @param {Blob} repaired */
  async expect(original, repaired) {
    this.#repairs.set(await preview(new File([repaired], original.name)), original);
  }

  /** @param {File} file @param {string} text @param {Brought[]} earlier Those from before this drop. */
  #hold(file, text, earlier) {
    const isOlderVersion = (/** @type {Brought} */ own) =>
      this.#repairs.get(text) === own.file || (stem(own.name) === stem(file.name) && areVersions(own.text, text));
    const older = earlier.find((own) => this.files.includes(own) && isOlderVersion(own));
    if (older) {
      this.files[this.files.indexOf(older)] = { name: older.name, file, text };
      return `Took ${file.name} for a new version of ${older.name}, and checked it in its place.`;
    }
    let name = file.name;
    for (let number = 2; this.files.some((own) => own.name === name); number += 1) {
      name = file.name.replace(/(\.|$)/, ` (${number})$1`);
    }
    this.files.push({ name, file, text });
    return name === file.name ? "" : `Another file is called ${file.name}, so this one is ${name} here.`;
  }
}

/** Whether two texts are of one file: a site has one robots.txt, and no two sitemaps share most URLs. @param {string} one @param {string} other */
function areVersions(one, other) {
  // The repair may have been to the host.
  const pathsOf = (/** @type {string} */ text) =>
    (text.includes("<") ? locs(text) : text.split(/\s+/).filter(Boolean)).map((url) => url.replace(/^\w+:\/\/[^/]+/, ""));
  const known = new Set(pathsOf(one));
  const urls = pathsOf(other);
  const shared = urls.filter((url) => known.has(url)).length;
  return one === other || (isRobots(one) && isRobots(other)) || shared * 2 > Math.max(known.size, urls.length);
}

/** @type {(name: string) => Refusal} */
export const unreadable = (name) => ({ words: `${name} was not checked: it cannot be read. If it is a folder, choose the files in it.` });

/** @type {(name: string, text: string, isPaste: boolean) => Refusal | undefined} */
export function refusalOf(name, text, isPaste) {
  const view = browsersView(text, isPaste);
  if (view) {
    const next = view.url ? "Save the sitemap itself, which may be here:" : "Open the sitemap, save it with Ctrl+S as XML, and choose that file.";
    return { words: `${name} was not checked: it is ${view.what}, and not the file. ${next}`, url: view.url };
  }
  const what = otherFile(text);
  return what ? { words: `${name} was not checked: it is ${what}` } : undefined;
}
