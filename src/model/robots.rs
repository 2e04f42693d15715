//! The rules of a robots.txt, matched as RFC 9309 says.

use std::sync::Arc;

use aho_corasick::AhoCorasick;

use super::Engine;
use crate::source::{Span, Spot};
use crate::value::url::normalize;

#[derive(Debug, Default)]
pub struct Group {
    pub agents: Vec<String>,
    pub directives: Vec<Directive>,
}

#[derive(Clone, Debug)]
pub struct Directive {
    allows: bool,
    /// The literal pieces between `*`s.
    pieces: Vec<String>,
    is_anchored: bool,
    length: usize,
    span: Span,
}

impl Directive {
    pub fn new(allows: bool, pattern: &str, span: Span) -> Self {
        let pattern = normalize(pattern);
        let unanchored = pattern.strip_suffix('$');
        let pieces =
            unanchored.unwrap_or(&pattern).split('*').map(|piece| piece.replace('$', "%24"));
        Self {
            allows,
            pieces: pieces.collect(),
            is_anchored: unanchored.is_some(),
            length: pattern.len(),
            span,
        }
    }

    fn matches(&self, path: &str) -> bool {
        let Some(mut rest) = path.strip_prefix(&self.pieces[0]) else { return false };
        let Some((last, middle)) = self.pieces[1..].split_last() else {
            return !self.is_anchored || rest.is_empty();
        };
        for piece in middle {
            let Some((_, after)) = rest.split_once(piece) else { return false };
            rest = after;
        }
        if self.is_anchored { rest.ends_with(last) } else { rest.contains(last) }
    }

    fn longest_piece(&self) -> &str {
        self.pieces.iter().max_by_key(|piece| piece.len()).map_or("", |piece| piece)
    }
}

pub struct Robots {
    path: Arc<str>,
    crawlers: Vec<Crawler>,
}

struct Crawler {
    name: &'static str,
    directives: Vec<Directive>,
    /// Finds the directives whose longest piece is in a path, so that thousands cost little more than one.
    candidates: AhoCorasick,
}

impl Robots {
    /// The rules for these engines' crawlers, or for Googlebot when none is chosen.
    pub fn new(path: Arc<str>, groups: &[Group], engines: &[Engine]) -> Self {
        let engines = Engine::or_google(engines);
        let crawlers = engines.iter().filter_map(|engine| Crawler::new(groups, engine.crawlers()));
        Self { path, crawlers: crawlers.collect() }
    }

    /// The crawler that may not fetch this normalized path and query, and the line that forbids it.
    pub fn blocks(&self, tail: &str) -> Option<(&'static str, Spot)> {
        let tail = tail.split('#').next().filter(|&tail| tail != "/robots.txt")?;
        let path = tail.replace('*', "%2A").replace('$', "%24");
        self.crawlers.iter().find_map(|crawler| {
            let candidates = crawler.candidates.find_overlapping_iter(&path);
            let decisive = candidates
                .map(|found| &crawler.directives[found.pattern()])
                .filter(|directive| directive.matches(&path))
                .max_by_key(|directive| (directive.length, directive.allows))?;
            (!decisive.allows)
                .then(|| (crawler.name, Spot { path: self.path.clone(), span: decisive.span }))
        })
    }
}

impl Crawler {
    fn new(groups: &[Group], names: &[&'static str]) -> Option<Self> {
        let addressed_to = |name: &'static str| {
            groups.iter().filter(move |group| {
                group.agents.iter().any(|agent| agent.eq_ignore_ascii_case(name))
            })
        };
        let name = names.iter().chain(&["*"]).find(|name| addressed_to(name).next().is_some())?;
        let directives: Vec<_> =
            addressed_to(name).flat_map(|group| group.directives.clone()).collect();
        let candidates = AhoCorasick::new(directives.iter().map(Directive::longest_piece)).ok()?;
        let name = if *name == "*" { "crawlers" } else { name };
        (!directives.is_empty()).then_some(Self { name, directives, candidates })
    }
}
