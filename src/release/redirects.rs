//! What becomes of each old URL in a new release.

use serde::Serialize;

use super::compare::OldRow;
use super::{Comparison, Release};
use crate::Error;
use crate::pages::Verdict;
use crate::pages::{Observation, Row, path_and_query_of};
use crate::site::{self, Input, Job, OldUrlSurvey};
use crate::source::count;
use crate::survey::Surveyors;
use crate::value::url::{Address, key_as_listed, normalize, page_of, pairing, section};

/// In the order that a report shows them, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    WrongTarget,
    Loop,
    ToDeadPage,
    Gone,
    ToUnindexablePage,
    ToHomePage,
    NotChecked,
    ToUnlistedPage,
    Unlisted,
    Temporary,
    Chain,
    Retired,
    Redirected,
}

/// The new release's responses to the old URLs.
pub struct Redirects {
    responses: OldUrlSurvey,
}

pub struct OldUrl<'a> {
    pub url: &'a str,
    pub section: &'a str,
    pub outcome: Outcome,
    pub seen: Option<Observation<'a>>,
    /// The verdict on the page where its redirects end.
    end: Verdict<'a>,
    /// Whether the new release lists it too.
    pub is_listed: bool,
    /// The target that a redirect map gives for this URL.
    pub expected: Option<&'a str>,
    /// For a dead URL, the new one that it most likely became.
    pub suggestion: Option<&'a str>,
}

