//! `sitemaplint urls`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use super::Outcome;
use super::inputs::InputFlags;
use super::output::{Destination, complain};
use crate::release::{self, Listed};
use crate::report::{csv, json};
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
    let (flags, opener) = (&arguments.flags, arguments.flags.opener()?);
    let (settings, inputs) =
        (flags.settings(&opener.writer)?, opener.inputs(&flags.targets(&arguments.inputs)?));
    let mut objections = Vec::new();
    let written = Destination::of(arguments.output.as_deref(), &opener.writer).write(|out| {
        let mut written = match arguments.format {
            Format::Csv => writeln!(out, "{}", Listed::COLUMNS.join(",")),
            _ => Ok(()),
        };
        objections = release::list(&inputs, &Job::new(&settings, place::now()), |listed| {
            if written.is_ok() {
                written = write_one(&listed, arguments.format, out);
            }
        });
        // A saved list is only replaced by a whole one.
        if objections.is_empty() || arguments.output.is_none() {
            written
        } else {
            Err(io::Error::other("the list would not be whole"))
        }
    });
    objections.extend(written.err());
    Ok(complain(&objections))
}

fn write_one(listed: &Listed, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Lines => writeln!(out, "{}", printable(listed.url)),
        Format::Jsonl => json::write_line(listed, out),
        Format::Csv => csv::write_row(listed.cells(), out),
    }
}
