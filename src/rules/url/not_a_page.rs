use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::warning("not-a-page", &[Check::Node(Kind::PAGES, check)])
    .fix(Safety::Unsafe)
    .yields_to(WRONG_HOST)
    .cleared_by(is_dead_sitemap)
    .page(include_str!("../../../rules/url/not-a-page.md"));

const ASSET_FOLDERS: [&str; 7] =
    ["/js/", "/css/", "/assets/", "/static/", "/_static/", "/_next/", "/scripts/"];
const ASSET_NAMES: [&str; 9] =
    ["main", "app", "index", "bundle", "script", "style", "styles", "sw", "service-worker"];
const STRAY_FILES: [&str; 11] = [
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    ".htaccess",
    ".htpasswd",
    ".env",
    ".gitkeep",
    ".gitignore",
    ".nojekyll",
    "_redirects",
    "_headers",
];
/// In these folders, a number such as 404 names a record or a topic, and not an error page.
const NUMBERED_FOLDERS: &str = "issue issues pull pulls ticket tickets status http codes page \
                                pages p id post posts archives article articles product products \
                                item items node questions tag tags wiki room rooms";
const SITEMAP: &str = "a sitemap";

fn check(node: Node, file: &File, findings: &mut Findings) {
    let Some((url, what)) = node.url().and_then(|url| Some((url, describe_non_page(url, file)?)))
    else {
        return;
    };
    let is_itself =
        file.context.location.as_ref().is_some_and(|location| location.as_str() == url.text);
    let help = if what == SITEMAP && !is_itself {
        "take it out of this file: a sitemap is named in a `sitemapindex` or in robots.txt"
    } else {
        "exclude it in the generator's settings"
    };
    let is_removable = what != SITEMAP
        && file.document.entries().nth(1).is_some()
        && node.entry().all(node.kind()).nth(1).is_none();
    findings
        .add(
            node.span_of(Span::at(url.path_start(), url.path().len())),
            format!("{} is {what}, not a page to index", node.quoted()),
            help,
        )
        .group_by(what)
        .fix(Safety::Unsafe, if is_removable { node.entry().removal() } else { None });
}

/// Whether the URL names a sitemap that does not exist. `missing-page` reports it, and the advice
/// to move it to an index would be wrong.
fn is_dead_sitemap(node: Node, seen: &Seen, file: &File) -> bool {
    node.url().and_then(|url| describe_non_page(url, file)) == Some(SITEMAP)
        && seen.first_record().error().is_some_and(|error| error.is_missing())
}

fn describe_non_page(url: Url, file: &File) -> Option<&'static str> {
    let path = url.path().trim_end_matches('/');
    let slash = memchr::memrchr(b'/', path.as_bytes())?;
    let folder = &path[..slash];
    let name = &path[slash + 1..];
    let is_at_top = || {
        folder.is_empty()
            || Hreflang::parse(&folder[1..]).is_valid()
            || file
                .context
                .address
                .as_ref()
                .is_some_and(|address| address.path().trim_end_matches('/') == folder)
    };
    // `/issues/404` is a real page, and so is a number in a folder with other numbered pages.
    let is_a_record = || {
        NUMBERED_FOLDERS.split(' ').any(|known| folder.rsplit('/').next() == Some(known))
            || file.numbered_pages_in(folder) > 0
    };
    match url.has(Mark::Dot).then(|| name.split_once('.')).flatten().unwrap_or((name, "")) {
        _ if STRAY_FILES.contains(&name) && (is_at_top() || !url.path().ends_with('/')) => {
            Some("a file of the system or the host")
        }
        ("404", _) if is_at_top() || !is_a_record() => Some("an error page"),
        ("403" | "500" | "502" | "503", extension)
            if (is_at_top() || !extension.is_empty()) && !is_a_record() =>
        {
            Some("an error page")
        }
        ("_not-found" | "_error" | "dev-404-page", _) | ("50x", "html") => Some("an error page"),
        ("offline-plugin-app-shell-fallback" | "~offline" | "_offline", _) => {
            Some("a fallback page")
        }
        ("200", "" | "html") | ("offline", "html") if is_at_top() && !is_a_record() => {
            Some("a fallback page")
        }
        ("*" | "**", "") if !folder.ends_with("/wiki") => Some("a route's pattern"),
        (stem, extension) if folder.is_empty() && is_verification(stem, extension) => {
            Some("a file that proves who owns the site")
        }
        _ if file
            .context
            .location
            .as_ref()
            .is_some_and(|location| location.as_str() == url.text) =>
        {
            Some(SITEMAP)
        }
        _ => describe_asset(url),
    }
}

