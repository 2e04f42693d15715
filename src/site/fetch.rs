//! What a status means, and following redirects to a file.

use super::mount::Mount;
use super::place::{Answer, Want};
use crate::model::{Hop, Miss, MissKind};
use crate::value::url::Address;

const MOST_REDIRECTS: usize = 5;

/// Where the answer to the place's `url` redirects, or why it is no success.
pub fn interpret(mount: &Mount, url: &Address, answer: &Answer) -> Result<Option<Hop>, Miss> {
    let (status, reason) = (answer.status, &answer.reason);
    let (kind, cause) = match (status, answer.header("location")) {
        (200..300, _) => return Ok(None),
        (300..400, Some(location)) => {
            match url.join(location).and_then(|target| mount.publish(&target)) {
                Some(location) => return Ok(Some(Hop { location })),
                None => (MissKind::Broken, "it redirects to something that is no URL".into()),
            }
        }
        (404 | 410, _) => (MissKind::Missing, reason.clone()),
        (401 | 403 | 407, _) => {
            (MissKind::Refused, format!("{reason}; pass a `--header` that lets the checker in"))
        }
        (429, _) => {
            (MissKind::Refused, format!("{reason}; lower `--max-concurrency`, or pass `--sample`"))
        }
        (400..500, _) => (MissKind::Refused, reason.clone()),
        _ => (MissKind::Broken, reason.clone()),
    };
    Err(Miss { kind, status: Some(status), cause })
}

/// The file at the place's `url`, and where it was found once redirects were followed.
pub fn download(
    mount: &Mount,
    url: &Address,
    most_bytes: usize,
) -> Result<(Address, Answer), Miss> {
    let mut url = url.clone();
    for _ in 0..=MOST_REDIRECTS {
        let answer = mount.place.get(&url, Want::File(most_bytes))?;
        match interpret(mount, &url, &answer)? {
            Some(hop) => url = mount.locate(&hop.location)?,
            None => return Ok((url, answer)),
        }
    }
    Err(Miss {
        status: Some(302),
        ..MissKind::Loop.because(format!("it redirects more than {MOST_REDIRECTS} times"))
    })
}
