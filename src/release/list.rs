//! Listed URLs, as `urls` prints them.

use serde::Serialize;

use crate::Error;
use crate::diagnostic::Gap;
use crate::model::{File, Kind, Node};
use crate::site::{self, Input, Job};

#[derive(Serialize)]
pub struct Listed<'a> {
    pub url: &'a str,
    pub lastmod: Option<&'a str>,
    pub changefreq: Option<&'a str>,
    pub priority: Option<&'a str>,
    pub sitemap: &'a str,
}

impl<'a> Listed<'a> {
    pub const COLUMNS: [&'static str; 5] = ["url", "lastmod", "changefreq", "priority", "sitemap"];

    /// The pages that a file lists, in its order.
    pub fn all(file: &File<'a>) -> impl Iterator<Item = Self> {
        let text = |node: Option<Node<'a>>| node.map(Node::text).filter(|text| !text.is_empty());
        let pages = file.document.entries().filter(|_| file.document.format.lists_pages());
        pages.filter_map(move |entry| {
            Some(Self {
                url: text(entry.loc())?,
                lastmod: text(entry.lastmod()),
                changefreq: text(entry.child(Kind::ChangeFreq)),
                priority: text(entry.child(Kind::Priority)),
                sitemap: &file.context.path,
            })
        })
    }

    /// The cells under `COLUMNS`.
    pub fn cells(&self) -> [&'a str; 5] {
        [Some(self.url), self.lastmod, self.changefreq, self.priority, Some(self.sitemap)]
            .map(Option::unwrap_or_default)
    }
}

/// Hands over every listed URL, and gives the reasons why they may not be the whole release.
pub fn list(inputs: &[Input], job: &Job, mut take: impl FnMut(Listed)) -> Vec<Error> {
    site::walk(inputs, job, |visit| {
        Listed::all(visit.file).filter(|_| !visit.is_twin).for_each(&mut take)
    })
    .objections(Gap::hides_urls)
}
