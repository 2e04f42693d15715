//! What the config and the flags say about rules.

use std::collections::BTreeMap;

use super::PathGlobs;
use crate::diagnostic::Severity;
use crate::rules::Rule;
use crate::value::url::Address;

/// Severities by rule name. `None` is off.
pub type Levels = BTreeMap<&'static str, Option<Severity>>;

#[derive(Clone)]
pub struct Selection {
    pub min_severity: Severity,
    pub levels: Levels,
    /// What each name in `--select` and `--ignore` stands for: a rule, or a group's rules.
    pub selected: Vec<&'static [Rule]>,
    pub ignored: Vec<&'static [Rule]>,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            min_severity: Severity::Warning,
            levels: Levels::new(),
            selected: Vec::new(),
            ignored: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub struct Override {
    /// The indexes of this override's URL patterns in `Settings::overridden_urls`.
    pub urls: Option<std::ops::Range<usize>>,
    pub files: Option<PathGlobs>,
    pub levels: Levels,
    pub base_url: Option<Address>,
}

impl Override {
    pub fn covers_file(&self, path: &str) -> bool {
        self.files.as_ref().is_none_or(|files| files.matches(path))
    }
}
