//! `sitemaplint explain`

use itertools::Itertools;

use super::Outcome;
use super::output::to_stdout;
use crate::Error;
use crate::rules::{self, Rule};

const MESSAGES: &str = include_str!("../../docs/search-engine-messages.md");

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule, a group, or a message from Search Console or Yandex, such as "Invalid date"
    #[arg(required = true, value_name = "RULE")]
    words: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let query = arguments.words.join(" ");
    let text = match rules::select(&query) {
        Ok([rule]) => page(rule),
        Ok(group) => group.iter().map(line).collect(),
        Err(advice) => by_message(&query).ok_or_else(|| Error::new(advice))?,
    };
    to_stdout(|out| out.write_all(text.as_bytes())).map(|()| Outcome::Passed)
}

fn page(rule: &Rule) -> String {
    let (title, rest) = rule.page.split_once('\n').unwrap_or_default();
    let engines = match rule.engines {
        [] => String::new(),
        engines => format!(
            ", only with --engine {}",
            engines.iter().map(|engine| engine.name()).join(" or ")
        ),
    };
    format!("{title} ({}{engines})\n{rest}", rule.severity)
}

fn line(rule: &Rule) -> String {
    format!("  {}: {}\n", rule.name, rule.summary())
}

/// The rows of the tables of messages that hold the query, or that it holds.
fn by_message(query: &str) -> Option<String> {
    let plain = |text: &str| {
        text.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != ' ' && c != '-', "")
    };
    let query = plain(query);
    let (mut engine, mut answers) = ("", Vec::new());
    for row in MESSAGES.lines() {
        engine = row.strip_prefix("## ").unwrap_or(engine);
        let Some(("", message, causes, "")) = row.split('|').map(str::trim).collect_tuple() else {
            continue;
        };
        let is_sought = |wording: &str| {
            query.len() > 3 && (plain(wording).contains(&query) || query.contains(&plain(wording)))
        };
        if message != "Message" && !message.starts_with('-') && message.split("; ").any(is_sought) {
            let rules: String = causes.split('`').filter_map(rules::named).map(line).collect();
            let causes = if rules.is_empty() { format!("  {causes}\n") } else { rules };
            answers.push(format!("{engine}: {message}\n{causes}\n"));
        }
    }
    (!answers.is_empty()).then(|| {
        answers.concat()
            + "Run `sitemaplint check` to find the place, or `sitemaplint explain RULE` for more.\n"
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_of_messages_name_real_rules() {
        let causes = MESSAGES.lines().filter_map(|row| row.split('|').nth(2));
        let names = causes.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect_vec();
        assert!(names.len() > 50);
        assert_eq!(
            names.into_iter().filter(|name| rules::named(name).is_none()).collect_vec(),
            [""; 0]
        );
    }
}
