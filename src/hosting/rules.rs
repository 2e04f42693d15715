//! What a host's files say, in one form for all hosts.

use std::collections::VecDeque;

use super::pattern::{self, Captures, Pattern};
use crate::fetch::{ProjectFile, Response};
use crate::source::{FileId, FileSpan, Source, Span, lines, quote, thousands};
use crate::value::url::{Origin, starts_with_web_scheme};

/// The headers of a host's files that a crawler acts on.
pub const CRAWLER_HEADERS: [&str; 3] = ["x-robots-tag", "link", "refresh"];
const UNREADABLE_PATTERN: &str = "a pattern that we cannot read";

#[derive(Default)]
pub struct Rules {
    /// Only the first matching route applies.
    pub routes: VecDeque<(Condition, Route)>,
    /// Every matching header rule applies.
    pub header_rules: Vec<(Condition, HeaderRule)>,
    pub faults: Vec<(FileSpan, String)>,
    /// Each file whose rules are not all known, with the reason.
    pub gaps: Vec<(String, String)>,
    /// Further files of rules that a file names, and that we do not read.
    pub unread: Vec<String>,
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
    /// For a path with this prefix, neither this rule nor any later rule applies.
    pub exception: Option<String>,
    pub query: Vec<Parameter>,
    /// Whether a redirect drops the query, instead of passing it on to the target.
    pub drops_query: bool,
}

/// A parameter that a query must have, or must not have.
pub struct Parameter {
    pub key: String,
    pub value: Pattern,
    pub must_match: bool,
}

pub struct Route {
    pub action: Action,
    /// Whether it wins over a file at that path.
    pub is_forced: bool,
    pub exception: Option<String>,
    pub drops_query: bool,
    pub line: FileSpan,
}

pub enum Action {
    Redirect(u16, String),
    Rewrite(String),
    Refuse(u16),
    /// The response cannot be known. The text names the cause, such as a proxy or a function.
    Unknown(&'static str),
}

/// A header that a host adds or, with no value, takes away.
pub struct HeaderRule {
    name: String,
    value: Option<String>,
    line: FileSpan,
}

/// One of a host's files, as text.
pub struct HostFile<'a> {
    pub source: Source<'a>,
    file: FileId,
}

impl<'a> HostFile<'a> {
    pub fn of(file: &'a ProjectFile) -> Self {
        Self { source: Source::decode(&file.bytes), file: file.id.clone() }
    }

    /// The lines that are neither blank nor a comment, trimmed.
    pub fn statements(&self) -> impl Iterator<Item = (&str, FileSpan)> {
        let text = &*self.source.text;
        lines(text)
            .map(|line| line.trimmed(text))
            .filter(|line| !line.is_empty() && !line.of(text).starts_with('#'))
            .map(|line| (line.of(text), self.at(line)))
    }

    pub fn at(&self, span: impl Into<Span>) -> FileSpan {
        let text = &self.source.text;
        let span = span.into();
        FileSpan {
            file: self.file.clone(),
            span: Span::new(
                text.floor_char_boundary(span.start()),
                text.ceil_char_boundary(span.end()),
            ),
        }
    }
}

/// The words of a line, up to a comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|word| !word.starts_with('#'))
}

impl Request<'_> {
    /// The path with a slash after it, and each parameter after an `&`, in lower case.
    pub(super) fn searched_text(&self) -> String {
        format!("{}/&{}", self.path, self.query.unwrap_or_default()).to_ascii_lowercase()
    }
}

impl From<Pattern> for Condition {
    fn from(path: Pattern) -> Self {
        Self { path, host: None, exception: None, query: Vec::new(), drops_query: false }
    }
}

impl Condition {
    /// From a path, or a URL that also names a host.
    pub fn parse(from: &str, parse: fn(&str) -> Result<Pattern, String>) -> Result<Self, String> {
        if from.starts_with('/') {
            return Ok(parse(from)?.into());
        }
        let (Some((scheme, rest)), true) = (from.split_once("://"), starts_with_web_scheme(from))
        else {
            return Err(format!("{} is neither a path nor a URL", quote(from)));
        };
        let (host, path) = rest.find('/').map_or((rest, "/"), |slash| rest.split_at(slash));
        Ok(Self {
            host: Some(format!("{scheme}://{host}").to_ascii_lowercase()),
            ..parse(path)?.into()
        })
    }

    fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.query.iter().map(|parameter| &parameter.value).chain([&self.path])
    }

    /// Substrings that `Request::searched_text` contains for every matching request.
    pub(super) fn literals(&self) -> impl Iterator<Item = String> {
        let required = self.query.iter().filter(|parameter| parameter.must_match);
        let pairs = required.filter_map(|parameter| {
            Some(format!("&{}={}", parameter.key, parameter.value.as_plain()?))
        });
        self.path.literals().map(String::from).chain(pairs).map(|text| text.to_ascii_lowercase())
    }

    pub(super) fn captures<'a>(&'a self, request: &Request<'a>) -> Option<Captures<'a>> {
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
        let mut captures = Captures::default();
        if !self.path.matches(request.path, &mut captures) {
            return None;
        }
        captures.end_numbering();
        for Parameter { key, value, must_match } in &self.query {
            let pairs = request.query.into_iter().flat_map(|query| query.split('&'));
            let given = pairs
                .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
                .find(|pair| pair.0 == key);
            let is_match = given.is_some_and(|(_, text)| value.matches(text, &mut captures));
            if is_match != *must_match && !(given.is_some() && value.is_prefix_only) {
                return None;
            }
        }
        Some(captures)
    }
}

impl Action {
    /// The action of a rule with this status and target.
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
        let action = if self.is_exact(&condition, &line) {
            action
        } else {
            Action::Unknown(UNREADABLE_PATTERN)
        };
        let drops_query = condition.drops_query;
        let exception = condition.exception.clone();
        self.routes
            .push_back((condition, Route { action, is_forced, exception, drops_query, line }));
    }

    /// Whether all the condition's patterns were read in full. Records a fault for one that is too
    /// large.
    fn is_exact(&mut self, condition: &Condition, line: &FileSpan) -> bool {
        if condition.patterns().any(|pattern| pattern.is_too_large) {
            let most = thousands(pattern::MOST_BYTES);
            let problem = format!(
                "the pattern is too large to read: the limit is {most} characters, with few repetitions"
            );
            if self.faults.last().is_none_or(|(last, _)| last != line) {
                self.faults.push((line.clone(), problem));
            }
        }
        !condition.patterns().any(|pattern| pattern.is_prefix_only)
    }

    /// Records a file that does not parse, as a fault and as a gap.
    pub fn record_parse_error(&mut self, place: FileSpan, problem: String) {
        self.record_gap(place.clone(), "it does not parse, so its rules are not known");
        self.faults.push((place, problem));
    }

    /// Records a file whose rules could not be read, as a gap.
    pub fn record_gap(&mut self, place: FileSpan, cause: &str) {
        self.gaps.push((place.file.path().to_string(), cause.into()));
        self.leave_missing_pages_unchecked(place);
    }

    /// Leaves missing pages unchecked, since an unread rule may redirect them. Existing pages are
    /// served as usual.
    pub fn leave_missing_pages_unchecked(&mut self, place: FileSpan) {
        self.route(Pattern::below("").into(), Action::Unknown("an unread rule"), false, place);
    }

    /// Leaves the matching URLs unchecked, whatever other rules say.
    pub fn leave_unchecked(&mut self, condition: Condition, what: &'static str, line: FileSpan) {
        self.routes.push_front((
            condition,
            Route {
                action: Action::Unknown(what),
                is_forced: true,
                exception: None,
                drops_query: false,
                line,
            },
        ));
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
            known if CRAWLER_HEADERS.contains(&known) && self.is_exact(&condition, &line) => {
                self.header_rules.push((
                    condition,
                    HeaderRule { name, value: value.map(|value| value.trim().into()), line },
                ))
            }
            "x-robots-tag" => self.leave_unchecked(condition, UNREADABLE_PATTERN, line),
            _ => {}
        }
    }
}

impl HeaderRule {
    pub fn apply(&self, response: &mut Response) {
        match &self.value {
            Some(value) => {
                response.headers.push((self.name.clone(), value.clone()));
                let may_prevent_indexing = self.name == "x-robots-tag"
                    && ["noindex", "none", "unavailable"]
                        .iter()
                        .any(|word| value.to_ascii_lowercase().contains(word));
                if may_prevent_indexing {
                    response.robots_rule = Some(self.line.clone());
                }
            }
            None => response.headers.retain(|(name, _)| *name != self.name),
        }
    }
}
