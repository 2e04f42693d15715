//! When to stop sending requests to a server that keeps failing or refusing.

use foldhash::HashMap;

use crate::model::{FetchError, FetchErrorKind};
use crate::value::url::Origin;

/// After this many setbacks in a row, more requests would only burden the server and slow the run.
const MOST_SETBACKS: usize = 20;
/// Each timeout costs the whole `--timeout`, so fewer are allowed.
const MOST_TIMEOUTS: usize = 8;

/// How each origin's latest requests went.
#[derive(Default)]
pub struct Setbacks(HashMap<String, Streak>);

#[derive(Default)]
struct Streak {
    setbacks: usize,
    timeouts: usize,
    long_pause: Option<u64>,
}

impl Setbacks {
    /// The error to return without sending a request, once we have given up on the origin.
    pub fn refusal(&self, origin: &Origin) -> Option<FetchError> {
        let streak = self.0.get(&origin.text)?;
        if let Some(seconds) = streak.long_pause {
            return Some(FetchError::after_long_pause(seconds));
        }
        let cause = if streak.timeouts >= MOST_TIMEOUTS {
            format!("{MOST_TIMEOUTS} requests in a row to the server timed out")
        } else if streak.setbacks >= MOST_SETBACKS {
            format!("the server failed or refused {MOST_SETBACKS} requests in a row")
        } else {
            return None;
        };
        Some(FetchErrorKind::Unknown.because(cause))
    }

    pub fn record(&mut self, origin: &Origin, error: Option<&FetchError>) {
        let Some(error) = error.filter(|error| is_setback(error)) else {
            self.0.remove(&origin.text);
            return;
        };
        let streak = self.0.entry(origin.text.clone()).or_default();
        streak.setbacks += 1;
        streak.long_pause = error.long_pause;
        streak.timeouts =
            if error.kind == FetchErrorKind::TimedOut { streak.timeouts + 1 } else { 0 };
    }
}

/// Whether the error suggests that the whole server is failing or refusing us. A 404 or a 500 is
/// about one page only.
pub fn is_setback(error: &FetchError) -> bool {
    match error.status {
        _ if error.kind == FetchErrorKind::BotBlocked => true,
        None | Some(200..300) => error.is_failure(),
        Some(status) => matches!(status, 401 | 403 | 407 | 502..=504),
    }
}
