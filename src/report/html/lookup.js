// What is known of one URL, however the reader writes it.

/** What `ListedUrls::hash` leaves out. It comes along when a URL is pasted from a document. */
const INVISIBLE = /[\p{Cc}\u00a0\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff]/gu;

/**
 * FNV-1a of a URL's decoded bytes, as the report has it for each URL.
 * @type {(url: string) => number}
 */
function hashOf(url) {
  const raw = String.fromCharCode(...new TextEncoder().encode(url.slice(0, 8000)));
  const bytes = raw.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return [...bytes].reduce((sum, byte) => Math.imul(sum ^ byte.charCodeAt(0), 16777619) >>> 0, 2166136261);
}

/**
 * The hashes are sorted, and each is given as the step from the one before.
 * @type {(steps: number[], hash: number) => boolean}
 */
function has(steps, hash) {
  let sum = 0;
  return steps.some((step) => (sum += step) === hash);
}

/**
 * The URLs that the text may mean, the likeliest first. There are none if it is only words.
 * @type {(typed: string) => string[]}
 */
function spellings(typed) {
  const text = typed.replace(INVISIBLE, "").trim();
  /** @type {(own: string) => string[]} */
  const inFull = (own) => {
    if (/^https?:\/\//i.test(own)) return [own];
    if (own.startsWith("/")) return [own, ...data.addresses.map((address) => new URL(address).origin + own)];
    return /^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(own) ? [own, `https://${own}`, `http://${own}`] : [];
  };
  /** @type {(url: string) => string[]} */
  const withTopBothWays = (url) => (/^[^/]+\/\/[^/]+\/?$/.test(url) ? [url, url.replace(/\/?$/, (slash) => (slash ? "" : "/"))] : [url]);
  return [text, text.split("#")[0]].flatMap(inFull).flatMap(withTopBothWays);
}

/** @type {(hash: number) => Sitemap[]} */
const sitemapsWith = (hash) => data.sitemaps.filter(({ urls }) => has(urls, hash));

/** @type {(hash: number) => Item[]} */
const ownFindings = (hash) => items.filter(({ row }) => row?.url && row.hash === hash);

/**
 * The findings about a whole file or site that speak for the URL too.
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

/**
 * The answer in words, and the URL's findings if it is known. Nothing if the text is no URL.
 * @type {(typed: string) => { words: string, findings?: Item[] } | undefined}
 */
function lookUp(typed) {
  const hashes = spellings(typed).map(hashOf);
  const hash = hashes.find((own) =>
    sitemapsWith(own).length > 0 || ownFindings(own).length > 0 || has(data.omittedUrls, own) || has(data.acceptedUrls, own));
  const absent = `This URL is not ${data.isComplete ? "in the sitemap" : "in the sitemaps that could be read"}`;
  if (hash === undefined) {
    // `sitemap.xml` looks like a host.
    if (!/^\/|:\/\/|^www\.|\.\w+\//.test(typed.replace(INVISIBLE, "").trim()) || hashes.length === 0) return undefined;
    return { words: data.knowsAllUrls ? `${absent}.` : "This URL has no finding of its own. The site is too large for this page to know whether it is listed." };
  }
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
  const state = sitemaps.length > 0 ? "This URL is listed" : data.knowsAllUrls ? absent : "This URL is known";
  const findings = parts.length > 0 ? `, with ${parts.join(", and ")}` : isUnindexable ? "" : ", with no finding";
  return { words: `${state}${findings}.${isUnindexable ? " Its page cannot be indexed." : ""}`, findings: [...own, ...wide] };
}

