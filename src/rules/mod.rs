//! The registry. Each group is a folder, and each rule a file in it with a page under `rules/`.

mod date;
mod engine;
mod expect;
mod feed;
mod file;
mod host;
mod hreflang;
mod image;
mod index;
mod news;
mod page;
mod prelude;
mod robots;
mod rule;
mod structure;
mod url;
mod value;
mod video;
mod xml;

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

pub use rule::{About, Check, Evidence, Finding, Findings, NodeCheck, Rule, Seen};

use crate::source::quote;
use crate::value::spelling;

pub static GROUPS: [(&str, &[Rule]); 17] = [
    ("file", file::RULES),
    ("xml", xml::RULES),
    ("structure", structure::RULES),
    ("url", url::RULES),
    ("host", host::RULES),
    ("date", date::RULES),
    ("value", value::RULES),
    ("index", index::RULES),
    ("image", image::RULES),
    ("video", video::RULES),
    ("news", news::RULES),
    ("hreflang", hreflang::RULES),
    ("feed", feed::RULES),
    ("engine", engine::RULES),
    ("robots", robots::RULES),
    ("page", page::RULES),
    ("expect", expect::RULES),
];

/// Every rule, with the name of its group.
pub fn all() -> impl Iterator<Item = (&'static str, &'static Rule)> {
    GROUPS.iter().flat_map(|&(group, rules)| rules.iter().map(move |rule| (group, rule)))
}

/// The names of all rules and groups.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(_, rule)| rule.name).chain(GROUPS.map(|(group, _)| group))
}

pub fn named(name: &str) -> Option<&'static Rule> {
    static BY_NAME: LazyLock<HashMap<&str, &Rule>> =
        LazyLock::new(|| all().map(|(_, rule)| (rule.name, rule)).collect());
    BY_NAME.get(name).copied()
}

/// Whether a finding that is made only at a file's second reading may yield to this rule.
pub fn is_yielded_to_later(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let later = all().filter(|(_, rule)| rule.needs_the_site() || rule.waits_for_the_site());
        later.flat_map(|(_, rule)| rule.yields_to).map(|other| other.name).collect()
    });
    NAMES.contains(name)
}

/// Whether the rule may report more with `--pages` than without.
pub fn needs_pages(rule: &Rule) -> bool {
    page::RULES.iter().any(|own| own.name == rule.name)
        || rule.checks.iter().any(|check| matches!(check, Check::Observed(..)))
}

/// The rules that a rule name or group name selects. The error suggests a valid name.
pub fn select(name: &str) -> Result<&'static [Rule], String> {
    let group = GROUPS.iter().find(|(group, _)| *group == name).map(|&(_, rules)| rules);
    group.or_else(|| named(name).map(std::slice::from_ref)).ok_or_else(|| {
        let names: Vec<_> = names().collect();
        let advice = match spelling::suggest(name, &names) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`sitemaplint rules` lists them".to_owned(),
        };
        format!("no rule or group is named {}; {advice}", quote(name))
    })
}
