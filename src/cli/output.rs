//! Reports go to stdout or a file, and all else to stderr.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::ColorChoice;

use super::Outcome;
use crate::Error;
use crate::source::printable;

const BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Stdout,
    Stderr,
    File(&'a Path),
}

impl Destination<'_> {
    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
            write(&mut out).and_then(|()| out.flush())
        };
        let (name, written) = match self {
            Self::Stdout => (Path::new("the output"), buffered(&mut io::stdout().lock())),
            Self::Stderr => (Path::new("the report"), buffered(&mut io::stderr().lock())),
            Self::File(path) => (path, create(path).and_then(|mut file| buffered(&mut file))),
        };
        match written {
            // A reader such as `head` has seen enough, which changes no verdict.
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
            Self::File(_) => anstream::ColorChoice::Never,
        };
        choice == ColorChoice::Always
            || (choice == ColorChoice::Auto && automatic == anstream::ColorChoice::AlwaysAnsi)
    }
}

fn create(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    File::create(path)
}

pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    Destination::Stdout.write(write)
}

pub fn note(message: impl Display) {
    // With stderr gone there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Prints the errors, if there are any, and gives the outcome that they amount to.
pub fn complain(errors: &[Error]) -> Outcome {
    errors.iter().for_each(|error| format!("error: {error}").lines().for_each(note));
    if errors.is_empty() { Outcome::Passed } else { Outcome::Unable }
}
