//! What a host's files say, in one form for all hosts.

use std::collections::VecDeque;

use super::pattern::{self, Captures, Pattern};
use crate::fetch::{ProjectFile, Response};
use crate::source::{FileId, FileSpan, Source, Span, lines, quote, thousands};
use crate::value::url::{Origin, starts_with_web_scheme};

/// The headers of a host's files that a crawler acts on.
pub const CRAWLER_HEADERS: [&str; 3] = ["x-robots-tag", "link", "refresh"];
const VAGUE: &str = "a pattern that we cannot read";

#[derive(Default)]
pub struct Rules {
    /// The first that matches counts.
    pub routes: VecDeque<(Condition, Route)>,
    /// All that match count.
    pub settings: Vec<(Condition, Setting)>,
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
    /// The start of the paths for which neither it nor any later rule applies.
    pub exception: Option<String>,
    pub query: Vec<Parameter>,
    /// Whether a redirect leaves the query behind.
    pub uses_up_query: bool,
}

/// What a query must have, or must not.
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
    pub uses_up_query: bool,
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
    file: FileId,
}

impl<'a> Text<'a> {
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
        Self { path, host: None, exception: None, query: Vec::new(), uses_up_query: false }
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

    /// Texts that every matching URL has, as `Request::searched_text` spells it.
    pub(super) fn literals(&self) -> impl Iterator<Item = String> {
        let required = self.query.iter().filter(|parameter| parameter.must_match);
        let pairs =
            required.filter_map(|own| Some(format!("&{}={}", own.key, own.value.as_plain()?)));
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
            let own = pairs
                .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
                .find(|own| own.0 == key);
            let has = own.is_some_and(|(_, own)| value.matches(own, &mut captures));
            if has != *must_match && !(own.is_some() && value.is_vague) {
                return None;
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
        let action = if self.is_exact(&condition, &line) { action } else { Action::Unknown(VAGUE) };
        let uses_up_query = condition.uses_up_query;
        let exception = condition.exception.clone();
        self.routes
            .push_back((condition, Route { action, is_forced, exception, uses_up_query, line }));
    }

    /// A pattern that is too large is also a fault.
    fn is_exact(&mut self, condition: &Condition, line: &FileSpan) -> bool {
        if condition.patterns().any(|own| own.is_too_large) {
            let most = thousands(pattern::MOST_BYTES);
            let problem = format!(
                "the pattern is too large to read: the limit is {most} characters, with few repetitions"
            );
            if self.faults.last().is_none_or(|(last, _)| last != line) {
                self.faults.push((line.clone(), problem));
            }
        }
        !condition.patterns().any(|own| own.is_vague)
    }

    /// For a file that does not parse.
    pub fn fail(&mut self, place: FileSpan, problem: String) {
        self.lose(place.clone(), "it does not parse, so its rules are not known");
        self.faults.push((place, problem));
    }

    /// For a file whose rules are lost.
    pub fn lose(&mut self, place: FileSpan, cause: &str) {
        self.gaps.push((place.file.path().to_string(), cause.into()));
        self.doubt_missing_pages(place);
    }

    /// A page that is there is taken as it is, but one that is not may have been redirected.
    pub fn doubt_missing_pages(&mut self, place: FileSpan) {
        self.route(Pattern::below("").into(), Action::Unknown("an unread rule"), false, place);
    }

    /// Leaves these URLs not checked, whatever other rules say.
    pub fn doubt(&mut self, condition: Condition, what: &'static str, line: FileSpan) {
        self.routes.push_front((
            condition,
            Route {
                action: Action::Unknown(what),
                is_forced: true,
                exception: None,
                uses_up_query: false,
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
                self.settings.push((
                    condition,
                    Setting { name, value: value.map(|value| value.trim().into()), line },
                ))
            }
            "x-robots-tag" => self.doubt(condition, VAGUE, line),
            _ => {}
        }
    }
}

impl Setting {
    pub fn apply(&self, response: &mut Response) {
        match &self.value {
            Some(value) => {
                response.headers.push((self.name.clone(), value.clone()));
                let may_keep_out = self.name == "x-robots-tag"
                    && ["noindex", "none", "unavailable"]
                        .iter()
                        .any(|word| value.to_ascii_lowercase().contains(word));
                if may_keep_out {
                    response.robots_rule = Some(self.line.clone());
                }
            }
            None => response.headers.retain(|(name, _)| *name != self.name),
        }
    }
}
