//! The bar that shows how the requests for pages go.

use std::sync::OnceLock;

use indicatif::ProgressBar;

use crate::site::Progress;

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
        // A bar hides itself when stderr is no terminal.
        let new = || if self.is_quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
        self.bar.get_or_init(new).inc_length(requests as u64);
    }

    fn advance(&self) {
        self.bar.get().inspect(|bar| bar.inc(1));
    }

    fn finish(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}
