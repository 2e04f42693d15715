//! Which files and pages are being worked on, so that a panic can name them.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// One list for all threads, since the work on a file spreads over them.
static NAMES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A guard that keeps a name in `being_read` until the guard is dropped.
pub struct Reading<'a>(&'a str);

impl<'a> Reading<'a> {
    pub fn of(name: &'a str) -> Self {
        names().push(name.to_owned());
        Self(name)
    }
}

impl Drop for Reading<'_> {
    fn drop(&mut self) {
        let mut names = names();
        if let Some(index) = names.iter().position(|name| name == self.0) {
            names.swap_remove(index);
        }
    }
}

pub fn being_read() -> Vec<String> {
    names().clone()
}

fn names() -> MutexGuard<'static, Vec<String>> {
    NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}
