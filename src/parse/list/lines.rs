//! Reads a list that has one URL or path on each line.

use std::io::{self, BufRead};

use super::cells::{self, is_remark, is_slug, may_be_url};
use super::{ListContext, Omissions, Take, headings};
use crate::pages::Row;
use crate::source::quote;

#[derive(Clone)]
pub struct Lines {
    /// The heading, which comes before the first URL. Lines above the heading are skipped.
    heading: Option<String>,
    has_paths: bool,
    /// Whether the list looks like the output of `urls`. Each line is then taken as written, even
    /// if it is a faulty URL.
    is_saved: bool,
}

impl Lines {
    pub fn of(text: &str, context: &ListContext) -> Result<Self, String> {
        let lines = || text.split(['\n', '\r']).map(unquoted).filter(|line| !line.is_empty());
        let above = lines().take_while(|line| !may_be_url(line));
        let above: Vec<_> = above.filter(|line| !line.starts_with('#')).collect();
        let known = above.iter().find(|line| headings::is_page(line));
        let heading = known
            .or(above.iter().rfind(|line| !is_slug(line)))
            .or(above.first())
            .map(|&line| line.to_owned());
        let first = lines().find(|line| may_be_url(line));
        if first.is_none() && heading.is_some() {
            return Err("no column holds URLs, or paths that start with `/`".into());
        }
        let has_paths = first.is_some_and(|line| line.starts_with('/'));
        Ok(Self {
            is_saved: heading.is_none() && !has_paths && !context.is_named_table(),
            heading,
            has_paths,
        })
    }

    pub fn in_words(&self) -> String {
        let under = self.heading.as_ref().map(|heading| format!(" under {}", quote(heading)));
        format!(
            "a list of {}{}",
            if self.has_paths { "paths" } else { "URLs" },
            under.unwrap_or_default()
        )
    }

    pub fn read(
        &self,
        text: impl BufRead,
        context: &ListContext,
        take: Take,
    ) -> io::Result<Omissions> {
        let mut omissions = Omissions::default();
        let mut has_begun = false;
        for (bytes, number) in text.split(b'\n').zip(1..) {
            for bytes in bytes?.split(|&byte| byte == b'\r') {
                let shown = String::from_utf8_lossy(bytes);
                if !has_begun && !may_be_url(unquoted(&shown)) {
                    has_begun = self.heading.as_deref() == Some(unquoted(&shown));
                    continue;
                }
                has_begun = true;
                let line = unquoted(cells::decode(bytes, number)?);
                if line.is_empty() {
                    continue;
                }
                if self.is_saved && context.is_listed.is_none() && !line.starts_with('#') {
                    take(Row::of(line));
                } else if may_be_url(line) || context.lists(line) {
                    take(Row { url: &cells::page_of(line, context), ..Row::of(line) });
                } else if is_remark(line) || self.heading.as_deref() == Some(line) {
                    omissions.remarks.add(line, number);
                } else if self.is_saved {
                    take(Row::of(line));
                } else {
                    omissions.unread.add(line, number);
                }
            }
        }
        Ok(omissions)
    }
}

fn unquoted(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line)
}
