//! The bar that shows how the requests for pages go, and Ctrl-C during them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;

use crate::site::Progress;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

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
        let new = || {
            catch_interrupt();
            // A bar hides itself when stderr is no terminal.
            if self.is_quiet { ProgressBar::hidden() } else { ProgressBar::new(0) }
        };
        self.bar.get_or_init(new).inc_length(requests as u64);
    }

    fn advance(&self) {
        self.bar.get().inspect(|bar| bar.inc(1));
    }

    fn finish(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }

    fn is_interrupted(&self) -> bool {
        IS_INTERRUPTED.load(Ordering::Relaxed)
    }
}

/// The first Ctrl-C asks for the report so far, and a second one ends the process.
fn catch_interrupt() {
    // Without the handler, Ctrl-C merely does what it usually does.
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
        super::output::note(
            "Interrupted: the report follows once the open requests end. Ctrl-C again quits now",
        );
    });
}
