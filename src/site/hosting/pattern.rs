//! The patterns for paths that hosts take, and what they capture.

use crate::value::url::normalize;

/// More than this could take too long to match.
const MOST_WILDCARDS: usize = 3;

pub struct Pattern {
    parts: Vec<Part>,
    ignores_final_slash: bool,
    /// False when only its start could be read, and it stands for all that may follow that.
    pub is_exact: bool,
}

enum Part {
    Literal(String),
    /// `lead` is a slash that comes and goes with the capture.
    Capture {
        name: String,
        lead: &'static str,
        reach: Reach,
        is_optional: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Slash,
    Segment,
    /// One or more, with no empty one among them.
    Segments,
    Anything,
}

/// Each captured text, in order, with its name.
pub struct Captures<'a>(Vec<(&'a str, &'a str)>);

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}

impl Pattern {
    fn new(ignores_final_slash: bool) -> Self {
        Self { parts: Vec::new(), ignores_final_slash, is_exact: true }
    }

    /// `:name` for a segment, and `*` for anything, which is named `splat`.
    pub fn with_splat(text: &str) -> Self {
        Self::new(false).read_splat(text)
    }

    /// The same, but a final slash counts for nothing, so that `/news/*` also matches `/news`.
    pub fn loose(text: &str) -> Self {
        let text = text.trim_end_matches('/');
        match (text.strip_suffix("/*"), text.strip_suffix('*')) {
            (Some(folder), _) => {
                Self::new(true).read_splat(folder).capture("splat", "/", Reach::Anything, true)
            }
            // A slash right after `/news*` is not part of the splat.
            (_, Some(start)) => Self::new(true)
                .read_splat(start)
                .capture("", "", Reach::Slash, true)
                .capture("splat", "", Reach::Anything, false),
            _ => Self::new(true).read_splat(text),
        }
    }

    fn read_splat(mut self, mut rest: &str) -> Self {
        while let Some(at) = rest.match_indices(['*', ':']).map(|(at, _)| at).find(|&at| {
            rest[at..].starts_with('*')
                || (rest[..at].ends_with('/') && rest[at + 1..].starts_with(char::is_alphabetic))
        }) {
            let (name, after) = split_name(&rest[at + 1..]);
            (self, rest) = match rest[at..].starts_with('*') {
                true => (
                    self.literal(&rest[..at]).capture("splat", "", Reach::Anything, false),
                    &rest[at + 1..],
                ),
                false => {
                    (self.literal(&rest[..at]).capture(name, "", Reach::Segment, false), after)
                }
            };
        }
        self.literal(rest)
    }

    /// Vercel's: `:name` with `*`, `+` or `?`, and `(.*)` with or without a name.
    pub fn with_groups(mut rest: &str) -> Self {
        let mut pattern = Self::new(false);
        while let Some(at) = rest.find([':', '(', '{', '\\', '*', '+', '?']) {
            let (before, special) = rest.split_at(at);
            if let Some(escaped) =
                special.strip_prefix('\\').and_then(|after| after.split_at_checked(1))
            {
                (pattern, rest) = (pattern.literal(before).literal(escaped.0), escaped.1);
                continue;
            }
            let (name, after) = special.strip_prefix(':').map_or(("", special), split_name);
            let (reach, after) = match after.strip_prefix("(.*)") {
                Some(after) => (Reach::Anything, after),
                None => (Reach::Segment, after),
            };
            let modifier = after.chars().next().filter(|c| matches!(c, '*' | '+' | '?'));
            let is_known = if reach == Reach::Anything {
                modifier.is_none()
            } else {
                !name.is_empty() && !after.starts_with('(') && before.ends_with('/')
            };
            if !is_known {
                return pattern.literal(before.strip_suffix('/').unwrap_or(before)).unreadable();
            }
            pattern = match modifier {
                None => pattern.literal(before).capture(name, "", reach, false),
                Some(modifier) => pattern.literal(&before[..before.len() - 1]).capture(
                    name,
                    "/",
                    if modifier == '?' { Reach::Segment } else { Reach::Segments },
                    modifier != '+',
                ),
            };
            rest = &after[usize::from(modifier.is_some())..];
        }
        pattern.literal(rest)
    }

