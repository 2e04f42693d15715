//! Repairs as a unified diff.

use std::time::Duration;

use similar::{Algorithm, TextDiff};

use crate::parse::Contents;
use crate::source::printable;

/// After this long, the diff is no longer minimal, but it is still correct.
const TIME_LIMIT: Duration = Duration::from_secs(2);

pub fn unified(path: &str, old: &Contents, new: &Contents) -> String {
    // `patch` cannot edit gzip, so the diff is for the file that `gunzip` gives.
    let name = if old.gzip_layers > 0 { path.trim_end_matches(".gz") } else { path };
    // A tab ends the name for `patch`, which would otherwise stop at a space.
    let name = printable(name) + if name.contains(' ') { "\t" } else { "" };
    let [old, new] = [old, new].map(|contents| String::from_utf8_lossy(&contents.bytes));
    let [old, new] = [&old, &new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure()
        .algorithm(Algorithm::Patience)
        .timeout(TIME_LIMIT)
        .newline_terminated(true)
        .diff_slices(&old, &new);
    // GitHub Actions runs a line that starts with `::` as a command, so print no context lines.
    let has_command = old.iter().any(|line| line.trim_start().starts_with("::"));
    diff.unified_diff()
        .context_radius(if has_command { 0 } else { 3 })
        .header(&name, &name)
        .to_string()
}
