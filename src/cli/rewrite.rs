//! `sitemaplint rewrite`

use std::ffi::OsString;
use std::path::PathBuf;

use super::Exit;
use super::credentials::NamedServers;
use super::inputs::{self, InputFlags};
use super::output::{note, note_coverage, to_stdout};
use super::progress::Terminal;
use super::values::Allowance;
use crate::Error;
use crate::model::SkipPatterns;
use crate::place::{self, Target, Writer};
use crate::rewrite::{Rewritten, rewrite};
use crate::site::{Job, PageOptions};
use crate::source::{count, thousands};
use crate::split::{INDEX_NAME, shard_name};

#[derive(clap::Args)]
#[command(mut_arg("column", |flag| flag.hide(true)))]
pub struct Arguments {
    /// A build folder, or a site's URL
    input: OsString,

    /// Where to write sitemap.xml, and its shards if there are too many URLs for one file
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,

    /// Exit with 1 and write nothing rather than drop more than this number or percentage of URLs
    #[arg(long, value_name = "N|N%", value_parser = Allowance::parse, default_value = "50%")]
    max_removed: Allowance,

    /// Write compressed shards, with sitemap.xml as their index
    #[arg(long)]
    gzip: bool,

    /// Look for the pages in this folder or on this server
    #[arg(long, value_name = "FOLDER|URL", help_heading = "Site")]
    pages_from: Option<String>,

    /// The most unlisted URLs to request from a server [default: 10000]
    #[arg(long, value_name = "N", help_heading = "Site")]
    max_pages: Option<usize>,

    /// Neither request nor add an unlisted URL that matches, as in a Disallow line; repeatable
    #[arg(long, value_name = "PATTERN", value_parser = SkipPatterns::validate, help_heading = "Site")]
    skip: Vec<String>,

    #[command(flatten)]
    flags: InputFlags,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    // Huge pages would add a tenth to the memory of a large crawl. If this fails, they just stay on.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    let flags = &arguments.flags;
    let targets = vec![inputs::named(&arguments.input)?];
    if matches!(&targets[0], Target::Path(path) if !path.is_dir()) {
        let cause = "it is not a folder; name the one that the build made, or the site's URL";
        return Err(Error::cannot("rewrite", arguments.input.display(), cause));
    }
    let opener = flags.opener(&NamedServers {
        inputs: &targets,
        pages_from: arguments.pages_from.as_deref(),
        base_url: flags.base_url.as_ref(),
        ..NamedServers::default()
    })?;
    let input = opener.inputs(&targets).remove(0);
    let settings = flags.groups(targets, &opener)?.remove(0).0.settings;
    let pages = PageOptions {
        from: arguments.pages_from.as_deref().map(|from| opener.pages(from)).transpose()?,
        crawls: true,
        most_unlisted: arguments.max_pages,
        skipped: arguments.skip.clone(),
        ..PageOptions::default()
    };
    let job = Job { progress: &Terminal::new(false), ..Job::new(&settings, place::now()) };
    arguments.finish(&rewrite(&input, &job, &pages)?, &opener.writer)
}

impl Arguments {
    fn finish(&self, rewritten: &Rewritten, writer: &Writer) -> Result<Exit, Error> {
        let tally = &rewritten.tally;
        let mut lines = tally.lines();
        let print = |lines: &[String]| {
            to_stdout(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
        };
        note_coverage(&rewritten.coverage);
        let dropped = tally.dropped.total();
        if let Some(most) = self.max_removed.exceeded_by(dropped, tally.listed()) {
            print(&lines)?;
            note(format_args!(
                "Failed: {} would be dropped, and --max-removed allows {}; nothing was written",
                count(dropped, "URL"),
                thousands(most)
            ));
            return Ok(Exit::Failed);
        }
        if rewritten.shards.is_empty() {
            let cause = "no page can be indexed, or the home page could not be read; `sitemaplint check --crawl` says more";
            return Err(Error::cannot("rewrite", self.input.display(), cause));
        }
        let files = self.write(rewritten, writer)?;
        lines.push(format!("Wrote {} to {files}", count(tally.written(), "URL")));
        lines.extend(tally.has_changes().then(|| {
            "If a generator writes the sitemap, it still needs the fix, or the next build undoes this".into()
        }));
        print(&lines).map(|()| Exit::Passed)
    }

    /// Writes the files, and returns a phrase that names them for the closing message.
    fn write(
        &self,
        Rewritten { shards, address, .. }: &Rewritten,
        writer: &Writer,
    ) -> Result<String, Error> {
        let main_file = self.output.join(INDEX_NAME);
        if let ([only], false) = (&shards[..], self.gzip) {
            writer.write_all(std::slice::from_ref(&main_file), |_, out| only.write(false, out))?;
            return Ok(place::display(&main_file));
        }
        let names: Vec<_> =
            (1..=shards.len()).map(|number| shard_name(number, "xml", self.gzip)).collect();
        super::shards::write(&self.output, address, &names, writer, |number, out| {
            shards[number].write(self.gzip, out)
        })?;
        Ok(format!(
            "{} and their index, {}",
            count(shards.len(), "sitemap"),
            place::display(&main_file)
        ))
    }
}