    fn literal(mut self, text: &str) -> Self {
        self.parts
            .extend((!text.is_empty() && self.is_exact).then(|| Part::Literal(normalize(text))));
        self
    }

    fn capture(mut self, name: &str, lead: &'static str, reach: Reach, is_optional: bool) -> Self {
        let is_wild = |part: &&Part| matches!(part, Part::Capture { reach, is_optional, .. } if *reach != Reach::Segment || *is_optional);
        if self.parts.iter().filter(is_wild).count() >= MOST_WILDCARDS || self.parts.len() > 64 {
            return self.unreadable();
        }
        self.parts.extend(self.is_exact.then(|| Part::Capture {
            name: name.into(),
            lead,
            reach,
            is_optional,
        }));
        self
    }

    fn unreadable(mut self) -> Self {
        let anything = Part::Capture {
            name: String::new(),
            lead: "",
            reach: Reach::Anything,
            is_optional: false,
        };
        self.parts.extend(std::mem::take(&mut self.is_exact).then_some(anything));
        self
    }

    pub fn is_plain(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::Literal(_)))
    }

    /// Whole segments that every matching path has.
    pub fn segments<'a>(&'a self) -> impl Iterator<Item = &'a str> {
        let of_part = |(index, part): (usize, &'a Part)| {
            let text: &str = if let Part::Literal(text) = part { text } else { "" };
            let is_closed = match self.parts.get(index + 1) {
                None => true,
                Some(Part::Capture { lead: "/", .. }) => index + 2 == self.parts.len(),
                _ => false,
            };
            text.split('/').take(text.matches('/').count() + usize::from(is_closed)).skip(1)
        };
        self.parts.iter().enumerate().flat_map(of_part).filter(|segment| !segment.is_empty())
    }

    pub fn captures<'a>(&'a self, path: &'a str) -> Option<Captures<'a>> {
        let mut found = Vec::new();
        self.matches(&self.parts, path, &mut found).then_some(Captures(found))
    }

    fn matches<'a>(
        &self,
        parts: &'a [Part],
        path: &'a str,
        found: &mut Vec<(&'a str, &'a str)>,
    ) -> bool {
        let (name, lead, reach, is_optional, later) = match parts {
            [] => return path.is_empty() || (self.ignores_final_slash && path == "/"),
            [Part::Literal(text), later @ ..] => {
                return path
                    .strip_prefix(text)
                    .is_some_and(|rest| self.matches(later, rest, found));
            }
            [Part::Capture { name, lead, reach, is_optional }, later @ ..] => {
                (name, lead, *reach, *is_optional, later)
            }
        };
        let mut attempt = |text: &'a str, rest: &'a str| {
            found.push((name, text));
            self.matches(later, rest, found) || found.pop().is_none()
        };
        let own = path.strip_prefix(lead);
        let room = own.map_or(0, |own| {
            1 + match reach {
                Reach::Slash => Some(usize::from(own.starts_with('/'))),
                Reach::Segment => own.find('/'),
                Reach::Segments => own.find("//"),
                Reach::Anything => None,
            }
            .unwrap_or(own.len())
        });
        let fits = |text: &str| {
            matches!(reach, Reach::Anything | Reach::Slash)
                || !(text.is_empty() || text.starts_with('/') || text.ends_with('/'))
        };
        let mut splits = (0..room)
            .rev()
            .filter_map(|length| own?.split_at_checked(length))
            .filter(|(text, _)| fits(text));
        splits.any(|(text, rest)| attempt(text, rest)) || (is_optional && attempt("", path))
    }
}

impl<'a> Captures<'a> {
    pub fn push(&mut self, name: &'a str, text: &'a str) {
        self.0.push((name, text));
    }

    /// The target with each `:name` and `$1` filled in.
    pub fn fill(&self, mut target: &str) -> String {
        let mut filled = String::new();
        while let Some(at) = target.find([':', '$']) {
            let (name, after) = split_name(&target[at + 1..]);
            let by_number = || self.0.get(name.parse::<usize>().ok()?.checked_sub(1)?);
            let found = if target[at..].starts_with('$') {
                by_number()
            } else {
                self.0.iter().find(|(own, _)| *own == name && !name.is_empty())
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
