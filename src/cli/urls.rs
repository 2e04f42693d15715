//! `sitemaplint urls`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use super::Exit;
use super::inputs::InputFlags;
use super::output::{Destination, complain, note_coverage};
use super::page_flags::PageFlags;
use super::progress::Terminal;
use crate::diagnostic::Gap;
use crate::release::{self, Listed, PageColumns};
use crate::report::{csv, json};
use crate::site::Job;
use crate::source::safe_at_line_start;
use crate::{Error, place};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, URLs, or `-` for stdin [default: the current folder]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The list's format [default: lines, or csv with --pages]
    #[arg(long, visible_alias = "output-format", help_heading = "Output")]
    format: Option<ListFormat>,
    /// Write the list to a file instead of stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Exit with 2 and write nothing when a listed page could not be checked
    #[arg(long, help_heading = "Output")]
    deny_unchecked: bool,
    #[command(flatten)]
    page_flags: PageFlags,
    #[command(flatten)]
    flags: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ListFormat {
    /// One URL on each line
    #[value(alias = "text")]
    Lines,
    /// With lastmod, changefreq, priority and the sitemap
    Csv,
    /// The same fields, as one JSON object on each line
    Jsonl,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let flags = &arguments.flags;
    let page_flags = &arguments.page_flags;
    let targets = flags.targets(&arguments.inputs)?;
    let opener = flags.opener(&page_flags.named_servers(&targets, flags))?;
    let pages = page_flags.pages(None, &opener)?;
    let mut groups = Vec::new();
    for (mut config, targets) in flags.groups(targets, &opener)? {
        let mut pages = pages.clone();
        if let Some(pages) = &mut pages {
            super::lists::find_pages(&targets, &mut config.settings, pages, &opener)?;
        }
        groups.push((config, targets, pages));
    }
    let format = arguments.format.unwrap_or(if pages.is_some() {
        ListFormat::Csv
    } else {
        ListFormat::Lines
    });
    if pages.is_some() && matches!(format, ListFormat::Lines) {
        return Err(Error::new(
            "`--pages` and `--crawl` add columns, and so need the format csv or jsonl",
        ));
    }
    let progress = &Terminal::new(false);
    let mut errors = Vec::new();
    let mut write_list = |out: &mut dyn Write| {
        let mut written = match format {
            ListFormat::Csv => csv::write_row(
                Listed::COLUMNS.into_iter().chain(pages.iter().flat_map(|_| PageColumns::COLUMNS)),
                out,
            ),
            _ => Ok(()),
        };
        for (config, targets, pages) in &groups {
            let job =
                Job { pages: pages.clone(), progress, ..Job::new(&config.settings, place::now()) };
            let info = release::list(&opener.inputs(targets), &job, |listed| {
                if written.is_ok() {
                    written = write_one(&listed, format, out);
                }
            });
            errors.extend(info.errors);
            note_coverage(&info.coverage);
            if arguments.deny_unchecked && info.coverage.count(Gap::leaves_incomplete) > 0 {
                errors.push(Error::new(
                    "not everything was checked, which `--deny-unchecked` forbids",
                ));
            }
        }
        // An incomplete list must not replace a saved one.
        let must_be_complete = arguments.output.is_some() || arguments.deny_unchecked;
        if must_be_complete && !errors.is_empty() {
            return Err(io::Error::other("the list would be incomplete"));
        }
        written
    };
    let written = Destination::of(arguments.output.as_deref(), &opener.writer).write(|out| {
        if !arguments.deny_unchecked {
            return write_list(out);
        }
        // Buffer the list, because output to stdout cannot be taken back if the list is incomplete.
        let mut list = Vec::new();
        write_list(&mut list).and_then(|()| out.write_all(&list))
    });
    errors.extend(written.err());
    Ok(complain(&errors))
}

fn write_one(listed: &Listed, format: ListFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        ListFormat::Lines => writeln!(out, "{}", safe_at_line_start(listed.url)),
        ListFormat::Jsonl => json::write_line(listed, out),
        ListFormat::Csv => {
            let columns = listed.page.as_ref().map(PageColumns::cells);
            csv::write_row(
                listed.cells().into_iter().chain(columns.iter().flatten().map(String::as_str)),
                out,
            )
        }
    }
}
