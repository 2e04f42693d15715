//! Parses each host's pattern syntax. An error says why the host rejects the pattern.

use itertools::Itertools;

use super::pattern::{Pattern, escape, split_name};
use crate::source::quote;

const SEGMENT: &str = "([^/]+)";

/// Netlify's redirects: `:name` for a segment and a final `*`. A final slash is ignored, so
/// `/news/*` also matches `/news`.
pub fn netlify(text: &str) -> Result<Pattern, String> {
    let path = text.trim_end_matches('/');
    let start = path.strip_suffix('*');
    if start.unwrap_or(path).contains('*') {
        return Err(format!("{} has a `*` that is not at its end", quote(text)));
    }
    let mut pattern = Pattern::default();
    for (index, segment) in start.unwrap_or(path).trim_end_matches('/').split('/').enumerate() {
        pattern = pattern.literal(if index > 0 { "/" } else { "" });
        pattern = match segment.strip_prefix(':') {
            Some(name) => pattern.group(name, SEGMENT),
            None => pattern.literal(segment),
        };
    }
    pattern.ignores_final_slash = true;
    let pattern = match start {
        None => pattern,
        Some(folder) if folder.ends_with('/') => pattern.end_segment().group("splat", "(?:/(.*))?"),
        Some(_) => pattern.group("splat", "/?(.*)"),
    };
    Ok(pattern.checked(text, false))
}

/// Netlify's headers: like its redirects, but case is ignored and `*` may be anywhere.
pub fn netlify_header(text: &str) -> Result<Pattern, String> {
    let mut pattern = Pattern::default();
    for segment in text.trim().split('/').filter(|segment| !segment.is_empty()) {
        pattern = match segment {
            "*" => pattern.then("/?.*"),
            _ if segment.starts_with(':') => pattern.literal("/").then("[^/]+"),
            _ => {
                let mut parts = segment.split('*');
                let start = pattern.literal("/").literal(parts.next().unwrap_or_default());
                parts.fold(start, |pattern, part| pattern.then(".*").literal(part))
            }
        };
    }
    pattern.ignores_case = true;
    pattern.ignores_final_slash = true;
    Ok(pattern.checked(text, false))
}

/// Cloudflare's syntax: one `*`, and `:name` for a segment or a part of one.
pub fn cloudflare(text: &str) -> Result<Pattern, String> {
    let mut pattern = Pattern::default();
    let mut rest = text.split(['?', '#']).next().unwrap_or(text);
    while let Some(at) = rest.find(['*', ':']) {
        let before = &rest[..at];
        let after = &rest[at + 1..];
        (pattern, rest) = if rest[at..].starts_with('*') {
            (pattern.literal(before).group("splat", "(.*)"), after)
        } else if after.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let (name, after) = split_name(after);
            (pattern.literal(before).group(name, SEGMENT), after)
        } else {
            (pattern.literal(&rest[..=at]), after)
        };
    }
    if !pattern.names().iter().all_unique() {
        return Err(format!(
            "{} has a `*` or a placeholder twice, and so never matches",
            quote(text)
        ));
    }
    Ok(pattern.literal(rest).checked(text, false))
}

/// Vercel's syntax, which is that of path-to-regexp 6: `:name`, a group in parentheses, or both,
/// optionally in braces, and optionally followed by `?`, `*` or `+`.
pub fn vercel(text: &str) -> Result<Pattern, String> {
    let refusal = |why: &str| format!("{} is not a valid pattern: {why}", quote(text));
    let mut pattern = Pattern::default();
    let mut rest = text;
    let mut has_expression = false;
    loop {
        let mut literal = plain_text(&mut rest);
        let token = match rest.chars().next() {
            None => return Ok(pattern.literal(&literal).checked(text, has_expression)),
            Some(':' | '(') => {
                let has_prefix = literal.ends_with(['/', '.']);
                let prefix = literal.split_off(literal.len() - usize::from(has_prefix));
                Token { prefix, ..Token::read(&mut rest).map_err(refusal)? }
            }
            Some('{') => Token::read_braces(&mut rest).map_err(refusal)?,
            Some(_) => {
                return Err(refusal(
                    "a modifier needs a name or a group before it, as in `/:path*`",
                ));
            }
        };
        let modifier = if rest.starts_with(['?', '*', '+']) { &rest[..1] } else { "" };
        rest = &rest[modifier.len()..];
        has_expression |= token.group.is_some();
        pattern = token.add_to(pattern.literal(&literal), modifier, rest.is_empty());
    }
}

