//! `-v`

use std::io::Write;

use crate::source::printable;

/// Prints this crate's log on stderr. That of the HTTP client stays off, since it shows headers.
pub fn turn_on() {
    // This fails when the program that embeds us has a logger of its own, which then gets the lines.
    _ = env_logger::Builder::new()
        .filter_module(env!("CARGO_CRATE_NAME"), log::LevelFilter::Debug)
        .format(|out, record| writeln!(out, "debug: {}", printable(&record.args().to_string())))
        .try_init();
}
