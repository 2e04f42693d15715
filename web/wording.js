// The core speaks of the command's flags. This page has fields for them.

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/\(--base-url sets it\)/g, "(the field “Site address” sets it)"],
  [/pass (`|<code>)--base-url(`|<\/code>)/g, "fill in the site address"],
  [/(`|<code>)--base-url(`|<\/code>)/g, "the site address"],
  [/(`|<code>)--engine\s(\w)(\w+)(`|<\/code>)/g, "$2$3 as the search engine"],
  [/fixable with --fix --unsafe-fixes/g, "with a likely repair"],
  [/more with --unsafe-fixes/g, "more with a likely one"],
  [/fixable with --fix/g, "with a sure repair"],
  [/(`|<code>)(--[a-z][^`<]*)(`|<\/code>)/g, "the command’s $1$2$3"],
];

/** @param {string} text */
export const withoutFlags = (text) => REWORDINGS.reduce((own, [flag, words]) => own.replace(flag, words), text);
