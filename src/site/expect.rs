//! Checks `[expect]` against all the URLs that a run read.

use crate::config::Settings;
use crate::diagnostic::{CoverageLog, Gap};
use crate::model::FactKind;
use crate::value::url::UrlKey;
use crate::value::url::key_as_listed;

/// `gaps` are those that loading left, in all the sites.
pub fn unmet(
    listed: impl Iterator<Item = UrlKey>,
    gaps: &[Gap],
    settings: &Settings,
) -> (Vec<FactKind>, CoverageLog) {
    let mut coverage = CoverageLog::default();
    if settings.min_urls == 0 && settings.required_urls.is_empty() {
        return (Vec::new(), coverage);
    }
    let mut known: foldhash::HashSet<_> = listed.collect();
    let listed = known.len();
    let expected = settings.min_urls;
    let unread = gaps.iter().filter(|gap| gap.hides_urls()).count();
    let missing = settings.required_urls.iter().filter(|url| known.insert(key_as_listed(url)));
    let mut facts: Vec<_> =
        missing.map(|url| FactKind::RequiredUrlMissing { url: url.to_string(), unread }).collect();
    facts.extend((listed < expected).then_some(FactKind::TooFewUrls { listed, expected, unread }));
    if !facts.is_empty() && gaps.contains(&Gap::Excluded) {
        coverage.note(
            Gap::Skipped,
            "[expect]",
            "`min-urls` and `require` cannot be judged while a sitemap is excluded",
        );
        facts.clear();
    }
    (facts, coverage)
}
