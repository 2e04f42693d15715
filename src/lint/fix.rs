//! Applies fixes in rounds until none is left, and refuses a result that is worse than the
//! original.

use crate::source::for_command_or_page;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::resolve::Resolver;
use super::run::{check, explain};
use super::select::Selected;
use crate::config::Settings;
use crate::diagnostic::{Edit, Fix, Safety};
use crate::model::{Document, FaultKind, File};
use crate::pages::Audit;
use crate::parse::{self, Contents};
use crate::source::Span;

/// One fix can uncover or overlap another. A file that needs more rounds than this has fixes that
/// never end.
const MOST_ROUNDS: usize = 20;

pub struct Fixed {
    /// The whole file, unpacked, with its byte order mark.
    pub contents: Contents,
    /// The number of fixes of each rule.
    pub counts: BTreeMap<&'static str, usize>,
}

/// The result of one round of fixes, and what `verify` requires of it.
struct Round {
    fixed: Fixed,
    /// How many URLs the edited file must still have.
    fewest_urls: usize,
    /// How many syntax faults the file had before. The edits must not add to them.
    most_syntax_faults: usize,
}

/// `None` when nothing can be fixed. Fails with the reason that the result would be worse.
pub fn fix(
    file: &File,
    audit: Option<&Audit>,
    settings: &Settings,
    safety: Safety,
) -> Result<Option<Fixed>, &'static str> {
    let next_round = |file: &File| {
        if !file.is_fixable {
            return None;
        }
        Round::of(file, compatible_fixes(file, audit, settings, safety))
    };
    let Some(mut round) = next_round(file) else { return Ok(None) };
    for _ in 0..MOST_ROUNDS {
        let document = parse::sitemap(&round.fixed.contents);
        round.verify(&document)?;
        let Some(mut next) = next_round(&File::new(&document, file.context)) else {
            round.fixed.contents.gzip_layers = file.document.gzip_layers;
            return Ok(Some(round.fixed));
        };
        for (rule, count) in round.fixed.counts {
            *next.fixed.counts.entry(rule).or_default() += count;
        }
        round = next;
    }
    Err("the fixes do not settle")
}

/// Applies edits that are sorted and do not overlap. `None` when there are none. Fails as `fix`
/// does.
pub fn edit(
    file: &File,
    name: &'static str,
    edits: Vec<Edit>,
) -> Result<Option<Fixed>, &'static str> {
    let fix = |edit| (name, Fix { safety: Safety::Unsafe, edits: [edit].into() });
    let Some(mut round) = Round::of(file, edits.into_iter().map(fix).collect()) else {
        return Ok(None);
    };
    if !file.is_fixable {
        return Err(for_command_or_page(
            "it cannot be edited safely; `sitemaplint check` says what is wrong with it",
            "it cannot be edited safely",
        ));
    }
    round.verify(&parse::sitemap(&round.fixed.contents))?;
    round.fixed.contents.gzip_layers = file.document.gzip_layers;
    Ok(Some(round.fixed))
}

impl Round {
    fn verify(&self, edited: &Document) -> Result<(), &'static str> {
        if syntax_faults(edited) > self.most_syntax_faults {
            return Err("the fixes would break its XML");
        }
        if edited.locs().count() < self.fewest_urls {
            return Err("the fixes would lose a URL");
        }
        Ok(())
    }

    fn of(file: &File, fixes: Vec<(&'static str, Fix)>) -> Option<Self> {
        if fixes.is_empty() {
            return None;
        }
        let document = file.document;
        let text = file.text();
        let mut edits: Vec<_> = fixes.iter().flat_map(|(_, fix)| &fix.edits).collect();
        edits.sort_by_key(|edit| edit.span);
        let edits = || edits.iter().copied();
        let mut edited = Edit::apply(edits(), text, Span::at(0, text.len()));
        edited.insert_str(0, document.source.bom);

        let mut removals =
            edits().filter(|edit| edit.text.is_empty()).map(|edit| edit.span).peekable();
        let kept = document.entries().filter(|entry| {
            while removals.next_if(|removal| removal.end() < entry.span().end()).is_some() {}
            entry.loc().is_some()
                && !removals.peek().is_some_and(|removal| removal.contains(entry.span()))
        });
        let fixed = Fixed {
            contents: Contents::unpack(edited.into_bytes()),
            counts: fixes.iter().map(|&(rule, _)| rule).counts().into_iter().collect(),
        };
        Some(Self { fixed, fewest_urls: kept.count(), most_syntax_faults: syntax_faults(document) })
    }
}

/// The fixes that can be applied together, in order. The rest wait for the next round.
fn compatible_fixes(
    file: &File,
    audit: Option<&Audit>,
    settings: &Settings,
    safety: Safety,
) -> Vec<(&'static str, Fix)> {
    let first_reading = check(file, settings, |rule| !rule.waits_for_the_site());
    let findings = first_reading.merge_by(explain(file, &[], audit, settings), Selected::is_before);
    let mut fixes = Vec::new();
    for found in Resolver::default().resolve(0, file, findings) {
        if let Some(fix) = found.finding.fix.filter(|fix| fix.safety <= safety) {
            fixes.push((found.finding.rule.name, fix));
        }
    }
    fixes.sort_by_key(|(_, fix)| (fix.extent().start(), std::cmp::Reverse(fix.extent().end())));
    let mut taken = BTreeSet::new();
    fixes.retain(|(_, fix)| {
        let is_free = |edit: &Edit| {
            taken
                .range(..Span::at(edit.span.end(), 0))
                .next_back()
                .is_none_or(|before: &Span| before.end() <= edit.span.start())
        };
        let fits = fix.edits.iter().all(is_free);
        if fits {
            taken.extend(fix.edits.iter().map(|edit| edit.span));
        }
        fits
    });
    fixes
}

fn syntax_faults(document: &Document) -> usize {
    document.faults.iter().filter(|fault| matches!(fault.kind, FaultKind::Syntax(_))).count()
}
