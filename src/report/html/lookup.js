// What is known of one URL, however the reader writes it.

/** Invisible characters that a pasted URL may contain. `ListedUrls::hash` ignores them too. */
const INVISIBLE = /[\p{Cc}\u00a0\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff]/gu;
/** A finding holds no more of its URL than this many characters. */
const LONGEST_URL = 4096;

/**
 * FNV-1a of a URL's decoded bytes. It must agree with `ListedUrls::hash`.
 * @type {(url: string) => number}
 */
function hashOf(url) {
  const raw = String.fromCharCode(...new TextEncoder().encode([...url].slice(0, LONGEST_URL).join("")));
  const bytes = raw.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return [...bytes].reduce((sum, byte) => Math.imul(sum ^ byte.charCodeAt(0), 16777619) >>> 0, 2166136261);
}

/**
 * The hashes are sorted, and each is stored as the difference from the one before.
 * @type {(steps: number[], hash: number) => boolean}
 */
function has(steps, hash) {
  let sum = 0;
  return steps.some((step) => (sum += step) === hash);
}

/**
 * The URLs that the text may mean. There are none if it does not look like a URL or a path.
 * @type {(text: string) => string[]}
 */
function spellings(text) {
  /** @type {(own: string) => string[]} */
  const inFull = (own) => {
    if (/^https?:\/\//i.test(own)) return [own];
    if (own.startsWith("/")) return [own, ...data.addresses.flatMap((address) => [new URL(address).origin + own, address + own.slice(1)])];
    return /^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(own) ? [own, `https://${own}`, `http://${own}`] : [];
  };
  /** @type {(url: string) => string[]} */
  const withPlainOrigin = (url) => {
    const [, origin, rest] = /^(\w+:\/\/[^/]+)(.*)$/.exec(url) ?? [];
    if (!origin) return [url];
    return [url, ...(rest.length > 1 ? [rest] : ["", "/"]).map((path) => origin.toLowerCase() + path)];
  };
  return [...new Set([text, text.split("#")[0]].flatMap(inFull).flatMap(withPlainOrigin))];
}

/**
 * Other URLs that the reader may have meant: with or without `www.` and a final slash.
 * @type {(url: string) => string[]}
 */
function neighbours(url) {
  const hosts = [url, url.replace(/:\/\/(www\.)?/, (_, www) => (www ? "://" : "://www."))];
  return hosts.flatMap((own) => [own, own.endsWith("/") ? own.slice(0, -1) : `${own}/`]);
}

/** @type {(hash: number) => Sitemap[]} */
const sitemapsWith = (hash) => data.sitemaps.filter(({ urls }) => has(urls, hash));

/** @type {(hash: number) => Item[]} */
const ownFindings = (hash) => items.filter(({ row }) => row?.url && row.hash === hash);

/**
 * The findings about a whole file or site that also affect the URL.
 * @type {(hash: number, sitemaps: Sitemap[]) => Item[]}
 */
function wideFindings(hash, sitemaps) {
  /** @type {(wide: WideFinding, sitemap: Sitemap) => boolean} */
  const covers = ({ row, extent, site }, sitemap) => {
    if (extent === "file") return items[row].row?.file === sitemap.path;
    return site === sitemap.site && (extent === "site" || has(sitemap.unindexable, hash));
  };
  return data.wide.filter((wide) => sitemaps.some((sitemap) => covers(wide, sitemap))).map(({ row }) => items[row]);
}

/** @type {(url: string) => boolean} */
function isKnown(url) {
  const hash = hashOf(url);
  return sitemapsWith(hash).length > 0 || ownFindings(hash).length > 0 || has(data.omittedUrls, hash) || has(data.acceptedUrls, hash);
}

const ABSENT = `is not ${data.isComplete ? "in the sitemap" : "in the sitemaps that could be read"}`;
const ABOUT_ITS_PAGE = { none: " Its page was not checked.", some: " Its page may be among those that were not checked.", all: "" };

/** @type {(url: string, subject: string) => { words: string, findings: Item[] }} */
function describe(url, subject) {
  const hash = hashOf(url);
  const sitemaps = sitemapsWith(hash);
  const own = ownFindings(hash);
  const wide = wideFindings(hash, sitemaps).filter((found) => !own.includes(found));
  const isAccepted = has(data.acceptedUrls, hash) || sitemaps.some((sitemap) => sitemap.hasAcceptedFinding);
  const parts = [
    own.length > 0 && counted(own.length, "finding"),
    wide.length > 0 && `${counted(wide.length, "finding")} about its whole file or site`,
    has(data.omittedUrls, hash) && "a finding that this page counts but does not list",
    isAccepted && "a known finding that the baseline accepts",
  ].filter(Boolean);
  const isUnindexable = sitemaps.some(({ unindexable }) => has(unindexable, hash));
  const state = sitemaps.length > 0 ? "is listed" : data.knowsAllUrls ? ABSENT : "is known";
  const findings = parts.length > 0 ? `, with ${parts.join(", and ")}` : isUnindexable ? "" : ", with no finding";
  const page = isUnindexable ? " Its page cannot be indexed." : parts.length > 0 ? "" : ABOUT_ITS_PAGE[data.checkedPages];
  return { words: `${subject} ${state}${findings}.${page}`, findings: [...own, ...wide] };
}

/**
 * A description of the URL, and its findings if it is known. Undefined if the text is not a URL.
 * @type {(typed: string) => { words: string, findings?: Item[] } | undefined}
 */
function lookUp(typed) {
  const text = typed.replace(INVISIBLE, "").trim();
  const urls = spellings(text);
  const exact = urls.filter(isKnown);
  const known = exact.length > 0 ? exact : [...new Set(urls.flatMap(neighbours))].filter(isKnown);
  if (known.length > 0) {
    const descriptions = known.map((url) => describe(url, exact.length === 1 ? "This URL" : url));
    return {
      words: descriptions.map(({ words }) => words).join(" "),
      findings: [...new Set(descriptions.flatMap(({ findings }) => findings))],
    };
  }
  // A file name such as `sitemap.xml` looks like a host, so require a clearer sign of a URL.
  if (urls.length === 0 || !/^\/|:\/\/|^www\.|\.\w+\//.test(text)) return undefined;
  const unknown = "This URL has no finding of its own. The site is too large for this page to know whether it is listed.";
  return { words: data.knowsAllUrls ? `This URL ${ABSENT}.` : unknown };
}

