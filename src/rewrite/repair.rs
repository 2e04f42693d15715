//! Repairs a sitemap in memory, and finds the errors that remain in its entries.

use super::tally::Counts;

use crate::diagnostic::{Safety, Severity};
use crate::model::{Context, File};
use crate::parse::Parsed;
use crate::source::Span;
use crate::{Settings, lint, rules};

/// Each URL is written as the site has it, which mends all that these rules find.
const MENDED_BY_REWRITING: [&str; 4] =
    ["relative-url", "foreign-origin", "local-host", "mixed-hosts"];

pub const NOT_A_PAGE: &str = "not-a-page";

pub struct Repairer {
    all: Settings,
    /// A value with an error would be left out, so there a likely repair is better than none.
    errors_in_values: Settings,
    errors: Settings,
}

impl Repairer {
    /// No rule is turned off, since the result must pass whoever checks it.
    pub fn new() -> Self {
        let named = |names: [&str; 4]| names.into_iter().flat_map(rules::select).collect();
        let mut errors = Settings::default().min_severity(Severity::Error);
        let mut errors_in_values = errors.clone();
        errors.selection.levels.insert(NOT_A_PAGE, Some(Severity::Error));
        errors.selection.ignored = named(MENDED_BY_REWRITING);
        errors_in_values.selection.selected = named(["date", "value", "hreflang", "news"]);
        let mut all = Settings::default();
        // Only a hint, but the schema rejects it.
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

    /// Each with the name of its rule, in order.
    pub fn errors(&self, file: &File) -> Vec<(Span, &'static str)> {
        let found = lint::check(file, &self.errors, |_| true);
        found.map(|found| (found.finding.span, found.finding.rule.name)).collect()
    }
}