impl Outcome {
    pub fn ends_on_a_page(self) -> bool {
        !matches!(
            self,
            Self::NotChecked | Self::Loop | Self::ToDeadPage | Self::Retired | Self::Gone
        )
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a visitor is known not to get the page.
    pub fn loses_the_page(self) -> bool {
        self <= Self::ToHomePage
    }

    /// Whether there is nothing to fix.
    pub fn needs_no_fix(self) -> bool {
        matches!(self, Self::Redirected | Self::Retired)
    }

    fn of(
        url: &Address,
        expected: Option<&str>,
        seen: &Observation,
        end: Verdict,
        new: &Release,
        site: &Address,
    ) -> Self {
        let is_retired = expected.is_some_and(Row::is_retirement)
            && matches!(seen.first_record().status, Some(404 | 410 | 451));
        match (end.why_dead(), seen.target()) {
            _ if matches!(end, Verdict::Unknown(_)) => Self::NotChecked,
            _ if seen.is_loop => Self::Loop,
            (Some(_), Some(_)) => Self::ToDeadPage,
            (Some(_), None) if is_retired => Self::Retired,
            (Some(_), None) => Self::Gone,
            _ if expected.is_some_and(|expected| !reaches(url, seen, expected)) => {
                Self::WrongTarget
            }
            (None, None) => Self::Unlisted,
            _ if matches!(end, Verdict::Excluded(_)) => Self::ToUnindexablePage,
            (_, Some(target))
                if expected.is_none()
                    && target.is_home_of(Some(site))
                    && !url.is_home_of(Some(site)) =>
            {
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

/// Whether the URL's redirects come to the expected page. A host may pass the old query on.
fn reaches(url: &Address, seen: &Observation, expected: &str) -> bool {
    if Row::is_retirement(expected) {
        return false;
    }
    let Some(expected) = url.join(expected) else {
        return false;
    };
    let is_expected = |own: &Address| {
        let is_query_passed_on =
            !expected.has_query() && own.query() == url.query() && seen.target().is_some();
        own.origin.is(&expected.origin)
            && normalize(page_of(own.path())) == normalize(page_of(expected.path()))
            && (own.query() == expected.query() || is_query_passed_on)
    };
    match seen.target() {
        Some(_) => seen.hops().any(|hop| is_expected(&hop.location)),
        None => is_expected(url),
    }
}

impl Redirects {
    pub fn request(
        site: &Input,
        job: &Job,
        comparison: &Comparison,
        new: &Release,
        surveyors: &mut Surveyors,
    ) -> Result<Self, Error> {
        let listed: Vec<_> =
            new.pages.iter().filter_map(|page| page.url().parse().ok()).take(50).collect();
        let old =
            comparison.to_request.iter().flatten().filter_map(|row| row.url.parse().ok()).collect();
        Ok(Self { responses: site::survey_old_urls(site, job, &listed, old, surveyors)? })
    }

    pub fn address(&self) -> &Address {
        &self.responses.address
    }

    pub fn notes(&self, comparison: &Comparison) -> Vec<String> {
        let is_unknown = |row: &&OldRow| {
            let seen = row
                .url
                .parse()
                .ok()
                .and_then(|url: Address| self.responses.survey.observation(url.key()));
            seen.is_none_or(|seen| seen.last().error().is_some_and(|error| error.is_inconclusive()))
        };
        let listed = comparison
            .to_request
            .iter()
            .flatten()
            .filter(|row| row.is_listed && row.expected.is_none());
        let mut notes = self.responses.notes.clone();
        if let unknown @ 1.. = listed.filter(is_unknown).count() {
            notes.push(format!(
                "Not checked: {} that both releases list; `check --pages` says why",
                count(unknown, "URL")
            ));
        }
        notes
    }

    /// The old URLs, in the old release's order. A URL that both releases list is left out if it
    /// still serves a page, or if it could not be checked and has no expected target.
    pub fn old_urls<'a>(&'a self, comparison: &'a Comparison, new: &'a Release) -> Vec<OldUrl<'a>> {
        let site = &self.responses.address;
        let old_url = |row: &'a OldRow| {
            let address = row.url.parse::<Address>().ok();
            let expected = row.expected.as_deref();
            let seen =
                address.as_ref().and_then(|url| self.responses.survey.observation(url.key()));
            let end = match &seen {
                Some(seen) => self.responses.survey.verdict(seen.end),
                None => Verdict::Unknown("it is not a URL that can be requested"),
            };
            let outcome = match address.as_ref().zip(seen.as_ref()) {
                Some((url, seen)) => Outcome::of(url, expected, seen, end, new, site),
                None => Outcome::NotChecked,
            };
            let url = &*row.url;
            let is_listed = row.is_listed;
            OldUrl {
                url,
                section: section(url, site.path()),
                outcome,
                seen,
                end,
                is_listed,
                expected,
                suggestion: None,
            }
        };
        let needs_attention = |old: &OldUrl| match old.outcome {
            Outcome::Unlisted => !old.is_listed,
            Outcome::NotChecked => !old.is_listed || old.expected.is_some(),
            _ => true,
        };
        let mut old_urls: Vec<_> =
            comparison.to_request.iter().flatten().map(old_url).filter(needs_attention).collect();
        suggest_successors(&mut old_urls, new);
        old_urls
    }
}

fn suggest_successors<'a>(old_urls: &mut [OldUrl<'a>], new: &'a Release) {
    let is_dead = |old: &&mut OldUrl| {
        matches!(
            old.outcome,
            Outcome::Gone | Outcome::ToDeadPage | Outcome::ToHomePage | Outcome::Loop
        )
    };
    let dead: Vec<_> = old_urls.iter_mut().filter(is_dead).collect();
    let dead_paths: Vec<_> = dead.iter().map(|old| path_and_query_of(old.url)).collect();
    let live_paths: Vec<_> = new.pages.iter().map(|page| path_and_query_of(page.url())).collect();
    for (old, pair) in dead.into_iter().zip(pairing::pair(&dead_paths, &live_paths, &[])) {
        let successor = pair.map(|pair| new.pages[pair.live].url());
        old.suggestion = successor.filter(|url| key_as_listed(url) != key_as_listed(old.url));
    }
}

impl OldUrl<'_> {
    /// Why the URL does not lead to an indexable page.
    pub fn reason(&self) -> Option<&str> {
        match self.end {
            Verdict::Unknown(reason) => Some(reason),
            _ if self.outcome == Outcome::NotChecked => Some(
                "a rule with no status is permanent on Netlify and temporary on Cloudflare \
                     Pages; pass `--hosting`",
            ),
            end if self.outcome == Outcome::ToUnindexablePage => end.reason(),
            end => end.why_dead(),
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
            expected: Option<&'a str>,
            suggestion: Option<&'a str>,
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
        Row {
            url: self.url,
            outcome: self.outcome.name(),
            hops,
            reason: self.reason(),
            expected: self.expected,
            suggestion: self.suggestion,
        }
        .serialize(serializer)
    }
}
