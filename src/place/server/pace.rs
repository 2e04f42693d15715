//! `--delay`: the least time between two requests to one host.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use foldhash::HashMap;

#[derive(Default)]
pub struct Pace {
    delay: Mutex<Duration>,
    last_requests: Mutex<HashMap<String, Arc<Mutex<Option<Instant>>>>>,
}

impl Pace {
    /// Raises the delay to `delay`. A longer delay that is already set stays.
    pub fn slow_to(&self, delay: Duration) {
        let mut current = lock(&self.delay);
        *current = delay.max(*current);
    }

    /// Blocks until a request may be sent to this host.
    pub fn wait(&self, host: &str) {
        let delay = *lock(&self.delay);
        if delay.is_zero() {
            return;
        }
        let of_host = lock(&self.last_requests).entry(host.to_owned()).or_default().clone();
        // The lock is held while waiting, so that the next request waits for this one.
        let mut last_request = lock(&of_host);
        if let Some(last) = *last_request {
            std::thread::sleep(delay.saturating_sub(last.elapsed()));
        }
        *last_request = Some(Instant::now());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
