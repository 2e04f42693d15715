//! Repairs a sitemap in memory, and finds the errors that remain in its entries.

use super::tally::Counts;

use crate::diagnostic::{Safety, Severity};
use crate::model::{Context, File};
use crate::parse::Parsed;
use crate::source::Span;
use crate::{Settings, lint, rules};

/// These rules can be ignored, since rewriting each URL with the site's address fixes what they
/// find.
const MENDED_BY_REWRITING: [&str; 4] =
    ["relative-url", "foreign-origin", "local-host", "mixed-hosts"];

pub const NOT_A_PAGE: &str = "not-a-page";

pub struct Repairer {
    all: Settings,
    /// The rules whose unsafe fixes are applied too. A value with an error would be left out, so a
    /// likely repair is better than none.
    errors_in_values: Settings,
    errors: Settings,
}

impl Repairer {
    /// The user's settings are not used, since the result must pass a check with any settings.
    pub fn new() -> Self {
        let named = |names: [&str; 4]| names.into_iter().flat_map(rules::select).collect();
        let mut errors = Settings::default().min_severity(Severity::Error);
        let mut errors_in_values = errors.clone();
        errors.selection.levels.insert(NOT_A_PAGE, Some(Severity::Error));
        errors.selection.ignored = named(MENDED_BY_REWRITING);
        errors_in_values.selection.selected = named(["date", "value", "hreflang", "news"]);
        let mut all = Settings::default();
        // This rule is normally only a hint, but the schema rejects such a date.
        all.selection.levels.insert("date-without-seconds", Some(Severity::Warning));
        Self { all, errors_in_values, errors }
    }

    pub fn repair(&self, mut parsed: Parsed, context: &Context, counts: &mut Counts) -> Parsed {
        // A served file is never fixed in place, but this is a copy.
        let context = Context { is_served: false, ..context.clone() };
        for (settings, safety) in
            [(&self.all, Safety::Safe), (&self.errors_in_values, Safety::Unsafe)]
        {
            if let Ok(Some(fixed)) =
                lint::fix(&File::new(parsed.document(), &context), None, settings, safety)
            {
                fixed
                    .counts
                    .iter()
                    .for_each(|(rule, fixes)| *counts.entry(rule).or_default() += fixes);
                parsed = Parsed::sitemap(fixed.contents);
            }
        }
        parsed
    }

    /// The span and rule name of each error in the file, in order.
    pub fn errors(&self, file: &File) -> Vec<(Span, &'static str)> {
        let found = lint::check(file, &self.errors, |_| true);
        found.map(|found| (found.finding.span, found.finding.rule.name)).collect()
    }
}
