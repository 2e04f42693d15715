//! `sitemaplint diff`

use super::values::Allowance;
use crate::place::Opener;
use crate::release::ListInfo;
use crate::report::redirect_map;
use crate::report::{difference_csv, summary};
use crate::source::printable;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::Exit;
use super::credentials::NamedServers;
use super::inputs::{self, InputFlags};
use super::output::{Destination, complain, note};
use super::progress::Terminal;

use super::side::Side;
use crate::Error;
use crate::parse::list::Clues;
use crate::place;
use crate::release::{Comparison, Difference, OldUrl, Redirects, Release};
use crate::report::{difference, json};
use crate::site::{Job, Pages};
use crate::source::{count, line_start, thousands};

const USER_HELP: &str = "Basic authentication, for each side that is a URL: when both are, both get \
    it. To keep it from one, save that side with `sitemaplint urls` and name the list";

#[derive(clap::Args)]
#[command(mut_arg("user", |flag| flag.help(USER_HELP).long_help(None)))]
pub struct Arguments {
    /// The earlier release: a file, a folder, a server, or a list from `urls` or another tool
    old: OsString,
    /// The later release, likewise
    new: OsString,
    /// Exit with 1 when more URLs than this, or than this share of the old ones, are removed or moved
    #[arg(long, value_name = "N|N%", value_parser = Allowance::parse)]
    max_removed: Option<Allowance>,
    /// Exit with 1 when more pages than this, or than this share of the old URLs, have broken: they are
    /// missing, failing or not indexable, and before were indexable or unchecked. Implies --pages
    #[arg(long, value_name = "N|N%", value_parser = Allowance::parse)]
    max_broken: Option<Allowance>,
    /// Ask the new release for each old URL, and hold a map of redirects to its targets;
    /// --max-removed then counts those that need fixing
    #[arg(long)]
    redirects: bool,
    /// Look at the pages of a side that is a folder or a server, to tell which changed or broke
    #[arg(long)]
    pages: bool,
    /// The report's format
    #[arg(long, visible_alias = "output-format", default_value = "text", help_heading = "Output")]
    format: DiffFormat,
    /// Write the report to a file instead of stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// List every URL
    #[arg(long, help_heading = "Output")]
    show_all: bool,
    /// Print nothing unless a gate fails
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,
    #[command(flatten)]
    flags: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DiffFormat {
    #[value(alias = "human")]
    Text,
    Json,
    /// A row for each URL that only one release lists, and for each that changed
    Csv,
    /// Each added, changed and removed URL, one to a line
    Lines,
    /// With --redirects, a map to edit: each old URL that needs a redirect, with a suggested target
    Map,
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    #[serde(flatten)]
    difference: &'a Difference<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redirects: Option<&'a [OldUrl<'a>]>,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    if matches!(arguments.format, DiffFormat::Map) && !arguments.redirects {
        return Err(Error::new("`--format map` needs `--redirects`"));
    }
    let sides = [inputs::named(&arguments.old)?, inputs::named(&arguments.new)?];
    let opener = arguments.flags.opener(&NamedServers { inputs: &sides, ..Default::default() })?;
    let settings = arguments.flags.groups(sides[1..].to_vec(), &opener)?.remove(0).0.settings;
    let job =
        Job { progress: &Terminal::new(arguments.quiet), ..Job::new(&settings, place::now()) };
    let mut compared = match Compared::read(arguments, &opener, &job) {
        Ok(compared) => compared,
        Err(errors) => return Ok(complain(&errors)),
    };
    let redirects = arguments.redirects.then(|| compared.request_old_urls(&job)).transpose()?;
    let Compared { new, comparison, new_info, notes, .. } = &compared;

    let address = (redirects.as_ref().map(Redirects::address))
        .or(settings.base_url.as_ref())
        .or(new_info.address.as_ref());
    let site_path = address.map_or("/", |address| address.path());
    let difference = comparison.difference(new, site_path);
    let old_urls = redirects.as_ref().map(|redirects| redirects.old_urls(comparison, new));
    let old_urls = old_urls.as_deref();
    let failures = arguments.failures(&difference, old_urls, compared.unread_rows);
    let is_silent = arguments.quiet && failures.is_empty();
    if !is_silent {
        notes.iter().for_each(note);
    }
    let write = |out: &mut dyn Write| match arguments.format {
        DiffFormat::Text => difference::write(&difference, old_urls, arguments.show_all, out),
        DiffFormat::Json => json::write_line(
            &Document { version: json::VERSION, difference: &difference, redirects: old_urls },
            out,
        ),
        DiffFormat::Csv => difference_csv::write(
            &difference,
            comparison.dropped(),
            old_urls,
            new.knows_pages(),
            site_path,
            out,
        ),
        DiffFormat::Map => redirect_map::write(old_urls.unwrap_or_default(), out),
        DiffFormat::Lines => {
            let added =
                comparison.arrived(new).filter(|_| !comparison.is_map()).map(|page| page.url());
            let changed = difference.changed.iter().map(|page| page.url.as_str());
            let mut urls = added.chain(changed).chain(comparison.dropped());
            urls.try_for_each(|url| writeln!(out, "{}", line_start(url)))
        }
    };
    if !is_silent || arguments.output.is_some() {
        Destination::of(arguments.output.as_deref(), &opener.writer).write(write)?;
    }
    job.interruption().map_or(Ok(()), Err)?;
    failures.iter().for_each(|failure| note(format_args!("Failed: {failure}")));
    Ok(if failures.is_empty() { Exit::Passed } else { Exit::Failed })
}

/// The two releases, once both are read.
struct Compared {
    new_side: Side,
    new: Release,
    new_info: ListInfo,
    comparison: Comparison,
    unread_rows: usize,
    /// What was assumed and missed, a line each.
    notes: Vec<String>,
}

impl Compared {
    fn read(arguments: &Arguments, opener: &Opener, job: &Job) -> Result<Self, Vec<Error>> {
        if arguments.old == "-" && arguments.new == "-" {
            return Err(vec![Error::new("stdin can be read only once")]);
        }
        let open = |name| Side::open(name, opener).map_err(|error| vec![error]);
        let mut old_side = open(&arguments.old)?;
        let mut new_side = open(&arguments.new)?;
        let pages =
            Pages { is_for_unread_list: matches!(old_side, Side::List { .. }), ..Pages::default() };
        let job = Job {
            pages: (arguments.pages || arguments.max_broken.is_some()).then_some(pages),
            ..job.clone()
        };

        let mut new = Release::default();
        let new_info = new_side.read(&job, Clues::default(), &mut |row| new.add(row))?;
        if arguments.max_broken.is_some() && !new.knows_pages() {
            let cause = "it says of no page whether that can be indexed; name the site, or a list that `urls --pages` saved";
            return Err(vec![Error::cannot(
                "count broken pages in",
                arguments.new.display(),
                cause,
            )]);
        }
        let address = new.first_address();
        let is_listed = |url: &str| new.lists(url);
        let clues =
            Clues { address: address.as_ref(), is_listed: Some(&is_listed), ..Clues::default() };
        let mut comparison = Comparison::new(arguments.redirects);
        let old_info = old_side.read(&job, clues, &mut |row| comparison.add_old(&new, row))?;
        comparison.close(old_info.is_map);

        let mut notes = Vec::new();
        for (name, info) in [(&arguments.old, &old_info), (&arguments.new, &new_info)] {
            let name = printable(&name.to_string_lossy()).into_owned();
            notes.extend(
                summary::of_coverage(&info.coverage).iter().map(|line| format!("{name}: {line}")),
            );
        }
        if comparison.is_map() && !arguments.redirects {
            notes.push(
                "The old list is a map of redirects; --redirects holds each row to its target"
                    .into(),
            );
        }
        if let pages @ 1.. = comparison.uncompared() {
            let pages = count(pages, "page");
            notes.push(format!("Did not compare the content of {pages}, since two versions of sitemaplint saved the lists"));
        }
        let unread_rows = old_info.unread_rows + new_info.unread_rows;
        Ok(Self { new_side, new, new_info, comparison, unread_rows, notes })
    }

