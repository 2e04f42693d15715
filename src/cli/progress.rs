//! The progress bar for page requests, and the handling of Ctrl-C while they run.

use std::sync::OnceLock;

use indicatif::ProgressBar;

use crate::place::interrupt;
use crate::survey::Progress;

pub struct Terminal {
    is_quiet: bool,
    bar: OnceLock<ProgressBar>,
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, bar: OnceLock::new() }
    }
}

impl Progress for Terminal {
    fn expect(&self, requests: usize) {
        interrupt::postpone(true);
        // A bar hides itself when stderr is not a terminal. With `-v`, log lines would garble it.
        let new = || {
            if self.is_quiet || log::log_enabled!(log::Level::Debug) {
                ProgressBar::hidden()
            } else {
                ProgressBar::new(0)
            }
        };
        self.bar.get_or_init(new).inc_length(requests as u64);
    }

    fn advance(&self) {
        self.bar.get().inspect(|bar| bar.inc(1));
    }

    fn finish(&self) {
        interrupt::postpone(false);
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_interrupted()
    }
}
