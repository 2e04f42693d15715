//! `--fix` and `--diff`

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use similar::{Algorithm, TextDiff};

use super::Outcome;
use super::output::{complain, note, to_stdout};
use crate::Error;
use crate::config::Settings;
use crate::diagnostic::Safety;
use crate::engine::{self, Fixed};
use crate::site::{self, Handle, Input, Visit};
use crate::source::{count, printable};

/// Past this the diff gets coarser, and still applies.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

/// Repairs files in place, and stdin onto stdout. Gives the number of fixes, and what could not
/// be written.
pub fn apply(
    inputs: &mut [Input],
    settings: &Settings,
    safety: Safety,
) -> Result<(usize, Vec<Error>), Error> {
    let (mut total, mut errors, mut fixed_stdin) = (0, Vec::new(), None);
    // Whatever cannot be read is reported by the check that follows.
    each_fix(inputs, settings, safety, |visit, fixed| {
        let count = if visit.is_twin { 0 } else { fixed.count };
        let written = match visit.handle {
            Handle::Disk(path) => site::replace_sitemap(path, visit.contents, fixed.contents),
            _ => fixed.contents.pack().map(|bytes| fixed_stdin = Some(bytes)),
        };
        match written {
            Ok(()) => total += count,
            Err(cause) => errors.push(Error::cannot("fix", &visit.file.context.path, cause)),
        }
    })?;
    for input in inputs {
        if let Input::Bytes { bytes, .. } = input {
            *bytes = fixed_stdin.take().map_or_else(|| bytes.clone(), Into::into);
            to_stdout(|out| out.write_all(bytes))?;
        }
    }
    Ok((total, errors))
}

/// Prints the repairs as a unified diff.
pub fn show(inputs: &[Input], settings: &Settings, safety: Safety) -> Result<Outcome, Error> {
    let (mut total, mut unwritten) = (0, Vec::new());
    let mut errors = each_fix(inputs, settings, safety, |visit, fixed| {
        if !visit.is_twin {
            total += fixed.count;
            unwritten.extend(to_stdout(|out| write_diff(visit, &fixed, out)).err());
        }
    })?;
    errors.append(&mut unwritten);
    note(format_args!("Would fix {}", count(total, "fault")));
    Ok(complain(&errors).max(if total > 0 { Outcome::Failed } else { Outcome::Passed }))
}

/// Gives what could not be read.
fn each_fix(
    inputs: &[Input],
    settings: &Settings,
    safety: Safety,
    mut take: impl FnMut(&Visit, Fixed),
) -> Result<Vec<Error>, Error> {
    let local: Vec<_> =
        inputs.iter().filter(|input| !matches!(input, Input::Server(_))).cloned().collect();
    if local.len() < inputs.len() {
        note("warning: what is read from a server is never fixed");
    }
    for input in &local {
        if let Input::Path(path) = input
            && path.exists()
            && !path.is_file()
            && !path.is_dir()
        {
            let cause = "it is not a regular file; pass `-` to fix stdin";
            return Err(Error::cannot("fix", path.display(), cause));
        }
    }
    let trail = site::walk(&local, settings, |visit| {
        let path = &visit.file.context.path;
        match engine::fix(visit.file, &settings.judge(path), safety) {
            Ok(Some(fixed)) => take(visit, fixed),
            Ok(None) => {}
            Err(reason) => note(format_args!("warning: left {path} as it is, because {reason}")),
        }
    });
    Ok(trail.errors)
}

fn write_diff(visit: &Visit, fixed: &Fixed, out: &mut dyn Write) -> io::Result<()> {
    let [old, new] =
        [visit.contents, &fixed.contents].map(|contents| String::from_utf8_lossy(&contents.bytes));
    let path = &*visit.file.context.path;
    // `patch` cannot edit gzip, so the diff is for the file that `gunzip` gives.
    let name = if visit.contents.gzip_layers > 0 { path.trim_end_matches(".gz") } else { path };
    // A tab ends the name for `patch`, which would otherwise stop at a space.
    let name = printable(name) + if name.contains(' ') { "\t" } else { "" };
    let [old, new] = [&old, &new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure()
        .algorithm(Algorithm::Patience)
        .timeout(DIFF_PATIENCE)
        .newline_terminated(true)
        .diff_slices(&old, &new);
    let diff = diff.unified_diff().header(&name, &name).to_string();
    if io::stdout().is_terminal() {
        diff.lines()
            .try_for_each(|line| writeln!(out, "{}", printable(&line.replace('\t', "    "))))
    } else {
        out.write_all(diff.as_bytes())
    }
}
