// Matches saved files to the URLs that an index names, whatever a browser called them.

import { isRobots, locs, namedSitemaps, webUrl } from "./recognise.js";

/** @typedef {{ file: File, text: string }} Brought */

/** Without the number that a browser adds to a second download, or an ending. @param {string} name */
const stem = (name) => name.toLowerCase().replace(/ ?\(\d+\)/, "").replace(/(\.(xml|txt|gz|php))+$/, "");

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * Gives each file the path that its URL has below the site's address, and lists the URLs that have no file.
 * @param {Brought[]} brought @param {string} address
 */
export function placeFiles(brought, address) {
  const top = (webUrl(address)?.pathname ?? "/").replace(/\/?$/, "/");
  const named = [...new Set(brought.flatMap(({ text }) => namedSitemaps(text)))].flatMap((url) => webUrl(url) ?? []);
  const namedByIndex = new Set(brought.flatMap(({ text }) => (isRobots(text) ? [] : namedSitemaps(text))));
  /** @type {Map<Brought, string>} */
  const paths = new Map();
  /** @param {URL} url @param {(own: Brought) => boolean} fits */
  const place = (url, fits) => {
    const name = stem(decoded(url.pathname.split("/").at(-1) ?? ""));
    const found = brought.find((own) => {
      // An index that is called like its shards is not one of them.
      const isItsIndex = namedByIndex.has(url.href) && namedSitemaps(own.text).includes(url.href);
      return !paths.has(own) && stem(own.file.name) === name && !isItsIndex && fits(own);
    });
    if (found) paths.set(found, decoded(url.pathname.slice(url.pathname.startsWith(top) ? top.length : 1) + url.search));
    return found;
  };
  /** @param {URL} url @returns {(own: Brought) => boolean} */
  const listsItsFolder = (url) => (own) => {
    const folder = new URL(".", url);
    return folder.pathname !== "/" && locs(own.text.slice(0, 20_000))[0]?.startsWith(folder.href);
  };
  const missing = named.filter((url) => !place(url, listsItsFolder(url))).filter((url) => !place(url, () => true));
  const taken = new Set(paths.values());
  /** @param {Brought} own */
  const pathOf = (own) => {
    if (isRobots(own.text)) return "robots.txt";
    return paths.get(own) ?? (taken.has(own.file.name) ? `other-${own.file.name}` : own.file.name);
  };
  return { files: brought.map((own) => ({ path: pathOf(own), file: own.file })), missing: missing.map((url) => url.href) };
}
