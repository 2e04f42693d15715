//! What becomes of each old URL that a new release no longer lists.

use serde::Serialize;

use super::{Comparison, Release};
use crate::Error;
use crate::model::Observation;
use crate::site::{self, Input, Job, OldUrlSurvey};
use crate::value::url::{Address, section};

/// The first that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    NotChecked,
    Loop,
    ToDeadPage,
    Gone,
    Unlisted,
    ToHomePage,
    ToUnlistedPage,
    Temporary,
    Chain,
    Redirected,
}

/// The new release's answers.
pub struct Redirects {
    answers: OldUrlSurvey,
}

pub struct OldUrl<'a> {
    pub url: &'a str,
    pub section: &'a str,
    pub outcome: Outcome,
    pub seen: Option<Observation<'a>>,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotChecked => "not-checked",
            Self::Loop => "loop",
            Self::ToDeadPage => "to-dead-page",
            Self::Gone => "gone",
            Self::Unlisted => "unlisted",
            Self::ToHomePage => "to-home-page",
            Self::ToUnlistedPage => "to-unlisted-page",
            Self::Temporary => "temporary",
            Self::Chain => "chain",
            Self::Redirected => "redirected",
        }
    }

    fn of(url: &Address, seen: &Observation, new: &Release, site: &Address) -> Self {
        match (seen.last().error(), seen.target()) {
            (Some(error), _) if error.is_inconclusive() => Self::NotChecked,
            _ if seen.is_loop => Self::Loop,
            (Some(_), Some(_)) => Self::ToDeadPage,
            (Some(_), None) => Self::Gone,
            (None, None) => Self::Unlisted,
            (_, Some(target)) if target.is_home_of(Some(site)) && !url.is_home_of(Some(site)) => {
                Self::ToHomePage
            }
            (_, Some(target))
                if !target.static_keys().iter().any(|key| new.by_key.contains_key(key)) =>
            {
                Self::ToUnlistedPage
            }
            _ if seen.hops().any(|hop| hop.is_permanent == Some(false)) => Self::Temporary,
            _ if seen.hops().count() > 1 => Self::Chain,
            _ if seen.hops().any(|hop| hop.is_permanent.is_none()) => Self::NotChecked,
            _ => Self::Redirected,
        }
    }
}

impl Redirects {
    pub fn ask(
        site: &Input,
        job: &Job,
        comparison: &Comparison,
        new: &Release,
    ) -> Result<Self, Error> {
        let listed: Vec<_> =
            new.pages.iter().filter_map(|page| page.url().parse().ok()).take(50).collect();
        let old = comparison.removed.iter().filter_map(|page| page.url().parse().ok()).collect();
        Ok(Self { answers: site::survey_old_urls(site, job, &listed, old)? })
    }

    pub fn notes(&self) -> &[String] {
        &self.answers.notes
    }

    /// In the old release's order.
    pub fn old_urls<'a>(&'a self, comparison: &'a Comparison, new: &Release) -> Vec<OldUrl<'a>> {
        let site = &self.answers.address;
        let old_url = |url: &'a str| {
            let asked = url
                .parse::<Address>()
                .ok()
                .and_then(|url| Some((self.answers.survey.observation(url.key())?, url)));
            let outcome = asked
                .as_ref()
                .map_or(Outcome::NotChecked, |(seen, url)| Outcome::of(url, seen, new, site));
            OldUrl {
                url,
                section: section(url, site.path()),
                outcome,
                seen: asked.map(|(seen, _)| seen),
            }
        };
        comparison.removed.iter().map(|page| old_url(page.url())).collect()
    }
}

impl OldUrl<'_> {
    /// Why the way ends where it does, when that is on no page.
    pub fn reason(&self) -> Option<&str> {
        match &self.seen {
            None => Some("it is not a URL that can be requested"),
            Some(seen) if self.outcome == Outcome::NotChecked && seen.last().error().is_none() => {
                Some(
                    "a rule with no status is permanent on Netlify and temporary on Cloudflare \
                     Pages; pass `--hosting`",
                )
            }
            Some(seen) => seen.last().error().map(|error| &*error.cause),
        }
    }
}

impl Serialize for OldUrl<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            url: &'a str,
            outcome: &'a str,
            hops: Vec<Hop<'a>>,
            reason: Option<&'a str>,
        }
        #[derive(Serialize)]
        struct Hop<'a> {
            status: u16,
            location: &'a str,
        }
        let hops = self
            .seen
            .iter()
            .flat_map(Observation::hops)
            .map(|hop| Hop { status: hop.status, location: hop.location.as_str() })
            .collect();
        Row { url: self.url, outcome: self.outcome.name(), hops, reason: self.reason() }
            .serialize(serializer)
    }
}
