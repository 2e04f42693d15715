//! Pages that only list others, which generators leave out of a sitemap on purpose.

use super::page_stem;

/// Folders that hold a page for each tag, category or author.
const TAXONOMIES: &str = "tag tags category categories author authors product-tag product-category \
                          categoria categorias categorie kategorie kategorien schlagwort etiqueta \
                          etiquetas etiquette autor auteur";
/// Last segments of indexes that a theme makes.
const INDEXES: &str = "archive archives archiv search genindex genindex-all py-modindex";
/// Words that come before the number of a further page.
const PAGINATION: &str = "page pages seite pagina";

/// Whether the path is that of an archive: by tag, category, author or date, or a further page of one.
pub fn is_archive(path: &str) -> bool {
    let path = page_stem(path).to_ascii_lowercase();
    let is_among = |words: &str, segment: &str| words.split(' ').any(|word| word == segment);
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_year = |text: &str| text.parse().is_ok_and(|year: u32| (1990..2100).contains(&year));
    let is_short_number = |text: &str| text.len() <= 2 && is_number(text);
    let is_numbered_page = |text: &str| {
        text.strip_prefix("page").is_some_and(|rest| is_number(rest.trim_start_matches('-')))
    };

    let segments: Vec<_> = path.split('/').collect();
    if segments.iter().any(|segment| is_among(TAXONOMIES, segment)) {
        return true;
    }
    match segments[..] {
        [.., last] if is_among(INDEXES, last) || is_year(last) || is_numbered_page(last) => true,
        [.., word, number] if is_among(PAGINATION, word) => is_number(number),
        [.., year, month] if is_year(year) => is_short_number(month),
        [.., year, month, day] => is_year(year) && is_short_number(month) && is_short_number(day),
        _ => false,
    }
}

#[test]
fn archives() {
    for path in [
        "/tags/",
        "/de/Tag/tea",
        "/blog/page/2/",
        "/page2/index.html",
        "/2024/",
        "/blog/2024/05/06/",
        "/search.html",
    ] {
        assert!(is_archive(path), "{path}");
    }
    for path in [
        "/",
        "/blog/2/",
        "/2024/05/tea/",
        "/2024/123",
        "/archives/123",
        "/page/about",
        "/vintage/",
        "/search/help",
    ] {
        assert!(!is_archive(path), "{path}");
    }
}
