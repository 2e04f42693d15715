//! Retries a request when the server says that it is busy, or drops the connection.

use std::io;
use std::time::Duration;

use ureq::Body;
use ureq::http;

use super::pauses::LONGEST_PAUSE;
use super::pauses::Pauses;
use crate::place::clock;
use crate::value::date;

const RETRIES: u32 = 2;
const FIRST_PAUSE: Duration = Duration::from_millis(250);

type Attempt = Result<http::Response<Body>, ureq::Error>;

/// Sends the request, retries it after a temporary failure, and gives the last attempt.
pub fn with_retries(pauses: &Pauses, send: impl Fn() -> Attempt) -> Attempt {
    let mut retries = 0;
    loop {
        let attempt = send();
        if !is_temporary_failure(&attempt) {
            return attempt;
        }
        let requested_pause = attempt.as_ref().ok().and_then(retry_after);
        if let Some(pause) = requested_pause {
            pauses.retry_after(pause);
        }
        if retries == RETRIES || pauses.wait_for_turn().is_err() {
            return attempt;
        }
        if requested_pause.is_none() {
            std::thread::sleep(FIRST_PAUSE * 2_u32.pow(retries));
        }
        retries += 1;
    }
}

/// The seconds of the pause that the server requested, if that is too long to wait.
pub fn long_pause(attempt: &Attempt) -> Option<u64> {
    let pause = retry_after(attempt.as_ref().ok().filter(|_| is_temporary_failure(attempt))?)?;
    (pause > LONGEST_PAUSE).then_some(pause.as_secs())
}

/// Whether the attempt failed in a way that a later one might not.
fn is_temporary_failure(attempt: &Attempt) -> bool {
    match attempt {
        Ok(response) => {
            let is_challenge =
                response.headers().keys().any(|name| name.as_str().ends_with("-mitigated"));
            !is_challenge && matches!(response.status().as_u16(), 429 | 502..=504)
        }
        Err(error) if super::failure::tls_error(error).is_some() => false,
        Err(ureq::Error::Io(cause)) => cause.kind() != io::ErrorKind::ConnectionRefused,
        Err(_) => false,
    }
}

/// The header holds a number of seconds or a date.
fn retry_after(response: &http::Response<Body>) -> Option<Duration> {
    let value = String::from_utf8_lossy(response.headers().get("retry-after")?.as_bytes());
    let seconds = match value.trim().parse() {
        Ok(seconds) => seconds,
        Err(_) => (date::parse_rfc822(&value)?.timestamp - clock::now()).max(0) as u64,
    };
    Some(Duration::from_secs(seconds))
}