/// Whether this is a search engine's site verification file, or an IndexNow key.
fn is_verification(stem: &str, extension: &str) -> bool {
    let is_code = |prefix: &str, lengths: &[usize]| {
        stem.strip_prefix(prefix).is_some_and(|code| {
            lengths.contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    };
    match extension {
        "html" | "" => {
            is_code("google", &[15, 16])
                || is_code("yandex_", &[16])
                || is_code("naver", &[32, 40])
                || is_code("pinterest-", &[5])
                || stem.starts_with("baidu_verify_")
        }
        "xml" => stem.eq_ignore_ascii_case("BingSiteAuth"),
        "txt" => is_code("", &[32]),
        _ => false,
    }
}

fn describe_asset(url: Url) -> Option<&'static str> {
    let extension = url.extension()?;
    let name = url.file_name();
    // `/tags/vue.js` is a page about a script.
    let is_asset = || {
        let stem = name.split(['.', '-']).next().unwrap_or_default();
        url.path().len() == "/".len() + name.len()
            || name.contains(".min.")
            || ASSET_NAMES
                .iter()
                .any(|known| name.split('.').next() == Some(known) || stem == *known)
            || ASSET_FOLDERS.iter().any(|folder| url.path().contains(folder))
    };
    match extension {
        "txt" if name == "robots.txt" => Some("the robots file"),
        "xml" | "gz" if name.contains("sitemap") && name.contains(".xml") => Some(SITEMAP),
        "txt" if name == "sitemap.txt" => Some(SITEMAP),
        "json" if name == "index.json" => Some("data for scripts"),
        "webmanifest" => Some("a manifest"),
        "json" if name == "manifest.json" => Some("a manifest"),
        "ico" => Some("an icon"),
        "map" if name.ends_with(".js.map") || name.ends_with(".css.map") => Some("a source map"),
        "js" | "mjs" if is_asset() => Some("a script"),
        "css" if is_asset() => Some("a stylesheet"),
        _ => None,
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/issues/404",
            "https://www.example.com/tags/vue.js",
            "https://www.example.com/error-404",
            "https://www.example.com/n/404\nhttps://www.example.com/n/405",
            "https://www.example.com/guide.pdf",
            "https://www.example.com/google-ads.html",
            "https://www.example.com/wiki/*",
            "https://www.example.com/data/prices.json",
        ])
        .fail(&[
            "https://www.example.com/\nhttps://www.example.com/404",
            "https://www.example.com/\nhttps://www.example.com/docs/de/404.php",
            "https://www.example.com/\nhttps://www.example.com/a/.DS_Store",
            "https://www.example.com/\nhttps://www.example.com/200.html",
            "https://www.example.com/robots.txt",
            "https://www.example.com/google1a2b3c4d5e6f7a8b.html",
            "https://www.example.com/BingSiteAuth.xml",
            "https://www.example.com/de/index.json",
            "https://www.example.com/p/*",
            "https://www.example.com/\nhttps://www.example.com/sitemap-2.xml.gz",
            "https://www.example.com/\nhttps://www.example.com/assets/x.js",
            "https://www.example.com/\nhttps://www.example.com/500/",
        ]);
}

#[test]
fn cases_on_a_server() {
    Cases::of(&RULE)
        .named("served")
        .on_server("/sitemap.xml urls / /old-sitemap.xml | / Home")
        .pass(&["/old-sitemap.xml 404"])
        .fail(&["/old-sitemap.xml urls /", "/sitemap.xml urls / /200 | /200 App"]);
}
