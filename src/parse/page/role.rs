//! Detects archives, attachments and the later pages of a paginated post.

use itertools::Itertools;

use super::tags::Tag;
use crate::pages::Role;
use crate::value::url::{is_pagination_word, page_stem};

/// WordPress gives `body` these classes, whatever the theme.
pub fn in_body_classes(body: &Tag) -> Option<Role> {
    let has = |class| body.has_word("class", class);
    match () {
        () if has("paged") || has("attachment") => Some(Role::PartOfPost),
        () if has("archive") && !has("home") => Some(Role::Archive),
        () => None,
    }
}

/// Detects pagination, as in the title "Tea, page 2 of 3" at `/tea/2/`.
pub fn in_title(title: &str, path: &str) -> Option<Role> {
    let number = page_stem(path).rsplit('/').next().filter(|name| name.parse::<u16>().is_ok())?;
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_further =
        words.tuple_windows().any(|(word, next)| is_pagination_word(word) && next == number);
    // A site may well call its numbered pages just "Page 2".
    (is_further && !is_pagination_word(title.split_whitespace().next()?))
        .then_some(Role::PartOfPost)
}
