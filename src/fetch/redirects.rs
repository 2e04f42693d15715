//! What a status means, and following redirects to a file.

use super::mount::Mount;
use super::place::{Need, Response};
use crate::model::Redirect;
use crate::model::{FetchError, FetchErrorKind};
use crate::pages::{Hop, MOST_HOPS, RedirectKind};
use crate::parse;
use crate::value::url::Address;

/// Gives `None` for a success, the hop for a redirect, and an error for any other response. `url`
/// is the place's own URL, not the public one.
pub fn interpret(
    mount: &Mount,
    url: &Address,
    response: &Response,
) -> Result<Option<Hop>, FetchError> {
    let status = response.status;
    let reason = &response.reason;
    let (kind, cause) = match (status, response.header("location")) {
        _ if response.is_challenge() => (
            FetchErrorKind::BotBlocked,
            format!(
                "{reason} with a bot challenge; exempt the checker in the firewall, by a \
                 `--header` or by its `--user-agent`"
            ),
        ),
        (206, _) => {
            (FetchErrorKind::Unknown, format!("{reason}, although the whole was asked for"))
        }
        (200..300, _) => return Ok(None),
        (300..400, Some(location)) => match url.join(location) {
            // A staging server redirects to the public URL of the same page. We would map that URL
            // back to the staging server, and wrongly report a loop.
            Some(target)
                if target != *url && mount.locate(&target).is_ok_and(|located| located == *url) =>
            {
                (
                    FetchErrorKind::Unknown,
                    format!(
                        "the server sends it to the public address; pass `--header 'Host: {}'`, \
                         or whatever makes it answer as the site",
                        target.origin.authority()
                    ),
                )
            }
            Some(target) => return Ok(Some(hop(mount, response, RedirectKind::Status, &target))),
            None => (FetchErrorKind::Broken, "it redirects to something that is no URL".into()),
        },
        (400..500, _) if parse::starts_like_sitemap(&response.body) => {
            (FetchErrorKind::Mislabelled, format!("{reason}, although the body is a sitemap"))
        }
        (400 | 404 | 410 | 414 | 451, _) => (FetchErrorKind::Missing, reason.clone()),
        (401, _) => (
            FetchErrorKind::Refused,
            format!(
                "{reason}; pass `--user NAME:PASSWORD`, or a `--header` that lets the checker in"
            ),
        ),
        (403, _) => (
            FetchErrorKind::Refused,
            format!(
                "{reason}, as a firewall or a bot challenge does; pass a `--user-agent` or a \
                 `--header` that lets the checker in"
            ),
        ),
        (429, _) => (
            FetchErrorKind::BotBlocked,
            format!("{reason}; lower `--max-concurrency`, or pass `--sample`"),
        ),
        (400..500, _) => (FetchErrorKind::Refused, reason.clone()),
        _ => (FetchErrorKind::Broken, reason.clone()),
    };
    Err(FetchError { status: Some(status), long_pause: response.long_pause, ..kind.because(cause) })
}

pub fn hop(mount: &Mount, response: &Response, kind: RedirectKind, target: &Address) -> Hop {
    Hop {
        status: response.status,
        kind,
        is_permanent: (!response.is_status_doubtful)
            .then_some(matches!(response.status, 301 | 308)),
        location: mount.publish(target).unwrap_or_else(|| target.clone()),
        sets_cookie: response.header("set-cookie").is_some(),
        rule: response.rule.clone(),
    }
}

/// The URLs that a request has been redirected through, as the place spells them.
pub struct RedirectChain {
    earlier: Vec<Address>,
    end: Address,
    sets_cookie: bool,
}

impl RedirectChain {
    pub fn new(url: &Address) -> Self {
        Self { earlier: Vec::new(), end: url.clone(), sets_cookie: false }
    }

    pub fn end(&self) -> &Address {
        &self.end
    }

    /// Fails when a crawler would give up.
    pub fn follow(&mut self, mount: &Mount, hop: &Hop) -> Result<(), FetchError> {
        self.earlier.push(std::mem::replace(&mut self.end, mount.locate(&hop.location)?));
        self.sets_cookie |= hop.sets_cookie;
        let how = if self.earlier.contains(&self.end) {
            "in a loop"
        } else if self.earlier.len() > MOST_HOPS {
            "more than ten times"
        } else {
            return Ok(());
        };
        let why =
            if self.sets_cookie { ", and sets a cookie that no crawler sends back" } else { "" };
        let cause = format!("it redirects {how}{why}");
        Err(FetchError { status: Some(hop.status), ..FetchErrorKind::Loop.because(cause) })
    }

    /// Adds to the error the URL that the redirects had reached.
    pub fn blame(&self, error: FetchError) -> FetchError {
        let Some(start) = self.earlier.first() else { return error };
        let [requested, reached] =
            [start, &self.end].map(|url| super::names::split(url.path().trim_end_matches('/')).1);
        let redirect = if requested == reached { Redirect::KeepsTheName } else { Redirect::Other };
        let joint = if error.status.is_some() { ", where" } else { ":" };
        let cause = format!("it redirects to {}{joint} {}", self.end, error.cause);
        FetchError { cause, redirect: Some(redirect), ..error }
    }
}

/// Follows the redirects that start with this response, and gives the final, successful response.
pub fn follow_redirects(
    mount: &Mount,
    url: &Address,
    mut response: Response,
    need: Need,
) -> Result<Response, FetchError> {
    let mut chain = RedirectChain::new(url);
    while let Some(hop) = interpret(mount, chain.end(), &response)? {
        chain.follow(mount, &hop)?;
        response = mount.place.get(chain.end(), need).map_err(|error| chain.blame(error))?;
    }
    Ok(response)
}
