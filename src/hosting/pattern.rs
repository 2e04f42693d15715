//! A host's pattern for a path or a parameter, as a regular expression, and what it captures.

use std::sync::OnceLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use crate::value::url::normalize;

/// The longest pattern that is read, and the most memory that one may compile to.
pub const MOST_BYTES: usize = 2000;
const MOST_COMPILED_BYTES: usize = 1 << 20;
/// Marks the parts of `Pattern::outline` that are not literal text.
const GAP: char = '\0';

/// A pattern is built from left to right, and compiled only when a path might match.
#[derive(Default)]
pub struct Pattern {
    expression: String,
    /// The literal text, with a `GAP` for all else.
    outline: String,
    /// The name of each group, or an empty string for a group with no name.
    names: Vec<String>,
    regex: OnceLock<Option<Regex>>,
    pub ignores_case: bool,
    pub ignores_final_slash: bool,
    /// Whether we could read only the start of the pattern, and so match anything with that start.
    pub is_prefix_only: bool,
    pub is_too_large: bool,
}

/// Each captured text, in order, with its name.
#[derive(Default)]
pub struct Captures<'a> {
    all: Vec<(&'a str, &'a str)>,
    /// How many of the captures can be referred to as `$1`, `$2` and so on.
    numbered: usize,
}

/// The name that a text starts with, and the rest.
pub fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}

pub fn escape(text: &str) -> String {
    regex_syntax::escape(&normalize(text))
}

impl Pattern {
    /// Matches every path that starts with `start`.
    pub fn below(start: &str) -> Self {
        Self::default().literal(start).group("splat", "(.*)")
    }

    /// For a pattern of which only this start could be read.
    pub fn prefix_only(start: &str) -> Self {
        Self { is_prefix_only: true, ..Self::below(start) }
    }

    pub fn literal(mut self, text: &str) -> Self {
        self.expression += &escape(text);
        self.outline += &normalize(text);
        self
    }

    /// Adds an expression that captures nothing.
    pub fn then(mut self, expression: &str) -> Self {
        self.expression += expression;
        self.outline.push(GAP);
        self
    }

    /// Adds an expression with one group.
    pub fn group(mut self, name: &str, expression: &str) -> Self {
        self.names.push(name.into());
        self.then(expression)
    }

    /// Call this only before the last part, and only if that part matches nothing or starts with a
    /// slash. The text so far then ends a segment, which gives the rule index a longer literal.
    pub fn end_segment(mut self) -> Self {
        self.outline.push('/');
        self
    }

    /// Falls back to the pattern's literal start if the pattern is too large or does not compile.
    /// `has_expression` says whether it contains a regular expression that the user wrote.
    pub fn checked(self, written: &str, has_expression: bool) -> Self {
        let is_too_large = written.len() > MOST_BYTES && !self.is_plain();
        let failure = if has_expression && !is_too_large { self.compile().err() } else { None };
        if !is_too_large && failure.is_none() {
            return self;
        }
        let start = self.outline.split(GAP).next().unwrap_or_default();
        let start = start.strip_suffix('/').unwrap_or(start);
        Self {
            is_too_large: is_too_large || failure.is_some_and(|error| error.size_limit().is_some()),
            ..Self::prefix_only(&start[..start.floor_char_boundary(MOST_BYTES)])
        }
    }

    pub fn is_plain(&self) -> bool {
        !self.outline.contains(GAP)
    }

    /// The only text that the pattern matches, if it has no wildcard.
    pub fn as_plain(&self) -> Option<&str> {
        self.is_plain().then_some(&self.outline)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Substrings that every matching path contains, once a slash is appended to the path.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.outline.split(GAP).filter(|text| !text.is_empty())
    }

    /// Whether the text matches. If so, what is captured is added to `captures`.
    pub fn matches<'a>(&'a self, text: &'a str, captures: &mut Captures<'a>) -> bool {
        if let Some(plain) = self.as_plain() {
            let is_same = |text: &str| {
                text == plain || (self.ignores_case && text.eq_ignore_ascii_case(plain))
            };
            return is_same(text)
                || (self.ignores_final_slash && text.strip_suffix('/').is_some_and(is_same));
        }
        let Some(regex) = self.regex.get_or_init(|| self.compile().ok()) else { return false };
        let mut found = regex.create_captures();
        regex.captures(text, &mut found);
        let written_names = regex.group_info().all_names().map(|(.., name)| name);
        for (index, (span, name)) in found.iter().zip(written_names).skip(1).enumerate() {
            let name = name.or(self.names.get(index).map(String::as_str)).unwrap_or_default();
            captures
                .all
                .push((name, span.and_then(|span| text.get(span.range())).unwrap_or_default()));
        }
        found.is_match()
    }

    /// URLs are compared percent-encoded, so there is only ASCII to match.
    fn compile(&self) -> Result<Regex, Box<regex_automata::meta::BuildError>> {
        let slash = if self.ignores_final_slash { "/?" } else { "" };
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        Regex::builder()
            .syntax(syntax.case_insensitive(self.ignores_case))
            .configure(Regex::config().utf8_empty(false).nfa_size_limit(Some(MOST_COMPILED_BYTES)))
            .build(&format!("^(?:{}){slash}$", self.expression))
            .map_err(Box::new)
    }
}

impl Captures<'_> {
    /// Later captures can be referred to only by name, not as `$1`.
    pub fn end_numbering(&mut self) {
        self.numbered = self.all.len();
    }

    /// The target with each `:name` and `$1` filled in.
    pub fn fill(&self, mut target: &str) -> String {
        let mut filled = String::new();
        while let Some(at) = target.find([':', '$']) {
            let (name, after) = split_name(&target[at + 1..]);
            let by_number =
                || self.all[..self.numbered].get(name.parse::<usize>().ok()?.checked_sub(1)?);
            let found = if target[at..].starts_with('$') {
                by_number()
            } else {
                self.all.iter().find(|(captured, _)| *captured == name && !name.is_empty())
            };
            let Some((_, text)) = found else {
                filled += &target[..=at];
                target = &target[at + 1..];
                continue;
            };
            let rest = after.strip_prefix(['*', '+']).or_else(|| {
                after.strip_prefix('?').filter(|rest| rest.is_empty() || rest.starts_with('/'))
            });
            filled.extend([&target[..at], text]);
            target = rest.unwrap_or(after);
        }
        filled + target
    }
}
