//! `sitemaplint explain`

use itertools::Itertools;

use super::Exit;
use super::output::to_stdout;
use crate::Error;
use crate::rules::{self, Rule};

const MESSAGES: &str = include_str!("../../docs/search-engine-messages.md");

const MIN_SIMILARITY: usize = 60;

#[derive(clap::Args)]
pub struct Arguments {
    /// Rules or groups, or a message from Search Console or Yandex, such as "Invalid date"
    #[arg(required = true, value_name = "RULE")]
    words: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let query = arguments.words.join(" ");
    let names = query.split([' ', ',']).filter(|name| !name.is_empty());
    let text = match names.map(by_name).collect::<Result<Vec<_>, _>>() {
        Ok(texts) if texts.is_empty() => by_name(&query).map_err(Error::new)?,
        // "news page" is a message, though each word is the name of a group.
        Ok(texts) if texts.len() == 1 || query.contains(['-', ',']) => texts.join("\n"),
        Ok(texts) => by_message(&query).unwrap_or_else(|| texts.join("\n")),
        Err(advice) => by_message(&query).ok_or_else(|| Error::new(advice))?,
    };
    to_stdout(|out| out.write_all(text.as_bytes())).map(|()| Exit::Passed)
}

fn by_name(name: &str) -> Result<String, String> {
    Ok(match rules::select(name)? {
        [rule] => page(rule),
        group => group.iter().map(line).collect(),
    })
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

/// A row of a table in `MESSAGES`.
struct Row {
    engine: &'static str,
    message: &'static str,
    causes: &'static str,
}

fn rows() -> impl Iterator<Item = Row> {
    let mut engine = "";
    MESSAGES.lines().filter_map(move |row| {
        engine = row.strip_prefix("## ").unwrap_or(engine);
        let ("", message, causes, "") = row.split('|').map(str::trim).collect_tuple()? else {
            return None;
        };
        (message != "Message" && !message.starts_with('-')).then_some(Row {
            engine,
            message,
            causes,
        })
    })
}

/// The words that tell messages apart, in lower case.
fn words(text: &str) -> Vec<String> {
    const FILLERS: &str =
        "a an the is are be to of by in as it my your has have and or s t appears submitted";
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !FILLERS.split(' ').contains(word))
        .map(|word| word.trim_end_matches('s').into())
        .unique()
        .collect()
}

/// A score from 0 to 100 for the words that both share, allowing for typos and word endings.
fn similarity(query: &[String], wording: &[String]) -> usize {
    let is_same = |one: &str, other: &str| {
        one == other || (one.len().min(other.len()) > 4 && strsim::jaro_winkler(one, other) > 0.92)
    };
    let shared =
        query.iter().filter(|word| wording.iter().any(|other| is_same(word, other))).count();
    let dice = 200 * shared / (query.len() + wording.len()).max(1);
    let one_contains_the_other =
        shared > 0 && (shared == query.len() || (shared >= wording.len() && shared > 1));
    if one_contains_the_other { dice.max(MIN_SIMILARITY) } else { dice }
}

/// The rows that are most like the query.
fn by_message(query: &str) -> Option<String> {
    // If every word has a hyphen, the user meant names of rules and not a message.
    if query.split(' ').all(|word| word.contains('-')) {
        return None;
    }
    let query_words = words(query);
    let scored = rows().map(|row| {
        (
            row.message.split("; ").map(|wording| similarity(&query_words, &words(wording))).max(),
            row,
        )
    });
    let describe = |(_, row): (_, Row)| {
        let rules: String = row.causes.split('`').filter_map(rules::named).map(line).collect();
        let remark = if rules.is_empty() {
            Some(row.causes)
        } else {
            row.causes.split_once(". ").map(|(_, remark)| remark)
        };
        format!(
            "{}: {}\n{rules}{}\n",
            row.engine,
            row.message.replace('*', ""),
            remark.map(|remark| format!("  {remark}\n")).unwrap_or_default()
        )
    };
    let matches: String = scored
        .filter(|(score, _)| *score >= Some(MIN_SIMILARITY))
        .max_set_by_key(|(score, _)| *score)
        .into_iter()
        .map(describe)
        .collect();
    (!matches.is_empty()).then(|| {
        matches
            + "Run `sitemaplint check --pages` to find the place, or `sitemaplint explain RULE` \
               for more.\n"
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
