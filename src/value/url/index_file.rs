//! The files that a server responds with when their folder is requested.

/// The index files that a static host looks for, the likeliest first.
pub const STATIC_INDEX_FILES: [&str; 2] = ["index.html", "index.htm"];
const SERVER_INDEX_FILES: [&str; 4] = ["index.php", "index.shtml", "default.aspx", "default.asp"];

pub fn is_index_file(name: &str) -> bool {
    STATIC_INDEX_FILES
        .iter()
        .chain(&SERVER_INDEX_FILES)
        .any(|known| name.eq_ignore_ascii_case(known))
}

/// A path without its final slash or index file, so that `/a`, `/a/` and `/a/index.html` are alike.
pub fn page_of(path: &str) -> &str {
    match path.rsplit_once('/') {
        Some((folder, name)) if name.is_empty() || is_index_file(name) => folder,
        _ => path,
    }
}

/// Like `page_of`, but also without `.html`, which many hosts let a link leave out.
pub fn page_stem(path: &str) -> &str {
    let page = page_of(path);
    page.strip_suffix(".html").unwrap_or(page)
}
