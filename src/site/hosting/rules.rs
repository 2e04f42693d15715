//! What a host's files say, in one form for all hosts.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::pattern::{Captures, Pattern};
use crate::site::place::{Answer, ProjectFile};
use crate::source::{FileSpan, Source, Span, quote};
use crate::value::url::{Origin, starts_with_web_scheme};

#[derive(Default)]
pub struct Rules {
    /// The first that matches counts.
    pub routes: Vec<(Condition, Route)>,
    /// All that match count.
    pub settings: Vec<(Condition, Setting)>,
    pub faults: Vec<(FileSpan, String)>,
}

pub struct Request<'a> {
    pub origin: &'a Origin,
    /// Whether it is for the site's own origin, rather than an old one.
    pub is_own: bool,
    pub path: &'a str,
    pub query: Option<&'a str>,
}

pub struct Condition {
    pub path: Pattern,
    /// A host name, with or without a scheme in front.
    pub host: Option<String>,
    /// The parameters that the query must have, each with a value or a `:name` for it.
    pub query: Vec<(String, String)>,
}

pub struct Route {
    pub action: Action,
    /// Whether it wins over a file at that path.
    pub is_forced: bool,
    pub reads_query: bool,
    pub line: FileSpan,
}

pub enum Action {
    Redirect(u16, String),
    Rewrite(String),
    Refuse(u16),
    /// What stands in the way of knowing: a proxy, a function or a pattern.
    Unknown(&'static str),
}

/// A header that a host adds or, with no value, takes away.
pub struct Setting {
    name: String,
    value: Option<String>,
    line: FileSpan,
}

/// One of a host's files, as text.
pub struct Text<'a> {
    pub source: Source<'a>,
    name: Arc<str>,
}

impl<'a> Text<'a> {
    pub fn of(file: &'a ProjectFile) -> Self {
        Self { source: Source::decode(&file.bytes), name: file.name.as_str().into() }
    }

    pub fn at(&self, span: impl Into<Span>) -> FileSpan {
        let (text, span) = (&self.source.text, span.into());
        FileSpan {
            path: self.name.clone(),
            span: Span::new(
                text.floor_char_boundary(span.start()),
                text.ceil_char_boundary(span.end()),
            ),
        }
    }
}

impl From<Pattern> for Condition {
    fn from(path: Pattern) -> Self {
        Self { path, host: None, query: Vec::new() }
    }
}

impl Condition {
    /// From a path, or a URL that also names a host.
    pub fn parse(from: &str, parse: impl Fn(&str) -> Pattern) -> Result<Self, String> {
        if from.starts_with('/') {
            return Ok(parse(from).into());
        }
        let (scheme, rest) = from
            .split_once("://")
            .filter(|_| starts_with_web_scheme(from))
            .ok_or_else(|| format!("{} is neither a path nor a URL", quote(from)))?;
        let (host, path) = rest.find('/').map_or((rest, "/"), |slash| rest.split_at(slash));
        Ok(Self {
            host: Some(format!("{scheme}://{host}").to_ascii_lowercase()),
            ..parse(path).into()
        })
    }

    fn captures<'a>(&'a self, request: &Request<'a>) -> Option<Captures<'a>> {
        let is_label = |(pattern, label): (&str, &str)| {
            pattern == label || pattern.trim_start_matches("https://").starts_with([':', '*'])
        };
        let is_host = |host: &String| {
            *host == request.origin.host
                || (host.split('.').count() == request.origin.text.split('.').count()
                    && host.split('.').zip(request.origin.text.split('.')).all(is_label))
        };
        if !self.host.as_ref().map_or(request.is_own, is_host) {
            return None;
        }
        let mut captures = self.path.captures(request.path)?;
        for (key, wanted) in &self.query {
            let value = request
                .query?
                .split('&')
                .find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))?;
            match wanted.strip_prefix(':') {
                Some(name) => captures.push(name, value),
                None if wanted == value => {}
                None => return None,
            }
        }
        Some(captures)
    }
}

