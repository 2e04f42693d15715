//! The patterns of `--skip`, which are written as in a `Disallow` line.

use std::sync::Arc;

use super::wildcards::Wildcards;
use crate::source::quote;
use crate::value::url::normalize;

#[derive(Clone, Default)]
pub struct SkipPatterns(Option<Arc<Wildcards>>);

impl SkipPatterns {
    pub fn validate(pattern: &str) -> Result<String, String> {
        if pattern.starts_with(['/', '*']) {
            return Ok(pattern.to_owned());
        }
        Err(format!(
            "{} starts with neither `/` nor `*`; write it as in a `Disallow` line, such as `/drafts/` or `/*action=`",
            quote(pattern)
        ))
    }

    pub fn new(patterns: &[String]) -> Self {
        let patterns: Vec<_> = patterns.iter().map(|pattern| normalize(pattern)).collect();
        Self(
            (!patterns.is_empty())
                .then(|| Wildcards::new(patterns.iter().map(String::as_str)).into()),
        )
    }

    /// For a normalized path and query.
    pub fn matches(&self, path_and_query: &str) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.first_match(path_and_query).is_some())
    }
}
