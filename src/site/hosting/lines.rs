//! `_redirects` and `_headers`, which Netlify and Cloudflare Pages read almost alike.

use super::evidence::Project;
use super::pattern::Pattern;
use super::rules::{Action, Condition, Rules, Text};
use crate::source::{Span, lines, quote, thousands};

pub struct Dialect {
    pattern: fn(&str) -> Pattern,
    usual_status: u16,
    /// Whether it knows `!`, conditions, other hosts and any status, and lets a file win otherwise.
    is_rich: bool,
    /// How many plain rules it reads, and how many with patterns.
    limits: [usize; 2],
}

pub const NETLIFY: Dialect =
    Dialect { pattern: Pattern::loose, usual_status: 301, is_rich: true, limits: [usize::MAX; 2] };
pub const CLOUDFLARE: Dialect = Dialect {
    pattern: Pattern::with_splat,
    usual_status: 302,
    is_rich: false,
    limits: [2000, 100],
};

pub fn read(project: &mut Project, dialect: &Dialect, rules: &mut Rules) {
    if let Some(file) = project.file("_redirects") {
        redirects(&Text::of(file), dialect, rules);
    }
    if let Some(file) = project.file("_headers") {
        headers(&Text::of(file), dialect, rules);
    }
}

fn statements(text: &str) -> impl Iterator<Item = Span> {
    lines(text)
        .map(|line| line.trimmed(text))
        .filter(|line| !line.is_empty() && !line.of(text).starts_with('#'))
}

fn redirects(file: &Text, dialect: &Dialect, rules: &mut Rules) {
    let mut counts = [0; 2];
    for line in statements(&file.source.text) {
        match redirect(line.of(&file.source.text), dialect) {
            Ok(Some((condition, action, is_forced))) => {
                let sort = usize::from(!condition.path.is_plain());
                counts[sort] += 1;
                if counts[sort] <= dialect.limits[sort] {
                    rules.route(condition, action, is_forced, file.at(line));
                } else if counts[sort] - 1 == dialect.limits[sort] {
                    let problem = format!(
                        "the host reads {} rules {} patterns, and this is the first one too many",
                        thousands(dialect.limits[sort]),
                        ["without", "with"][sort]
                    );
                    rules.faults.push((file.at(line), problem));
                }
            }
            Ok(None) => {}
            Err(problem) => rules.faults.push((file.at(line), problem)),
        }
    }
}

/// `FROM [key=:value …] TO [STATUS[!]] [Condition=…]`. `None` for a rule that is for some visitors only.
fn redirect(line: &str, dialect: &Dialect) -> Result<Option<(Condition, Action, bool)>, String> {
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#')).peekable();
    let mut condition = Condition::parse(words.next().unwrap_or_default(), dialect.pattern)?;
    let is_target = |word: &&str| word.starts_with('/') || word.contains("://");
    while let Some((key, value)) = words
        .next_if(|word| !is_target(word) && word.contains('='))
        .and_then(|pair| pair.split_once('='))
    {
        condition.query.push((key.into(), value.into()));
    }
    let target = words
        .next()
        .filter(|word| is_target(word) || word.parse::<u16>().is_err())
        .ok_or("the rule has no target")?;
    let written = words.next_if(|word| !word.contains('='));
    let status = written.map_or(Ok(dialect.usual_status), |word| {
        word.trim_end_matches('!').parse().map_err(|_| format!("{} is not a status", quote(word)))
    })?;
    let is_marked = written.is_some_and(|word| word.ends_with('!'));
    let has_conditions = words.any(|word| !word.starts_with("Sign"));
    if !dialect.is_rich
        && (is_marked
            || has_conditions
            || status >= 400
            || condition.host.is_some()
            || !condition.query.is_empty())
    {
        return Err("this host takes only a path, a target, and the status 200 or that of a \
                    redirect"
            .into());
    }
    Ok((!has_conditions).then_some((
        condition,
        Action::new(status, target)?,
        is_marked || !dialect.is_rich,
    )))
}

/// A path or URL, and under it a line for each header.
fn headers(file: &Text, dialect: &Dialect, rules: &mut Rules) {
    let (text, mut from) = (&file.source.text, None);
    for line in statements(text) {
        let written = line.of(text);
        if Condition::parse(written, dialect.pattern).is_ok() {
            from = Some(written);
            continue;
        }
        let header = written
            .strip_prefix('!')
            .map(|name| (name, None))
            .or_else(|| written.split_once(':').map(|(name, value)| (name, Some(value))));
        match (from.and_then(|from| Condition::parse(from, dialect.pattern).ok()), header) {
            (Some(condition), Some((name, value))) => {
                rules.header(condition, name, value, file.at(line))
            }
            (None, _) => {
                rules.faults.push((file.at(line), "no path comes before this header".into()))
            }
            (_, None) => rules.faults.push((
                file.at(line),
                format!("{} is neither a path nor a header", quote(written)),
            )),
        }
    }
}
