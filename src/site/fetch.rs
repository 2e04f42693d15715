//! What a status means, and following redirects to a file.

use super::mount::Mount;
use super::place::{Answer, Want};
use crate::model::{FetchError, FetchErrorKind, Hop, MOST_HOPS, RedirectKind};
use crate::parse;
use crate::value::url::Address;

/// Where the answer to the place's `url` redirects, or why it is no success.
pub fn interpret(mount: &Mount, url: &Address, answer: &Answer) -> Result<Option<Hop>, FetchError> {
    let (status, reason) = (answer.status, &answer.reason);
    let (kind, cause) = match (status, answer.header("location")) {
        _ if answer.is_challenge() => (
            FetchErrorKind::Refused,
            format!(
                "{reason} with a bot challenge; exempt the checker in the firewall, by a \
                 `--header` or by its user agent"
            ),
        ),
        (200..300, _) => return Ok(None),
        (300..400, Some(location)) => match url.join(location) {
            // Read from the staging server again, this would look like a loop.
            Some(target)
                if target != *url && mount.locate(&target).is_ok_and(|own| own == *url) =>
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
            Some(target) => return Ok(Some(hop(mount, answer, RedirectKind::Status, &target))),
            None => (FetchErrorKind::Broken, "it redirects to something that is no URL".into()),
        },
        (400..500, _) if parse::starts_like_sitemap(&answer.body) => {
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
                "{reason}, as a firewall or a bot challenge does; pass a `--header` that lets the \
                 checker in"
            ),
        ),
        (429, _) => (
            FetchErrorKind::Refused,
            format!("{reason}; lower `--max-concurrency`, or pass `--sample`"),
        ),
        (400..500, _) => (FetchErrorKind::Refused, reason.clone()),
        _ => (FetchErrorKind::Broken, reason.clone()),
    };
    Err(FetchError { kind, status: Some(status), cause })
}

pub fn hop(mount: &Mount, answer: &Answer, kind: RedirectKind, target: &Address) -> Hop {
    Hop {
        status: answer.status,
        kind,
        is_permanent: (!answer.is_status_doubtful).then_some(matches!(answer.status, 301 | 308)),
        location: mount.publish(target).unwrap_or_else(|| target.clone()),
        sets_cookie: answer.header("set-cookie").is_some(),
        rule: answer.rule.clone(),
    }
}

/// The file at the place's `url`, and where it was found once redirects were followed.
pub fn download(
    mount: &Mount,
    url: &Address,
    most_bytes: usize,
) -> Result<(Address, Answer), FetchError> {
    follow(mount, url, mount.place.get(url, Want::File(most_bytes))?, most_bytes)
}

/// The same, from the first answer on.
pub fn follow(
    mount: &Mount,
    url: &Address,
    mut answer: Answer,
    most_bytes: usize,
) -> Result<(Address, Answer), FetchError> {
    let (mut url, mut earlier, mut sets_cookie) = (url.clone(), Vec::new(), false);
    while let Some(hop) = interpret(mount, &url, &answer)? {
        earlier.push(std::mem::replace(&mut url, mount.locate(&hop.location)?));
        sets_cookie |= hop.sets_cookie;
        if earlier.contains(&url) || earlier.len() > MOST_HOPS {
            let how = if earlier.contains(&url) { "in a loop" } else { "more than ten times" };
            let why =
                if sets_cookie { ", and sets a cookie that no crawler sends back" } else { "" };
            return Err(FetchError {
                status: Some(hop.status),
                ..FetchErrorKind::Loop.because(format!("it redirects {how}{why}"))
            });
        }
        answer = mount.place.get(&url, Want::File(most_bytes)).map_err(|error| FetchError {
            cause: format!("it redirects to {url}: {}", error.cause),
            ..error
        })?;
    }
    Ok((url, answer))
}
