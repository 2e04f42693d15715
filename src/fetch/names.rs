//! The usual names of sitemaps, pages and build folders.

use crate::value::url::Address;
use crate::value::url::STATIC_INDEX_FILES;

pub const ROBOTS: &str = "robots.txt";
pub const USUAL_NAMES: [&str; 6] = [
    "sitemap.xml",
    "sitemap_index.xml",
    "sitemap-index.xml",
    "wp-sitemap.xml",
    "sitemap.xml.gz",
    "sitemap.txt",
];
/// Where WordPress has its index when permalinks are plain.
pub const WORDPRESS_INDEX_QUERY: &str = "?sitemap=index";
/// Folders that a generator builds a site into, or whose files it copies to the site's root.
const BUILD_FOLDERS: [&str; 9] =
    ["public", "dist", "docs", "build", "out", "_site", "site", "static", "www"];
const ENDINGS: [&str; 4] = [".xml", ".txt", ".xml.gz", ".txt.gz"];

/// Splits a path into its folder, with the final slash, and its last segment.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The folders that hold a path, from the innermost to the top, which is empty.
pub fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

pub fn is_build_folder(path: &str) -> bool {
    BUILD_FOLDERS.contains(&split(path.trim_end_matches('/')).1)
}

/// Whether the name of any folder on the path starts with a dot.
pub fn is_hidden(path: &str) -> bool {
    split(path).0.split('/').any(|name| name.starts_with('.'))
}

pub fn is_robots(path: &str) -> bool {
    split(path).1 == ROBOTS
}

pub fn is_sitemap(path: &str) -> bool {
    let name = split(path).1.to_lowercase();
    name.contains("sitemap") && ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// The message that no sitemap was found, with the names that were tried.
pub fn no_sitemap_message(place: &str, is_folder: bool) -> String {
    let further = if is_folder {
        format!(", and for files named *sitemap* that end in {}", ENDINGS.join(", "))
    } else {
        String::new()
    };
    format!(
        "no sitemap found in {place}\n  looked for `Sitemap:` lines in {ROBOTS}, for {}{further}",
        USUAL_NAMES.join(", ")
    )
}

/// The names of files that show a folder to be the top of a site.
pub fn marks_a_site() -> impl Iterator<Item = &'static str> {
    USUAL_NAMES.into_iter().chain([ROBOTS])
}

/// Whether a file is an HTML page, and not an error or fallback page.
pub fn is_page(path: &str) -> bool {
    let is_html = |(_, extension): (&str, &str)| {
        ["html", "htm", "xhtml"].iter().any(|html| extension.eq_ignore_ascii_case(html))
    };
    path.rsplit_once('.').is_some_and(is_html)
        && !is_hidden(path)
        && !path.split('/').any(|name| {
            matches!(name.trim_end_matches(".html"), "200" | "404" | "500" | "_not-found")
        })
}

/// The files that the most lenient host would try for a page's path, the likeliest first.
pub fn files_for(path: &str) -> impl Iterator<Item = String> {
    let bare = path.trim_end_matches('/');
    let exact = (!path.ends_with('/') && !path.is_empty()).then(|| path.to_owned());
    let [index, old_index] = STATIC_INDEX_FILES.map(|name| format!("{bare}/{name}"));
    let implied = [index, format!("{bare}.html"), old_index]
        .map(|file| file.trim_start_matches('/').to_owned());
    exact.into_iter().chain(implied)
}

/// Whether a server's URL stands for a whole site, rather than for one sitemap or feed.
pub fn is_site_url(url: &Address) -> bool {
    let last = split(url.path()).1.to_ascii_lowercase();
    let is_feed = matches!(split(url.path().trim_end_matches('/')).1, "feed" | "rss" | "atom");
    last == ROBOTS
        || !(url.has_query() || is_feed || last.contains('.') || last.contains("sitemap"))
}
