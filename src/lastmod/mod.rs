//! The `lastmod` command: true dates for a site's sitemaps, from one survey and a history.
//!
//! This module writes no file itself. Its caller stores the history first, so that after a crash
//! the next run finds every page unchanged, and writes the same dates.

mod dates;
mod edits;
mod history;

pub use dates::{Dates, Tally};
pub use history::History;
