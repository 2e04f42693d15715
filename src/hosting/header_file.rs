//! `_headers`, which Netlify and Cloudflare Pages read almost alike.

use super::pattern::Pattern;
use super::rules::{Condition, HostFile, Rules};
use crate::source::{FileSpan, quote};

pub struct Dialect {
    pub pattern: fn(&str) -> Result<Pattern, String>,
    /// Whether a rule may name a host.
    pub takes_urls: bool,
    /// Whether `! Name` takes a header away.
    pub takes_removals: bool,
    /// Whether a later rule for the same path replaces the earlier one.
    pub replaces_repeats: bool,
    /// The host's limit on rules. It counts a rule only on reaching the next, so it keeps one
    /// extra.
    pub most_rules: Option<usize>,
}

/// A path or URL, and the headers under it.
struct HeaderBlock<'a> {
    from: &'a str,
    line: FileSpan,
    headers: Vec<(Header<'a>, FileSpan)>,
}

/// A header's name and value. The value is `None` when the rule removes the header.
type Header<'a> = (&'a str, Option<&'a str>);

pub fn read(file: &HostFile, dialect: &Dialect, rules: &mut Rules) {
    let mut blocks: Vec<HeaderBlock> = Vec::new();
    for block in blocks_in(file, dialect, rules) {
        let earlier = if dialect.replaces_repeats {
            blocks.iter_mut().find(|other| other.from == block.from)
        } else {
            None
        };
        match earlier {
            Some(earlier) => {
                let problem =
                    "the file has this path twice, and the host keeps only the later rule";
                rules.faults.push((std::mem::replace(earlier, block).line, problem.into()));
            }
            None => blocks.push(block),
        }
    }
    for HeaderBlock { from, line, headers } in blocks {
        let condition = || match Condition::parse(from, dialect.pattern)? {
            Condition { host: Some(_), .. } if !dialect.takes_urls => {
                Err("this host takes only a path here".to_owned())
            }
            condition => Ok(condition),
        };
        let added = headers.into_iter().try_for_each(|((name, value), line)| {
            condition().map(|condition| rules.header(condition, name, value, line))
        });
        rules.faults.extend(added.err().map(|problem| (line, problem)));
    }
}

fn blocks_in<'a>(file: &'a HostFile, dialect: &Dialect, rules: &mut Rules) -> Vec<HeaderBlock<'a>> {
    let mut blocks = Vec::new();
    for (written, line) in file.statements() {
        let is_url =
            written.split_once("://").is_some_and(|(scheme, _)| !scheme.contains([' ', ':']));
        if written.starts_with('/') || is_url {
            if let Some(most) = dialect.most_rules
                && blocks.len() > most
            {
                let problem = format!(
                    "the host has its {most} rules for headers, and drops the file from here on"
                );
                rules.faults.push((line, problem));
                break;
            }
            blocks.push(HeaderBlock { from: written, line, headers: Vec::new() });
            continue;
        }
        match (blocks.last_mut(), header(written, dialect)) {
            (Some(block), Some(header)) => block.headers.push((header, line)),
            (None, _) => rules.faults.push((line, "no path comes before this header".into())),
            (_, None) => rules
                .faults
                .push((line, format!("{} is neither a path nor a header", quote(written)))),
        }
    }
    blocks
}

fn header<'a>(line: &'a str, dialect: &Dialect) -> Option<Header<'a>> {
    match line.split_once(':') {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => Some((name, Some(value))),
        None if dialect.takes_removals => Some((line.strip_prefix("! ")?, None)),
        _ => None,
    }
}
