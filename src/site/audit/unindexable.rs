//! Whether nearly none of the listed pages can be indexed, whatever the mix of reasons.

use crate::Settings;
use crate::model::FileFormat;
use crate::pages::{Exclusion, PageId, Survey, Unindexable, Verdict};
use crate::rules;
use crate::site::surveyed::Surveyed;

const FEWEST_PAGES: usize = 10;

/// A page does not count when the user has turned off the rule for its fault, as for a staging
/// server that is `noindex` on purpose.
pub fn nearly_all(
    surveyed: &Surveyed,
    survey: &Survey,
    settings: &Settings,
) -> Option<Unindexable> {
    let mut found = Unindexable::default();
    // A list from another tool often holds just the pages that are not indexed.
    for chosen in surveyed.chosen.iter().filter(|chosen| {
        chosen.file.digest.format != FileFormat::List && !chosen.is_leftover(survey)
    }) {
        let settings = settings.for_file(chosen.file.context.path());
        for &(key, entry) in &chosen.entries {
            found.listed += 1;
            let Some(page) = survey.pages.id(key) else { continue };
            let Some(rule) = rule_for(page, survey).and_then(rules::named) else { continue };
            if !settings.is_turned_off(rule, entry.url(&surveyed.analysis.urls)) {
                found.rules.insert(page, rule.name);
                *found.counts.entry(rule.name).or_default() += 1;
            }
        }
    }
    (found.listed >= FEWEST_PAGES && found.rules.len() * 10 >= found.listed * 9).then_some(found)
}

fn rule_for(page: PageId, survey: &Survey) -> Option<&'static str> {
    let canonicals = survey.pages[page].record.as_ref()?.directives().canonicals.len();
    Some(match survey.verdict(page) {
        Verdict::Indexable | Verdict::Unknown(_) => return None,
        Verdict::Redirect => "redirected-page",
        Verdict::Missing(_) => "missing-page",
        Verdict::Failing(_) => "failing-page",
        Verdict::Excluded(Exclusion::Soft404) => "soft-404",
        Verdict::Excluded(Exclusion::Blocked) => "blocked-url",
        Verdict::Excluded(Exclusion::Noindex) => "noindex-page",
        Verdict::Excluded(Exclusion::NonCanonical) if canonicals > 1 => "conflicting-canonicals",
        Verdict::Excluded(Exclusion::NonCanonical) => "non-canonical-page",
        Verdict::Excluded(Exclusion::Empty) => "empty-page",
        Verdict::Excluded(Exclusion::Sitemap) => "sitemap-as-page",
    })
}