/// The value of a query parameter in Vercel's `has` or `missing`, which is a regular expression.
pub fn vercel_value(text: &str) -> Pattern {
    if regex_syntax::escape(text) == text {
        return Pattern::default().literal(text);
    }
    Pattern::default().then(text).checked(text, true)
}

#[derive(Default)]
struct Token<'a> {
    prefix: String,
    name: &'a str,
    group: Option<&'a str>,
    suffix: String,
}

/// Takes the literal text up to the next special character.
fn plain_text(rest: &mut &str) -> String {
    let mut text = String::new();
    let mut characters = rest.chars();
    while let Some(next) = characters.next().filter(|next| !":({}*+?".contains(*next)) {
        text.extend(if next == '\\' { characters.next() } else { Some(next) });
        *rest = characters.as_str();
    }
    text
}

impl<'a> Token<'a> {
    fn read(rest: &mut &'a str) -> Result<Self, &'static str> {
        let mut token = Self::default();
        if let Some(named) = rest.strip_prefix(':') {
            (token.name, *rest) = split_name(named);
            if token.name.is_empty() {
                return Err("a `:` has no name after it");
            }
        }
        if rest.starts_with('(') {
            let end = group_end(rest)?;
            token.group = Some(&rest[1..end]);
            *rest = &rest[end + 1..];
        }
        Ok(token)
    }

    fn read_braces(rest: &mut &'a str) -> Result<Self, &'static str> {
        *rest = &rest[1..];
        let prefix = plain_text(rest);
        let token = Self::read(rest)?;
        let suffix = plain_text(rest);
        *rest = rest.strip_prefix('}').ok_or("a `{` is not closed")?;
        Ok(Self { prefix, suffix, ..token })
    }

    fn add_to(&self, pattern: Pattern, modifier: &str, is_last: bool) -> Pattern {
        let prefix = escape(&self.prefix);
        let suffix = escape(&self.suffix);
        if self.name.is_empty() && self.group.is_none() {
            return pattern.then(&format!("(?:{prefix}{suffix}){modifier}"));
        }
        let own = self.group.unwrap_or("[^/]+?");
        if modifier.is_empty() {
            let pattern = pattern.literal(&self.prefix).group(self.name, &format!("({own})"));
            return pattern.literal(&self.suffix);
        }
        let expression = match modifier {
            _ if prefix.is_empty() && suffix.is_empty() => format!("({own}){modifier}"),
            "?" => format!("(?:{prefix}({own}){suffix})?"),
            _ => {
                let optional = if modifier == "*" { "?" } else { "" };
                format!("(?:{prefix}((?:{own})(?:{suffix}{prefix}(?:{own}))*){suffix}){optional}")
            }
        };
        let pattern = if is_last && self.prefix == "/" { pattern.end_segment() } else { pattern };
        pattern.group(self.name, &expression)
    }
}

/// Where the group that starts the text is closed.
fn group_end(text: &str) -> Result<usize, &'static str> {
    let mut depth = 0;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'(' if (depth == 0) == text[at + 1..].starts_with('?') => {
                return Err("a group may not start with `?`, and one within it must");
            }
            b'(' => depth += 1,
            b')' if at == 1 => return Err("a group is empty"),
            b')' if depth == 1 => return Ok(at),
            b')' => depth -= 1,
            _ => {}
        }
    }
    Err("a `(` is not closed")
}
