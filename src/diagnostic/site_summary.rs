//! The verdict on one of a run's sites.

use serde::Serialize;

use super::Severity;
use crate::Error;

#[derive(Clone, Debug, Default, Serialize)]
pub struct SiteSummary {
    /// As the user wrote it.
    pub input: String,
    /// The name shown for the site: its input, or its own folder if the input holds several sites.
    #[serde(skip)]
    pub name: String,
    pub address: Option<String>,
    pub urls: usize,
    pub pages: usize,
    /// Of the listed pages, how many can be indexed, and how many cannot.
    #[serde(skip)]
    pub indexable: usize,
    #[serde(skip)]
    pub unindexable: usize,
    pub errors: usize,
    pub warnings: usize,
    pub complete: bool,
    /// The first reason why it could not be checked.
    #[serde(skip)]
    pub failure: Option<Error>,
}

impl SiteSummary {
    /// The summary for an input that failed before any site was found in it.
    pub fn of_failure(input: &str, error: &Error) -> Self {
        Self {
            input: input.into(),
            name: input.into(),
            failure: Some(error.clone()),
            ..Self::default()
        }
    }

    pub fn count(&mut self, severity: Severity) {
        self.errors += usize::from(severity == Severity::Error);
        self.warnings += usize::from(severity == Severity::Warning);
    }
}
