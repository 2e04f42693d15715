//! `_headers`, which Netlify and Cloudflare Pages read almost alike.

use super::pattern::Pattern;
use super::rules::{Condition, Rules, Text};
use crate::source::{FileSpan, quote};

/// The limit is 100, but the host counts a rule only when it meets the next.
const MOST_ON_CLOUDFLARE: usize = 101;

pub struct Dialect {
    pub pattern: fn(&str) -> Result<Pattern, String>,
    /// There a rule may name a host, `! Name` takes a header away, and a path counts once.
    pub is_cloudflare: bool,
}

/// A path or URL, and the headers under it.
struct Block<'a> {
    from: &'a str,
    line: FileSpan,
    headers: Vec<(Header<'a>, FileSpan)>,
}

/// A name, with its value unless it is taken away.
type Header<'a> = (&'a str, Option<&'a str>);

pub fn read(file: &Text, dialect: &Dialect, rules: &mut Rules) {
    let mut blocks: Vec<Block> = Vec::new();
    for block in blocks_in(file, dialect, rules) {
        let earlier = if dialect.is_cloudflare {
            blocks.iter_mut().find(|own| own.from == block.from)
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
    for Block { from, line, headers } in blocks {
        let condition = || match Condition::parse(from, dialect.pattern)? {
            Condition { host: Some(_), .. } if !dialect.is_cloudflare => {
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

fn blocks_in<'a>(file: &'a Text, dialect: &Dialect, rules: &mut Rules) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    for (written, line) in file.statements() {
        let is_url =
            written.split_once("://").is_some_and(|(scheme, _)| !scheme.contains([' ', ':']));
        if written.starts_with('/') || is_url {
            if dialect.is_cloudflare && blocks.len() == MOST_ON_CLOUDFLARE {
                let problem =
                    "the host has its 100 rules for headers, and drops the file from here on";
                rules.faults.push((line, problem.into()));
                break;
            }
            blocks.push(Block { from: written, line, headers: Vec::new() });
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
        None if dialect.is_cloudflare => Some((line.strip_prefix("! ")?, None)),
        _ => None,
    }
}