    fn request_old_urls(&mut self, job: &Job) -> Result<Redirects, Error> {
        let Side::Site(inputs) = &self.new_side else {
            return Err(Error::new("`--redirects` needs a folder or a server as the new release"));
        };
        let redirects = Redirects::request(
            &inputs[0],
            job,
            &self.comparison,
            &self.new,
            &mut self.new_info.surveyors,
        )?;
        let notes = redirects.notes(&self.comparison).into_iter();
        self.notes.extend(notes.filter(|line| !self.new_info.coverage.assumptions.contains(line)));
        Ok(redirects)
    }
}

impl Arguments {
    /// Why each gate fails, if it does.
    fn failures(
        &self,
        difference: &Difference,
        old_urls: Option<&[OldUrl]>,
        unread_rows: usize,
    ) -> Vec<String> {
        let totals = &difference.summary;
        let (lost, how) = match old_urls {
            Some(old_urls) => (
                old_urls.iter().filter(|old_url| !old_url.outcome.is_sound()).count(),
                "not properly redirected",
            ),
            None => (totals.removed + totals.moved, "removed or moved"),
        };
        let removed = self.max_removed.and_then(|most| most.exceeded_by(lost, totals.old));
        let removed = removed.map(|most| {
            format!("{} {how}, and --max-removed allows {}", count(lost, "URL"), thousands(most))
        });
        let broken = self.max_broken.and_then(|most| most.exceeded_by(totals.broken, totals.old));
        let broken = broken.map(|most| {
            format!(
                "{} broke, and --max-broken allows {}",
                count(totals.broken, "page"),
                thousands(most)
            )
        });
        let unread = (self.max_removed.is_some() && unread_rows > 0).then(|| {
            format!("{} could not be read, so --max-removed cannot pass", count(unread_rows, "row"))
        });
        [broken, removed, unread].into_iter().flatten().collect()
    }
}
