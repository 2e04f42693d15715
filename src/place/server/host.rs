//! How one origin has been answering, which decides whether and when it is asked again.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::fetch::Answer;
use crate::model::{FetchError, FetchErrorKind};

/// After this many setbacks in a row, asking on is rude and slow.
const MOST_SETBACKS: usize = 20;
/// Each of these costs the whole `--timeout`, so fewer are allowed.
const MOST_TIMEOUTS: usize = 8;
/// A server that asks for a longer pause is given up.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Host(Mutex<State>);

#[derive(Default)]
struct State {
    setbacks: usize,
    timeouts: usize,
    paused_until: Option<Instant>,
    /// Why no more is asked of it.
    given_up: Option<String>,
}

impl Host {
    /// Waits out any pause that the server has asked for. Fails once the server is given up.
    pub fn wait_for_turn(&self) -> Result<(), FetchError> {
        loop {
            let state = self.state();
            if let Some(reason) = &state.given_up {
                return Err(FetchErrorKind::Unknown.because(reason));
            }
            match state.paused_until.and_then(|end| end.checked_duration_since(Instant::now())) {
                Some(rest) => {
                    drop(state);
                    std::thread::sleep(rest);
                }
                None => return Ok(()),
            }
        }
    }

    /// Honours a `Retry-After` on every connection, by pausing or by giving up.
    pub fn retry_after(&self, pause: Duration) {
        let mut state = self.state();
        if pause > LONGEST_PAUSE {
            let seconds = pause.as_secs();
            state.given_up = Some(format!(
                "the server asked for a pause of {seconds} s, so no more was requested; try later, \
                 with a lower `--max-concurrency`"
            ));
        } else {
            state.paused_until = state.paused_until.max(Some(Instant::now() + pause));
        }
    }

    pub fn record(&self, result: &Result<Answer, FetchError>) {
        let is_setback = match result {
            Ok(answer) => {
                answer.is_challenge() || matches!(answer.status, 401 | 403 | 407 | 429 | 502..=504)
            }
            Err(error) => error.is_failure(),
        };
        let is_timeout = result.as_ref().is_err_and(|error| error.kind == FetchErrorKind::TimedOut);
        let mut state = self.state();
        state.setbacks = if is_setback { state.setbacks + 1 } else { 0 };
        state.timeouts = if is_timeout { state.timeouts + 1 } else { 0 };
        if state.timeouts >= MOST_TIMEOUTS {
            state.given_up =
                Some(format!("{MOST_TIMEOUTS} requests in a row to the server timed out"));
        } else if state.setbacks >= MOST_SETBACKS {
            state.given_up =
                Some(format!("the server failed or refused {MOST_SETBACKS} requests in a row"));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
