//! `_redirects` and `_headers` as Cloudflare Pages reads them.

use foldhash::HashSet;

use super::evidence::Project;
use super::header_file::{self, Dialect};
use super::rules::{Action, HostFile, Rules, words};
use super::{syntax, workers};
use crate::source::quote;

const MOST_STATIC_RULES: usize = 2000;
const MOST_DYNAMIC_RULES: usize = 100;
const LONGEST_LINE: usize = 2000;
const HEADERS: Dialect = Dialect {
    pattern: syntax::cloudflare,
    takes_urls: true,
    takes_removals: true,
    replaces_repeats: true,
    most_rules: Some(100),
};

pub fn read(project: &mut Project, rules: &mut Rules) {
    workers::read(project, rules);
    if let Some(file) = project.file("_redirects") {
        redirects(&HostFile::of(file), rules);
    }
    if let Some(file) = project.file("_headers") {
        header_file::read(&HostFile::of(file), &HEADERS, rules);
    }
}

fn redirects(file: &HostFile, rules: &mut Rules) {
    let mut static_rules = 0;
    let mut dynamic_rules = 0;
    let mut seen = HashSet::default();
    for (written, line) in file.statements() {
        let (from, target, status) = match split(written) {
            Ok(parts) => parts,
            Err(problem) => {
                rules.faults.push((line, problem.into()));
                continue;
            }
        };
        let pattern = syntax::cloudflare(&from);
        // After the first rule with a pattern, the host counts every rule as dynamic.
        if dynamic_rules == 0 && pattern.as_ref().is_ok_and(|pattern| pattern.is_plain()) {
            static_rules += 1;
            if static_rules == MOST_STATIC_RULES + 1 {
                let problem = "the host reads 2,000 rules without patterns, and this is the first one too many";
                rules.faults.push((line.clone(), problem.into()));
            }
            if static_rules > MOST_STATIC_RULES {
                continue;
            }
        } else if dynamic_rules == MOST_DYNAMIC_RULES {
            let problem = "the host reads 100 rules from the first with a pattern on, and drops the \
                           file from here; put the rules without patterns first";
            return rules.faults.push((line, problem.into()));
        } else {
            dynamic_rules += 1;
        }
        match (pattern, action(&from, target, status)) {
            (Err(problem), _) | (_, Err(problem)) => rules.faults.push((line, problem)),
            _ if !seen.insert(from) => {
                rules.faults.push((line, "an earlier rule has the same path".into()))
            }
            (Ok(pattern), Ok(action)) => rules.route(pattern.into(), action, true, line),
        }
    }
}

/// `FROM TO [STATUS]`
fn split(line: &str) -> Result<(String, &str, &str), &'static str> {
    let (from, target, status) = match words(line).collect::<Vec<_>>()[..] {
        _ if line.len() > LONGEST_LINE => {
            return Err("the host skips a line of over 2,000 characters");
        }
        [from, target] => (from, target, "302"),
        [from, target, status] => (from, target, status),
        [_] => return Err("the rule has no target"),
        _ => return Err("this host takes only a path, a target and a status"),
    };
    if from.starts_with("https://") {
        return Err("this host takes only a path to redirect from, not a URL");
    }
    let path = from.split(['?', '#']).next().unwrap_or_default();
    Ok((format!("/{}", path.strip_prefix('/').unwrap_or(path)), target, status))
}

fn action(from: &str, target: &str, status: &str) -> Result<Action, String> {
    let is_path = target.starts_with('/');
    if !is_path && !target.starts_with("https://") {
        return Err(format!("{} starts with neither `/` nor `https://`", quote(target)));
    }
    let is_index = target.ends_with("/index") || target.ends_with("/index.html");
    if is_path && is_index && (from.ends_with("/*") || from.ends_with('/')) {
        return Err(
            "the host takes this rule for a loop, since it redirects `index.html` to its folder"
                .into(),
        );
    }
    match status.parse() {
        Ok(200) if !is_path => Err("this host serves no other site under status 200".into()),
        Ok(status @ (200 | 301..=303 | 307 | 308)) => Action::new(status, target),
        _ => Err(format!(
            "this host takes the status 200 or that of a redirect, not {}",
            quote(status)
        )),
    }
}
