//! Which unlisted URLs are not to be requested.

use std::sync::Arc;

use super::actions::looks_like_action;
use super::robots::SiteRobots;
use crate::model::{Fetcher, Robots, SkipPatterns};
use crate::pages::Skip;

#[derive(Clone, Default)]
pub struct LinkPolicy {
    skipped: SkipPatterns,
    /// The robots.txt of the server that gets the requests.
    of_server: Option<Arc<Robots>>,
    is_staging: bool,
    is_signed_in: bool,
}

impl LinkPolicy {
    pub fn new(skipped: SkipPatterns, robots: &SiteRobots, is_signed_in: bool) -> Self {
        let of_server = robots.of_staging.clone().or(robots.published.clone());
        Self { skipped, of_server, is_staging: robots.of_staging.is_some(), is_signed_in }
    }

    /// Only for unlisted URLs: a listed page is always requested.
    pub fn reason_to_skip(&self, path_and_query: &str) -> Option<Skip> {
        if self.skipped.matches(path_and_query) {
            Some(Skip::Pattern)
        } else if self.of_server.as_ref().and_then(|robots| robots.forbids_us(path_and_query))
            == Some(true)
        {
            Some(Skip::Robots)
        } else {
            self.may_act(path_and_query).then_some(Skip::Action)
        }
    }

    pub fn may_act(&self, path_and_query: &str) -> bool {
        self.is_signed_in && looks_like_action(path_and_query)
    }

    /// Whether a staging server keeps crawlers from it, and has no group that lets us in.
    pub fn is_closed_on_staging(&self, path_and_query: &str) -> bool {
        self.of_server.as_ref().filter(|_| self.is_staging).is_some_and(|robots| {
            robots.forbids_us(path_and_query).is_none()
                && robots.blocks(path_and_query, Fetcher::Pages).is_some()
        })
    }
}
