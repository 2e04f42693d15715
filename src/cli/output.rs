//! Reports go to stdout or a file, and all else to stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use clap::ColorChoice;

use super::Exit;
use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::place::{Writer, buffered};
use crate::report::summary;
use crate::source::safe_at_line_start;

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Stdout,
    Stderr,
    File(&'a Path, &'a Writer),
}

impl<'a> Destination<'a> {
    /// The file that `-o` names, or else stdout.
    pub fn of(output: Option<&'a Path>, writer: &'a Writer) -> Self {
        output.map_or(Self::Stdout, |path| Self::File(path, writer))
    }

    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let (name, written) = match self {
            Self::Stdout => (Path::new("the output"), buffered(&mut io::stdout().lock(), write)),
            Self::Stderr => (Path::new("the report"), buffered(&mut io::stderr().lock(), write)),
            Self::File(path, writer) => (path, writer.write(path, write)),
        };
        match written {
            // A broken pipe is not an error: a reader such as `head` has seen enough.
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::cannot("write", name.display(), cause))
            }
            _ => Ok(()),
        }
    }

    pub fn is_colored(self, choice: ColorChoice) -> bool {
        let automatic = match self {
            Self::Stdout => anstream::AutoStream::auto(io::stdout()).current_choice(),
            Self::Stderr => anstream::AutoStream::auto(io::stderr()).current_choice(),
            Self::File(..) => anstream::ColorChoice::Never,
        };
        choice == ColorChoice::Always
            || (choice == ColorChoice::Auto && automatic == anstream::ColorChoice::AlwaysAnsi)
    }
}

pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    Destination::Stdout.write(write)
}

pub fn note(message: impl Display) {
    // If stderr cannot be written to, there is nowhere to report that.
    let _ = writeln!(io::stderr(), "{}", safe_at_line_start(&message.to_string()));
}

/// Prints what was assumed and what was not checked.
pub fn note_coverage(coverage: &CoverageLog) {
    summary::of_coverage(coverage).iter().for_each(note);
}

/// Prints the errors, if there are any, and returns the matching exit status.
pub fn complain(errors: &[Error]) -> Exit {
    const MOST_SHOWN: usize = 20;
    errors
        .iter()
        .take(MOST_SHOWN)
        .for_each(|error| format!("error: {error}").lines().for_each(note));
    if let more @ 1.. = errors.len().saturating_sub(MOST_SHOWN) {
        note(format_args!("… and {more} more"));
    }
    if errors.is_empty() { Exit::Passed } else { Exit::Unable }
}
