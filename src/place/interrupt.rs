//! Handles Ctrl-C and SIGTERM, so that neither leaves a temporary file behind. While pages are
//! being requested, Ctrl-C lets the report be written first.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use foldhash::HashSet;

/// The status that a shell gives a process which Ctrl-C ended.
const EXIT_STATUS: i32 = 130;

static TEMPORARY_FILES: Mutex<Option<HashSet<PathBuf>>> = Mutex::new(None);
static IS_POSTPONED: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While this is on, a first Ctrl-C only sets `is_interrupted`, and a second ends the process.
pub fn postpone(is_on: bool) {
    install_handler();
    IS_POSTPONED.store(is_on, Ordering::Relaxed);
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// Runs `work` with the files that Ctrl-C deletes. Ctrl-C waits until it returns.
pub(super) fn with_temporary_files<T>(work: impl FnOnce(&mut HashSet<PathBuf>) -> T) -> T {
    install_handler();
    work(temporary_files().get_or_insert_default())
}

fn temporary_files() -> MutexGuard<'static, Option<HashSet<PathBuf>>> {
    TEMPORARY_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install_handler() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // This fails, and changes nothing, if SIGINT is ignored, as it is for a script's background
        // job, or if the program that embeds us has a handler of its own.
        _ = ctrlc::try_set_handler(handle);
        #[cfg(unix)]
        watch_for_sigterm();
    });
}

/// A CI runner or `timeout` sends SIGTERM and does not wait for a report, so exit at once.
#[cfg(unix)]
fn watch_for_sigterm() {
    use signal_hook::consts::SIGTERM;
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM]) else { return };
    std::thread::spawn(move || {
        if signals.forever().next().is_some() {
            delete_temporary_files_and_exit(128 + SIGTERM);
        }
    });
}

fn handle() {
    if IS_POSTPONED.load(Ordering::Relaxed) && !IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
        // If stderr is closed, there is nowhere to report that error.
        let _ = writeln!(
            io::stderr(),
            "Interrupted: the report follows once the open requests end. Ctrl-C again quits now"
        );
        return;
    }
    delete_temporary_files_and_exit(EXIT_STATUS);
}

fn delete_temporary_files_and_exit(status: i32) {
    // The lock is held to the end, so that no other thread creates a file meanwhile.
    let files = temporary_files();
    for path in files.iter().flatten() {
        // A file that was put in place, or deleted after a failure, is gone already.
        let _ = std::fs::remove_file(path);
    }
    std::process::exit(status);
}
