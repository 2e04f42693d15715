//! The rules of a robots.txt, matched as RFC 9309 says.

use std::sync::Arc;

use super::wildcards::Wildcards;
use super::{Engine, Fetcher};
use crate::source::{FileId, FileSpan, Span};
use crate::value::url::normalize;

/// What a `User-agent` line calls us.
const OWN_NAME: &str = "sitemaplint";

#[derive(Debug, Default)]
pub struct Group {
    pub agents: Vec<String>,
    pub directives: Vec<Directive>,
    pub crawl_delay: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Directive {
    allows: bool,
    pattern: String,
    span: Span,
}

impl Directive {
    pub fn new(allows: bool, pattern: &str, span: Span) -> Self {
        Self { allows, pattern: normalize(pattern), span }
    }
}

pub struct Robots {
    file: FileId,
    crawlers: Vec<(Fetcher, Arc<Crawler>)>,
    /// The group for sitemaplint, if it has one.
    own_group: Option<Crawler>,
    /// The seconds to wait between requests, from `Crawl-delay`.
    pub crawl_delay: Option<f64>,
}

/// The line that keeps a crawler from a URL.
pub struct BlockingLine {
    pub crawler: &'static str,
    pub line: FileSpan,
    /// Whether it is `Disallow: /`.
    pub is_total: bool,
}

struct Crawler {
    name: &'static str,
    /// In order of precedence: the longest pattern first, and `Allow` before `Disallow`.
    directives: Vec<Directive>,
    patterns: Wildcards,
}

impl Robots {
    /// The rules for these engines' crawlers, or for Google's when none is chosen.
    pub fn new(file: FileId, groups: &[Group], engines: &[Engine]) -> Self {
        let mut crawlers: Vec<(Fetcher, Arc<Crawler>)> = Vec::new();
        for (engine, fetcher) in itertools::iproduct!(Engine::or_google(engines), Fetcher::ALL) {
            let Some(name) = engine
                .crawlers(fetcher)
                .iter()
                .chain(&["*"])
                .find(|name| addressed_to(groups, name).next().is_some())
            else {
                continue;
            };
            let known = crawlers
                .iter()
                .find(|(_, crawler)| crawler.name == *name)
                .map(|(_, crawler)| crawler.clone());
            crawlers.push((fetcher, known.unwrap_or_else(|| Crawler::new(groups, name).into())));
        }
        let for_us = addressed_to(groups, OWN_NAME).chain(addressed_to(groups, "*"));
        let crawl_delay =
            for_us.filter_map(|group| group.crawl_delay).find(|seconds| *seconds > 0.0);
        let own_group =
            addressed_to(groups, OWN_NAME).next().map(|_| Crawler::new(groups, OWN_NAME));
        Self { file, crawlers, own_group, crawl_delay }
    }

    /// Whether the group for sitemaplint forbids this path and query. `None` when there is no such
    /// group.
    pub fn forbids_us(&self, path_and_query: &str) -> Option<bool> {
        let group = self.own_group.as_ref()?;
        Some(
            group
                .patterns
                .first_match(path_and_query)
                .is_some_and(|index| !group.directives[index].allows),
        )
    }

    /// What keeps this normalized path and query from being fetched.
    pub fn blocks(&self, path_and_query: &str, fetcher: Fetcher) -> Option<BlockingLine> {
        let path_and_query = path_and_query
            .split('#')
            .next()
            .filter(|&path_and_query| path_and_query != "/robots.txt")?;
        self.crawlers.iter().filter(|(candidate, _)| *candidate == fetcher).find_map(
            |(_, crawler)| {
                let decisive =
                    Some(&crawler.directives[crawler.patterns.first_match(path_and_query)?])
                        .filter(|directive| !directive.allows)?;
                Some(BlockingLine {
                    crawler: if crawler.name == "*" { "crawlers" } else { crawler.name },
                    line: self.file.at(decisive.span),
                    is_total: matches!(&*decisive.pattern, "/" | "/*" | "*"),
                })
            },
        )
    }
}

fn addressed_to<'a>(groups: &'a [Group], name: &'a str) -> impl Iterator<Item = &'a Group> {
    groups
        .iter()
        .filter(move |group| group.agents.iter().any(|agent| agent.eq_ignore_ascii_case(name)))
}

impl Crawler {
    fn new(groups: &[Group], name: &'static str) -> Self {
        let mut directives: Vec<_> =
            addressed_to(groups, name).flat_map(|group| group.directives.clone()).collect();
        directives.sort_by_key(|directive| {
            std::cmp::Reverse((directive.pattern.len(), directive.allows))
        });
        Self {
            name,
            patterns: Wildcards::new(directives.iter().map(|directive| &*directive.pattern)),
            directives,
        }
    }
}
