//! What tools and people call the columns of a list.

/// Headings for the column that holds the URL of each row's page.
const PAGE: [&str; 11] = [
    "url",
    "urls",
    "address",
    "adresse",
    "loc",
    "page",
    "pages",
    "top pages",
    "page url",
    "full url",
    "landing page",
];
const OLD: [&str; 7] = ["old", "from", "source", "origin", "original", "legacy", "previous"];
const NEW: [&str; 6] = ["new", "to", "destination", "target", "final", "redirect"];
/// Other words that a heading may have and still name a column of URLs.
const NEUTRAL: [&str; 7] = ["", "s", "page", "link", "address", "slug", "uri"];

pub fn is_page(heading: &str) -> bool {
    let heading = heading.trim_matches('"').to_ascii_lowercase();
    // Google Analytics has longer headings, such as "Page path and screen class".
    PAGE.contains(&&*heading)
        || ["page path", "page location", "landing page +"]
            .iter()
            .any(|start| heading.starts_with(start))
}

pub fn is_old(heading: &str) -> bool {
    // `linked_from` is the page that links there.
    has_word(heading, &OLD) && !has_word(heading, &["linked"])
}

pub fn is_new(heading: &str) -> bool {
    has_word(heading, &NEW) && !is_old(heading)
}

/// Next to a plain `URL` column, only these words make the table a map of redirects. A crawler's
/// `Redirects to` is the redirect that it found, not the intended one.
pub fn is_surely_new(heading: &str) -> bool {
    has_word(heading, &["new", "destination"])
}

/// Stricter than `is_old`, because a crawler's `Source` is the page that links to the URL.
pub fn is_surely_old(heading: &str) -> bool {
    has_word(heading, &["old", "original", "legacy"])
}

/// True for `New URL`, and false for `New title`.
pub fn is_only_about_urls(heading: &str) -> bool {
    words(heading).iter().all(|word| [&OLD[..], &NEW, &NEUTRAL].concat().contains(&word.as_str()))
}

pub fn is_canonical(heading: &str) -> bool {
    has_word(heading, &["canonical"])
}

pub fn is_anchor(heading: &str) -> bool {
    has_word(heading, &["anchor"]) || heading.eq_ignore_ascii_case("link text")
}

fn has_word(heading: &str, known: &[&str]) -> bool {
    words(heading).iter().any(|word| known.contains(&word.as_str()))
}

/// Takes `Old URL`, `old_url` and `oldUrl` alike.
fn words(heading: &str) -> Vec<String> {
    let heading = heading.to_ascii_lowercase().replace("url", " ").replace("path", " ");
    heading.split(|c: char| !c.is_ascii_alphabetic()).map(Into::into).collect()
}
