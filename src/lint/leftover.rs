//! A sitemap that an earlier build left behind is one fault, whatever is wrong within it.

use super::Selected;
use crate::model::{Fact, FactKind, File, Node};
use crate::pages::Audit;
use crate::source::{Span, count};

/// Whether most of the file's URLs are dead, on another site, or listed by another file. It is
/// meant for a file that no index or robots.txt names.
pub fn is_leftover(file: &File, facts: &[Fact], audit: Option<&Audit>) -> bool {
    let site = file.context.address.as_ref().map(|address| &address.origin).or(file.home);
    // A URL that only lacks `www.`, or whose page was found, needs mending and not deleting.
    let is_elsewhere = |loc: Node| {
        loc.origin()
            .zip(site)
            .is_some_and(|(origin, site)| !origin.is(site) && !origin.is_alias_of(site))
    };
    let is_dead = |loc: Node| {
        let seen = audit.and_then(|audit| Some((audit, audit.of(loc, file)?.page)));
        seen.is_some_and(|(audit, page)| {
            audit.survey.verdict(page).why_dead().is_some() && audit.meant_by_edit(page).is_none()
        })
    };
    let stale = file.document.locs().filter(|&loc| is_elsewhere(loc) || is_dead(loc)).count();
    stale * 2 > file.document.entry_count()
        || facts.iter().any(|fact| matches!(fact.kind, FactKind::CopyOf(_)))
}

/// Merges a leftover file's findings into one. That keeps the rule and severity of the most severe,
/// so that an error still fails the run, and ignores and baselines still apply.
pub fn fold<'a>(
    file: &File,
    mut findings: impl Iterator<Item = Selected<'a>>,
) -> Option<Selected<'a>> {
    let mut most_severe = findings.next()?;
    let mut total = 1;
    for found in findings {
        total += 1;
        if found.severity > most_severe.severity {
            most_severe = found;
        }
    }
    if total > 1 {
        let finding = &mut *most_severe.finding;
        finding.message = format!(
            "nothing names this sitemap of {}, and most of what it lists is dead, on another site or in another sitemap; for one, {}", count(file.document.entry_count(), "URL"), finding.message )
        .into();
        finding.help = "delete it: it is probably left from an earlier build; if it is in use, name it in robots.txt, and each of its faults will be reported".into();
        finding.span = Span::FILE;
        finding.fix = None;
        finding.related = None;
        finding.elsewhere = None;
        finding.label("left over").group_by(file.context.path());
    }
    Some(most_severe)
}
