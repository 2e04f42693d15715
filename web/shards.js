// Matches saved files to the URLs that an index names, whatever a browser called them.

import { isRobots, locs, namedSitemaps, webUrl } from "./recognise.js";

/** @typedef {{ name: string, file: File, text: string }} Brought `text` is the file's start. */

/** Without the number that a browser adds to a second download, or an ending. @param {string} name */
export const stem = (name) => name.toLowerCase().replace(/ ?\(\d+\)/g, "").replace(/(\.(xml|txt|gz|php))+$/, "");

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
  const files = brought.map(({ name, file, text }) => ({
    name,
    file,
    stem: stem(name),
    isRobots: isRobots(text),
    named: new Set(namedSitemaps(text)),
    firstUrl: locs(text.slice(0, 20_000))[0] ?? "",
    path: "",
  }));
  /** @param {URL} url @param {(firstUrl: string) => boolean} fits */
  const place = (url, fits) => {
    const sought = stem(decoded(url.pathname.split("/").at(-1) ?? ""));
    // An index that is called like its shards is not one of them.
    const found = files.find((own) => own.stem === sought && !own.path && !own.isRobots && !own.named.has(url.href) && fits(own.firstUrl));
    if (found) found.path = decoded(url.pathname.slice(url.pathname.startsWith(top) ? top.length : 1) + url.search);
    return found;
  };
  /** @param {URL} url @returns {(firstUrl: string) => boolean} */
  const isInItsFolder = (url) => (firstUrl) => {
    const folder = new URL(".", url);
    return folder.pathname !== "/" && firstUrl.startsWith(folder.href);
  };
  const named = [...new Set(files.flatMap((own) => [...own.named]))].flatMap((url) => webUrl(url) ?? []);
  const missing = named.filter((url) => !place(url, isInItsFolder(url))).filter((url) => !place(url, () => true));
  const taken = new Set(files.map((own) => own.path));
  for (const own of files.filter(({ path }) => !path)) {
    own.path = own.isRobots && !taken.has("robots.txt") ? "robots.txt" : own.name;
    if (taken.has(own.path)) own.path = `other-${own.name}`;
    taken.add(own.path);
  }
  return { files: files.map(({ path, file }) => ({ path, file })), missing: missing.map((url) => url.href) };
}
