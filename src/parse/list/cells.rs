//! URLs as tools and people write them in a cell.

use std::borrow::Cow;
use std::io;

use super::ListContext;
use crate::source::quote;
use crate::value::url::{Address, starts_with_web_scheme};

const PAGE_EXTENSIONS: [&str; 9] = ["html", "htm", "php", "asp", "aspx", "jsp", "cfm", "js", "pdf"];

/// Whether the cell is clearly a URL or a path, whichever column it is in.
pub fn is_url(cell: &str) -> bool {
    starts_with_web_scheme(cell) || cell.starts_with('/')
}

/// Whether the cell passes as a URL in a column of URLs, as `old-tea/`, `tea.html` and
/// `www.example.com/a` do.
pub fn may_be_url(cell: &str) -> bool {
    let has_sign = cell.contains('/') || cell.starts_with("www.") || has_page_extension(cell);
    is_url(cell) || (has_sign && is_word(cell) && !cell.eq_ignore_ascii_case("n/a"))
}

/// Whether the cell has no whitespace, and is not a number or a date.
pub fn is_word(cell: &str) -> bool {
    (cell.contains(char::is_alphabetic) || cell.ends_with('/'))
        && !cell.contains(char::is_whitespace)
}

/// Whether the cell is like `old-tea` or `example.com`, and so unlikely to be a title.
pub fn is_slug(cell: &str) -> bool {
    is_word(cell) && cell.contains(['-', '/', '.']) && !cell.contains(char::is_uppercase)
}

fn has_page_extension(text: &str) -> bool {
    let path = text.split(['?', '#']).next().unwrap_or_default();
    path.rsplit_once('.')
        .is_some_and(|(_, extension)| PAGE_EXTENSIONS.contains(&&*extension.to_ascii_lowercase()))
}

/// Whether the cell names no page: it is a comment, a total, or Google Analytics' `(not set)` or
/// table of days.
pub fn is_remark(cell: &str) -> bool {
    const STARTS: [&str; 7] =
        ["total", "totaal", "grand total", "gesamt", "summe", "sum of", "day index"];
    let lower = cell.to_lowercase();
    let is_date = cell.matches('/').count() == 2 && !cell.contains(char::is_alphabetic);
    let is_total = STARTS.iter().any(|start| lower.starts_with(start));
    cell.starts_with('#')
        || (cell.starts_with('(') && cell.ends_with(')'))
        || ((is_date || is_total) && !may_be_url(cell) && !is_slug(cell))
}

/// The text of a cell that must be read exactly.
pub fn decode(cell: &[u8], line: u64) -> io::Result<&str> {
    std::str::from_utf8(cell).map_err(|_| {
        io::Error::other(format!(
            "{} in line {line} is not UTF-8; save the file as \"CSV UTF-8\", or as UTF-8 text",
            quote(&String::from_utf8_lossy(cell))
        ))
    })
}

/// The URL that the cell stands for. It stays a path when the site is not known.
pub fn url_of<'a>(cell: &'a str, site: Option<&Address>) -> Cow<'a, str> {
    let scheme = site.map_or("https", |site| site.origin.scheme());
    match site {
        _ if starts_with_web_scheme(cell) => cell.into(),
        _ if cell.strip_prefix("//").is_some_and(starts_with_host) => {
            format!("{scheme}:{cell}").into()
        }
        Some(site) if cell.starts_with('/') => format!("{}{cell}", site.origin.text).into(),
        None if cell.starts_with('/') => cell.into(),
        _ if starts_with_host(cell) => format!("{scheme}://{cell}").into(),
        _ => format!("{}{cell}", site.map_or("/", Address::as_str)).into(),
    }
}

fn starts_with_host(cell: &str) -> bool {
    let first = cell.split(['/', ':', '?']).next().unwrap_or_default();
    let is_domain = |(_, ending): (&str, &str)| {
        ending.len() > 1
            && ending.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !has_page_extension(first)
    };
    first.starts_with("www.")
        || (cell.contains('/') && first.rsplit_once('.').is_some_and(is_domain))
}

/// Like `url_of`, but drops the fragment. A cell that a sitemap lists exactly is kept unchanged.
pub fn page_of<'a>(cell: &'a str, context: &ListContext) -> Cow<'a, str> {
    let page = cell.split('#').next().unwrap_or(cell);
    let may_differ = page.len() < cell.len() || !starts_with_web_scheme(cell);
    if may_differ && !context.lists(cell) { url_of(page, context.address) } else { cell.into() }
}

#[test]
fn cells_are_urls_of_the_site() {
    let site = "https://www.example.com/blog/".parse().ok();
    for (cell, url) in [
        ("/a", "https://www.example.com/a"),
        ("old-tea/", "https://www.example.com/blog/old-tea/"),
        ("tea.html?a=1", "https://www.example.com/blog/tea.html?a=1"),
        ("index.php/tea", "https://www.example.com/blog/index.php/tea"),
        ("2019/05/", "https://www.example.com/blog/2019/05/"),
        ("node.js/intro", "https://www.example.com/blog/node.js/intro"),
        ("v1.2/docs", "https://www.example.com/blog/v1.2/docs"),
        ("www.example.com", "https://www.example.com"),
        ("example.org/a/", "https://example.org/a/"),
        ("//example.org/a", "https://example.org/a"),
    ] {
        assert!(may_be_url(cell), "{cell}");
        assert_eq!(url_of(cell, site.as_ref()), url);
    }
    assert!(!["n/a", "1/1/20", "ask Sam", "TBD"].into_iter().any(may_be_url));
}