impl Action {
    /// What a status and a target amount to.
    pub fn new(status: u16, target: &str) -> Result<Self, String> {
        match status {
            200 if starts_with_web_scheme(target) => Ok(Self::Unknown("a proxy")),
            200 if target.starts_with("/.netlify/") => Ok(Self::Unknown("a function")),
            200 => Ok(Self::Rewrite(target.into())),
            301..=303 | 307 | 308 => Ok(Self::Redirect(status, target.into())),
            400..600 => Ok(Self::Refuse(status)),
            _ => Err(format!("{status} is not a status that a rule may have")),
        }
    }
}

impl Rules {
    pub fn route(&mut self, condition: Condition, action: Action, is_forced: bool, line: FileSpan) {
        let action = if condition.path.is_exact {
            action
        } else {
            Action::Unknown("a pattern that we cannot read")
        };
        let reads_query = !condition.query.is_empty();
        self.routes.push((condition, Route { action, is_forced, reads_query, line }));
    }

    /// Leaves these URLs not checked, whatever other rules say.
    pub fn doubt(&mut self, condition: Condition, what: &'static str, line: FileSpan) {
        self.routes.insert(
            0,
            (
                condition,
                Route { action: Action::Unknown(what), is_forced: true, reads_query: false, line },
            ),
        );
    }

    /// Only the headers that a crawler acts on are kept.
    pub fn header(
        &mut self,
        condition: Condition,
        name: &str,
        value: Option<&str>,
        line: FileSpan,
    ) {
        let name = name.trim().to_ascii_lowercase();
        match &*name {
            "x-robots-tag" | "link" | "refresh" if condition.path.is_exact => self.settings.push((
                condition,
                Setting { name, value: value.map(|value| value.trim().into()), line },
            )),
            "x-robots-tag" => self.doubt(condition, "a pattern that we cannot read", line),
            _ => {}
        }
    }
}

impl Setting {
    pub fn apply(&self, answer: &mut Answer) {
        match &self.value {
            Some(value) => {
                answer.headers.push((self.name.clone(), value.clone()));
                let may_keep_out = self.name == "x-robots-tag"
                    && ["noindex", "none", "unavailable"]
                        .iter()
                        .any(|word| value.to_ascii_lowercase().contains(word));
                if may_keep_out {
                    answer.robots_rule = Some(self.line.clone());
                }
            }
            None => answer.headers.retain(|(name, _)| *name != self.name),
        }
    }
}

/// Rules filed under their rarest literal segment, so that ten thousand cost little more than ten.
pub struct Indexed<T> {
    rules: Vec<(Condition, T)>,
    /// Those with no literal segment are under the empty one, which every path has.
    by_segment: HashMap<String, Vec<usize>>,
}

impl<T> Indexed<T> {
    pub fn new(rules: Vec<(Condition, T)>) -> Self {
        let uses = rules.iter().flat_map(|(condition, _)| condition.path.segments()).counts();
        let mut by_segment: HashMap<String, Vec<usize>> = HashMap::default();
        for (index, (condition, _)) in rules.iter().enumerate() {
            let rarest = condition.path.segments().min_by_key(|segment| uses[segment]);
            by_segment.entry(rarest.unwrap_or_default().into()).or_default().push(index);
        }
        Self { rules, by_segment }
    }

    /// In the order of the files.
    pub fn matching<'a>(
        &'a self,
        request: &Request<'a>,
    ) -> impl Iterator<Item = (&'a T, Captures<'a>)> {
        let candidates = request
            .path
            .split('/')
            .filter_map(|segment| self.by_segment.get(segment))
            .kmerge()
            .dedup();
        candidates.filter_map(|&index| {
            let (condition, rule) = &self.rules[index];
            Some((rule, condition.captures(request)?))
        })
    }
}
