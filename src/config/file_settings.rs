//! Which rules run on a file, and how severe each finding is.

use super::Settings;
use super::levels::{Override, Selection};
use crate::diagnostic::Severity;
use crate::model::Engine;
use crate::rules::{self, Rule};

/// The settings as they apply to one file.
pub struct FileSettings<'a> {
    settings: &'a Settings,
    /// For each rule, the overrides that name it, with its level there.
    by_rule: foldhash::HashMap<&'static str, Vec<(&'a Override, Option<Severity>)>>,
}

impl Settings {
    pub(crate) fn for_file(&self, path: &str) -> FileSettings<'_> {
        FileSettings::new(self, self.overrides.iter().filter(|entry| entry.covers_file(path)))
    }

    /// The chosen engine that raises this rule's severity.
    pub(crate) fn stricter(&self, rule: &Rule) -> Option<(Engine, Severity)> {
        rule.stricter.filter(|(engine, _)| self.policy.engines.contains(engine))
    }

    /// Whether the rule runs on any file at all.
    pub(crate) fn ever_runs(&self, rule: &Rule) -> bool {
        FileSettings::new(
            self,
            self.overrides.iter().filter(|entry| {
                [Some(rule.name), rule.milder_rule]
                    .iter()
                    .flatten()
                    .any(|name| entry.levels.contains_key(name))
            }),
        )
        .runs(rule)
    }
}

impl<'a> FileSettings<'a> {
    fn new(settings: &'a Settings, overrides: impl Iterator<Item = &'a Override>) -> Self {
        let mut by_rule: foldhash::HashMap<_, Vec<_>> = Default::default();
        for entry in overrides {
            entry
                .levels
                .iter()
                .for_each(|(&rule, &level)| by_rule.entry(rule).or_default().push((entry, level)));
        }
        Self { settings, by_rule }
    }

    /// Whether any finding of the rule could be reported.
    pub fn runs(&self, rule: &Rule) -> bool {
        let selected = &self.settings.selection.selected;
        let is_engine_chosen =
            rule.engines.is_empty() || rule.engines.iter().any(|&engine| self.has_engine(engine));
        let overridden =
            self.by_rule.get(rule.name).into_iter().flatten().filter_map(|(_, level)| *level);
        let is_chosen = selected.is_empty() || narrowest(selected, rule).is_some();
        let is_off_with_milder = self.milder_of(rule).is_some_and(|milder_rule| {
            self.is_ignored(milder_rule)
                || (self.level(milder_rule).is_none()
                    && !self.by_rule.contains_key(milder_rule.name))
        });
        is_chosen
            && !self.is_ignored(rule)
            && !is_off_with_milder
            && is_engine_chosen
            && overridden.chain(self.level(rule)).any(|level| level >= self.min_severity(rule))
    }

    /// The severity of a finding about this URL, or `None` when it is not reported.
    pub fn severity(&self, rule: &Rule, url: Option<&str>) -> Option<Severity> {
        if let Some(milder_rule) = self.milder_of(rule) {
            self.level_for(milder_rule, url)?;
        }
        self.level_for(rule, url).filter(|&level| level >= self.min_severity(rule))
    }

    pub fn shows_hints_of(&self, rule: &Rule) -> bool {
        self.min_severity(rule) == Severity::Hint
    }

    /// Whether the user has turned the rule off for this URL. Merely leaving it out of `--select`
    /// does not count.
    pub fn is_turned_off(&self, rule: &Rule, url: &str) -> bool {
        self.is_ignored(rule) || self.level_for(rule, Some(url)).is_none()
    }

    /// The milder form of `rule`. Turning the milder form off also turns `rule` off, unless
    /// `--select` names `rule`.
    fn milder_of(&self, rule: &Rule) -> Option<&'static Rule> {
        let milder_rule = rules::named(rule.milder_rule?)?;
        if self.is_selected_by_name(rule) { None } else { Some(milder_rule) }
    }

    /// The narrower name wins, so that a rule can be selected out of an ignored group.
    fn is_ignored(&self, rule: &Rule) -> bool {
        let Selection { selected, ignored, .. } = &self.settings.selection;
        match (narrowest(selected, rule), narrowest(ignored, rule)) {
            (Some(selected), Some(ignored)) => ignored <= selected,
            (_, ignored) => ignored.is_some(),
        }
    }

    fn level_for(&self, rule: &Rule, url: Option<&str>) -> Option<Severity> {
        let matches = std::cell::LazyCell::new(|| {
            url.map(|url| self.settings.overridden_urls.matches(url)).unwrap_or_default()
        });
        let covers = |entry: &Override| {
            entry
                .urls
                .as_ref()
                .is_none_or(|indexes| matches.iter().any(|pattern| indexes.contains(pattern)))
        };
        let overridden = self
            .by_rule
            .get(rule.name)
            .and_then(|overrides| overrides.iter().rfind(|(entry, _)| covers(entry)))
            .map(|(_, level)| level);
        overridden.copied().unwrap_or_else(|| self.level(rule))
    }

    /// Hints are hidden by default, except those of a rule that `--select` names.
    fn min_severity(&self, rule: &Rule) -> Severity {
        match self.settings.selection.min_severity {
            Severity::Warning if self.is_selected_by_name(rule) => Severity::Hint,
            least => least,
        }
    }

    fn is_selected_by_name(&self, rule: &Rule) -> bool {
        narrowest(&self.settings.selection.selected, rule) == Some(1)
    }

    fn level(&self, rule: &Rule) -> Option<Severity> {
        let selection = &self.settings.selection;
        let default = self.settings.stricter(rule).map_or(rule.severity, |(_, severity)| severity);
        match selection.levels.get(rule.name) {
            // Flags win, so selecting a rule by its name turns it back on.
            Some(None) if self.is_selected_by_name(rule) => Some(default),
            Some(&level) => level,
            None => Some(default),
        }
    }

    fn has_engine(&self, engine: Engine) -> bool {
        self.settings.policy.engines.contains(&engine)
    }
}

/// The size of the smallest of these sets that holds the rule.
fn narrowest(sets: &[&[Rule]], rule: &Rule) -> Option<usize> {
    sets.iter()
        .filter(|set| set.iter().any(|member| member.name == rule.name))
        .map(|set| set.len())
        .min()
}
