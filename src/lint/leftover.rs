//! A sitemap that an earlier build left behind is one fault, whatever is wrong within it.

use super::Selected;
use crate::model::{Fact, FactKind, File, Node};
use crate::pages::Audit;
use crate::source::{Span, count};

/// Whether most URLs of a file that nothing names are dead, on another site, or listed by another file.
pub fn is_leftover(file: &File, facts: &[Fact], audit: Option<&Audit>) -> bool {
    let site = file.context.address.as_ref().map(|address| &address.origin).or(file.home);
    // A URL that only lacks `www.`, or whose page was found, needs mending and not deleting.
    let is_elsewhere = |loc: Node| {
        loc.origin().zip(site).is_some_and(|(own, site)| !own.is(site) && !own.is_alias_of(site))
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

/// Gives one finding for all of such a file's. It keeps the rule and severity of the gravest, so that
/// an error still fails the run, and ignores and baselines still apply.
pub fn fold<'a>(
    file: &File,
    mut findings: impl Iterator<Item = Selected<'a>>,
) -> Option<Selected<'a>> {
    let mut gravest = findings.next()?;
    let mut total = 1;
    for found in findings {
        total += 1;
        if found.severity > gravest.severity {
            gravest = found;
        }
    }
    if total > 1 {
        let finding = &mut *gravest.finding;
        finding.message = format!(
            "nothing names this sitemap of {}, and most of what it lists is dead, on another site or in another sitemap; for one, {}", count(file.document.entry_count(), "URL"), finding.message )
        .into();
        finding.help = "delete it: it is probably left from an earlier build; if it is in use, name it in robots.txt, and each of its faults will be reported".into();
        finding.span = Span::FILE;
        finding.fix = None;
        finding.related = None;
        finding.elsewhere = None;
        finding.label("left over").like(file.context.path());
    }
    Some(gravest)
}
