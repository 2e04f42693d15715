//! Asking again, when a server says that it is busy or drops the connection.

use std::io;
use std::time::Duration;

use ureq::Body;
use ureq::http::Response;

use crate::place::clock;
use crate::value::date::{self, Date};

const RETRIES: u32 = 2;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

type Attempt = Result<Response<Body>, ureq::Error>;

pub fn patiently(send: impl Fn() -> Attempt) -> Attempt {
    let mut attempt = send();
    for retry in 0..RETRIES {
        let Some(pause) = pause_after(&attempt, retry) else { break };
        std::thread::sleep(pause);
        attempt = send();
    }
    attempt
}

/// `None` when trying again would not help, or would mean too long a wait.
fn pause_after(attempt: &Attempt, retry: u32) -> Option<Duration> {
    let back_off = FIRST_PAUSE * 2_u32.pow(retry);
    match attempt {
        Ok(response)
            if response.headers().keys().any(|name| name.as_str().ends_with("-mitigated")) =>
        {
            None
        }
        Err(error) if super::failure::tls_error(error).is_some() => None,
        Ok(response) if matches!(response.status().as_u16(), 429 | 502..=504) => {
            let until = |date: Date| u64::try_from(date.timestamp - clock::now()).ok();
            let value = response.headers().get("retry-after").and_then(|value| value.to_str().ok());
            let asked = value.and_then(|value| {
                value.trim().parse().ok().or_else(|| until(date::parse_rfc822(value)?))
            });
            Some(asked.map_or(back_off, Duration::from_secs))
                .filter(|&pause| pause <= LONGEST_PAUSE)
        }
        Err(ureq::Error::Io(cause)) if cause.kind() != io::ErrorKind::ConnectionRefused => {
            Some(back_off)
        }
        _ => None,
    }
}
