//! `sitemaplint urls`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use super::Outcome;
use super::inputs::InputFlags;
use super::output::{Destination, complain, note};
use crate::release::{self, Listed};
use crate::report::json;
use crate::site::Job;
use crate::source::printable;
use crate::{Error, place};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, URLs, or `-` for stdin [default: the current folder]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The list's format
    #[arg(long, visible_alias = "output-format", default_value = "lines", help_heading = "Output")]
    format: Format,
    /// Write the list to a file instead of stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One URL on each line
    #[value(alias = "text")]
    Lines,
    /// With lastmod, changefreq, priority and the sitemap
    Csv,
    /// The same fields, as one JSON object on each line
    Jsonl,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let (flags, settings) = (&arguments.flags, arguments.flags.settings()?);
    let inputs = flags.opener()?.inputs(&flags.targets(&arguments.inputs)?);
    let mut errors = Vec::new();
    let mut write = |out: &mut dyn Write| {
        let mut written = match arguments.format {
            Format::Csv => writeln!(out, "{}", Listed::COLUMNS.join(",")),
            _ => Ok(()),
        };
        let (trail, notes) = release::list(&inputs, &Job::new(&settings, place::now()), |listed| {
            if written.is_ok() {
                written = write_one(&listed, arguments.format, out);
            }
        });
        notes.iter().for_each(note);
        errors = [trail.errors, trail.failures].concat();
        written
    };
    let Some(path) = &arguments.output else {
        Destination::Stdout.write(write)?;
        return Ok(complain(&errors));
    };
    // A saved list is only replaced by a whole one.
    let mut list = Vec::new();
    write(&mut list).map_err(|cause| Error::cannot("write", path.display(), cause))?;
    if errors.is_empty() {
        Destination::File(path).write(|out| out.write_all(&list))?;
    }
    Ok(complain(&errors))
}

fn write_one(listed: &Listed, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Lines => writeln!(out, "{}", printable(&listed.url)),
        Format::Jsonl => json::write_line(listed, out),
        Format::Csv => {
            let mut record = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
            record.write_record(listed.cells().iter().map(|cell| printable(cell).into_owned()))?;
            out.write_all(&record.into_inner().map_err(csv::IntoInnerError::into_error)?)
        }
    }
}
