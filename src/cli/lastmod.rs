//! `sitemaplint lastmod`

use std::io::ErrorKind;
use std::path::PathBuf;

use itertools::Itertools;

use super::credentials::NamedServers;
use super::inputs::InputFlags;
use super::output::{Destination, complain, note, to_stdout};
use super::progress::Terminal;
use super::values::timestamp;
use super::{Exit, fix};
use crate::Error;
use crate::lastmod::{Dates, History, Tally};
use crate::place::{self, Target, Writer};
use crate::report::summary;
use crate::site::{Job, PageOptions, Sitemap};
use crate::source::{count, printable, safe_at_line_start, thousands};

#[derive(clap::Args)]
#[command(mut_arg("column", |flag| flag.hide(true)))]
pub struct Arguments {
    /// The build folder, whose sitemaps get the dates
    folder: PathBuf,
    /// The file that keeps each page's date from one build to the next; the first run creates it
    #[arg(long, value_name = "FILE")]
    history: PathBuf,
    /// Print the new dates as a diff and write nothing; exit with 1 if there are any
    #[arg(long)]
    diff: bool,
    /// Use this as the current time, as in 2026-01-31T12:00:00Z
    #[arg(long, value_name = "DATETIME", value_parser = timestamp)]
    now: Option<i64>,
    /// Look for the pages in this folder or on this server
    #[arg(long, value_name = "FOLDER|URL", help_heading = "Site")]
    pages_from: Option<String>,
    #[command(flatten)]
    flags: InputFlags,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let Arguments { folder, flags, pages_from, .. } = arguments;
    if !folder.is_dir() {
        return Err(Error::cannot(
            "write dates in",
            folder.display(),
            "it is not a folder; name the one that the build made",
        ));
    }
    let targets = vec![Target::Path(folder.clone())];
    let servers = NamedServers {
        pages_from: pages_from.as_deref(),
        base_url: flags.base_url.as_ref(),
        ..NamedServers::default()
    };
    let opener = flags.opener(&servers)?;
    let input = opener.inputs(&targets).remove(0);
    let settings = flags.groups(targets, &opener)?.remove(0).0.settings;
    let from = pages_from.as_deref().map(|from| opener.pages(from)).transpose()?;
    let job = Job {
        pages: Some(PageOptions { from, ..PageOptions::default() }),
        progress: &Terminal::new(false),
        ..Job::new(&settings, arguments.now.unwrap_or_else(place::now))
    };

    let name = place::display(&arguments.history);
    let stored = match std::fs::read(&arguments.history) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        read => Some(read.map_err(|cause| Error::cannot("read the history", &name, cause))?),
    };
    let history = stored.as_deref().map(|bytes| History::read(&name, bytes)).transpose()?;
    let mut dates = Dates::settle(&input, &job, history, &name)?;
    let mut errors = dates.coverage.take_errors();
    let mut lines = summary::of_coverage(&dates.coverage);

    if arguments.diff {
        let mut diff = String::new();
        let (changes, unwritten) = dates.apply(&job, |sitemap, fixed| {
            diff += &fix::diff_of(sitemap, &fixed);
            Ok(())
        });
        fix::write_diff(diff, Destination::Stdout)?;
        lines.iter().for_each(note);
        note(format_args!("Would write {} for {}", count(changes, "date"), in_words(&dates.tally)));
        errors.extend(unwritten);
        return Ok(complain(&errors).max(if changes > 0 { Exit::Failed } else { Exit::Passed }));
    }
    arguments.store(&dates.history, stored.as_deref(), &opener.writer)?;
    let (changes, unwritten) = dates.apply(&job, Sitemap::overwrite);
    errors.extend(unwritten);
    if stored.is_none() {
        lines.push(format!(
            "Started a history in {} with the generator's dates; keep that file for the next build",
            printable(&name)
        ));
    }
    lines.push(format!("Wrote {} for {}", count(changes, "date"), in_words(&dates.tally)));
    to_stdout(|out| {
        lines.iter().try_for_each(|line| writeln!(out, "{}", safe_at_line_start(line)))
    })?;
    Ok(complain(&errors))
}

impl Arguments {
    /// Writes the history, unless the file already has the same contents.
    fn store(
        &self,
        history: &History,
        stored: Option<&[u8]>,
        writer: &Writer,
    ) -> Result<(), Error> {
        let mut bytes = Vec::new();
        let written = history.write(&mut bytes).and_then(|()| match stored == Some(&bytes) {
            true => Ok(()),
            false => writer.write(&self.history, |out| out.write_all(&bytes)),
        });
        written.map_err(|cause| Error::cannot("write the history", self.history.display(), cause))
    }
}

/// As in "12 pages: 10 unchanged, 2 changed".
fn in_words(tally: &Tally) -> String {
    let parts = [
        (tally.unchanged, "unchanged"),
        (tally.unclear, "taken to be unchanged"),
        (tally.changed, "changed"),
        (tally.new, "new"),
        (tally.unread, "missing or unread"),
        (tally.without_content, "with no content to compare"),
    ];
    let total = parts.iter().map(|(pages, _)| pages).sum();
    let mut parts = parts
        .iter()
        .filter(|(pages, _)| *pages > 0)
        .map(|(pages, what)| format!("{} {what}", thousands(*pages)));
    format!("{}: {}", count(total, "page"), parts.join(", "))
}
