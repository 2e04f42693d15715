//! The pauses that one origin has requested with `Retry-After`.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::model::FetchError;

/// We give up on a server that requests a longer pause.
pub const LONGEST_PAUSE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Pauses(Mutex<State>);

#[derive(Default)]
struct State {
    paused_until: Option<Instant>,
    /// The seconds of a pause that was too long, after which no more is requested.
    long_pause: Option<u64>,
}

impl Pauses {
    /// Waits out any pause that the server has requested. Fails once we have given up on the
    /// server.
    pub fn wait_for_turn(&self) -> Result<(), FetchError> {
        loop {
            let state = self.state();
            if let Some(seconds) = state.long_pause {
                return Err(FetchError::after_long_pause(seconds));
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
            state.long_pause = Some(pause.as_secs());
        } else {
            state.paused_until = state.paused_until.max(Some(Instant::now() + pause));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
