//! `-v`

use std::io::Write;

use crate::source::printable;

/// Prints this crate's log on stderr. The HTTP client's log stays off, since it shows headers.
pub fn turn_on() {
    // This fails if a program that embeds us has set a logger. That logger then gets the lines.
    _ = env_logger::Builder::new()
        .filter_module(env!("CARGO_CRATE_NAME"), log::LevelFilter::Debug)
        .format(|out, record| writeln!(out, "debug: {}", printable(&record.args().to_string())))
        .try_init();
}
