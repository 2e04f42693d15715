//! `sitemaplint diff`

use std::ffi::OsString;
use std::path::PathBuf;

use serde::Serialize;

use super::Exit;
use super::credentials::NamedServers;
use super::inputs::{self, InputFlags};
use super::output::note_coverage;
use super::output::{Destination, complain, note};
use super::progress::Terminal;

use super::side::Side;
use crate::Error;
use crate::parse::list::Clues;
use crate::place;
use crate::release::{Comparison, Difference, OldUrl, Redirects, Release};
use crate::report::{difference, json, moves};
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
    #[arg(long, value_name = "N|N%", value_parser = allowance)]
    max_removed: Option<Allowance>,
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
    #[command(flatten)]
    flags: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DiffFormat {
    #[value(alias = "human")]
    Text,
    Json,
    /// A row for each URL that only one release lists, and with --pages for each that changed
    Csv,
    /// Each added, changed and removed URL, one to a line
    Lines,
}

#[derive(Clone, Copy)]
enum Allowance {
    Urls(usize),
    Percent(f64),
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
    let sides = [inputs::named(&arguments.old)?, inputs::named(&arguments.new)?];
    let opener = arguments.flags.opener(&NamedServers { inputs: &sides, ..Default::default() })?;
    let settings = arguments.flags.groups(sides[1..].to_vec(), &opener)?.remove(0).0.settings;
    let job = Job { progress: &Terminal::new(false), ..Job::new(&settings, place::now()) };
    let listing = Job { pages: arguments.pages.then(Pages::default), ..job.clone() };
    if arguments.old == "-" && arguments.new == "-" {
        return Err(Error::new("stdin can be read only once"));
    }
    let (mut old_side, mut new_side) =
        (Side::open(&arguments.old, &opener)?, Side::open(&arguments.new, &opener)?);
    let (mut new, mut comparison) = (Release::default(), Comparison::new(arguments.redirects));
    let read = new_side.read(&listing, Clues::default(), &mut |row| new.add(row)).and_then(
        |new_listing| {
            let (address, is_listed) = (new.first_address(), |url: &str| new.lists(url));
            let clues = Clues {
                address: address.as_ref(),
                is_listed: Some(&is_listed),
                ..Clues::default()
            };
            let old_listing =
                old_side.read(&listing, clues, &mut |row| comparison.add_old(&new, row))?;
            Ok((old_listing, new_listing))
        },
    );
    let (old_listing, mut new_listing) = match read {
        Ok(listings) => listings,
        Err(errors) => return Ok(complain(&errors)),
    };
    note_coverage(&old_listing.coverage, Some(&arguments.old.to_string_lossy()));
    note_coverage(&new_listing.coverage, Some(&arguments.new.to_string_lossy()));
    comparison.close();
    if comparison.is_map() && !arguments.redirects {
        note("The old list is a map of redirects; --redirects holds each row to its target");
    }

    let redirects = match &new_side {
        _ if !arguments.redirects => None,
        Side::Site(inputs) => {
            Some(Redirects::ask(&inputs[0], &job, &comparison, &new, &mut new_listing.surveyors)?)
        }
        Side::List { .. } => {
            return Err(Error::new("`--redirects` needs a folder or a server as the new release"));
        }
    };
    let notes = redirects.iter().flat_map(|redirects| redirects.notes(&comparison));
    notes.filter(|line| !new_listing.coverage.assumptions.contains(line)).for_each(note);
    let address = (redirects.as_ref().map(Redirects::address))
        .or(settings.base_url.as_ref())
        .or(new_listing.address.as_ref());
    let site_path = address.map_or("/", |address| address.path());
    let difference = comparison.difference(&new, site_path);
    let old_urls = redirects.as_ref().map(|redirects| redirects.old_urls(&comparison, &new));
    let old_urls = old_urls.as_deref();
    Destination::of(arguments.output.as_deref(), &opener.writer).write(|out| {
        match arguments.format {
            DiffFormat::Text => difference::write(&difference, old_urls, arguments.show_all, out),
            DiffFormat::Json => json::write_line(
                &Document { version: json::VERSION, difference: &difference, redirects: old_urls },
                out,
            ),
            DiffFormat::Csv => moves::write_csv(
                &difference,
                comparison.dropped(),
                old_urls,
                arguments.pages,
                site_path,
                out,
            ),
            DiffFormat::Lines => {
                let added = comparison.arrived(&new).map(|page| page.url());
                let changed = difference.changed.iter().map(|page| page.url.as_str());
                let mut urls = added.chain(changed).chain(comparison.dropped());
                urls.try_for_each(|url| writeln!(out, "{}", line_start(url)))
            }
        }
    })?;
    job.interruption().map_or_else(|| Ok(gate(arguments.max_removed, &difference, old_urls)), Err)
}

fn gate(
    allowance: Option<Allowance>,
    difference: &Difference,
    old_urls: Option<&[OldUrl]>,
) -> Exit {
    let totals = &difference.summary;
    let (lost, how) = match old_urls {
        Some(old_urls) => (
            old_urls.iter().filter(|old_url| !old_url.outcome.is_sound()).count(),
            "not properly redirected",
        ),
        None => (totals.removed + totals.moved, "removed or moved"),
    };
    let allowed = match allowance {
        None => usize::MAX,
        Some(Allowance::Urls(urls)) => urls,
        Some(Allowance::Percent(percent)) => (percent * totals.old as f64 / 100.0) as usize,
    };
    if lost <= allowed {
        return Exit::Passed;
    }
    note(format_args!(
        "Failed: {} {how}, and --max-removed allows {}",
        count(lost, "URL"),
        thousands(allowed)
    ));
    Exit::Failed
}

fn allowance(text: &str) -> Result<Allowance, &'static str> {
    let allowance = match text.strip_suffix('%') {
        Some(percent) => percent
            .parse()
            .ok()
            .filter(|percent| (0.0..=100.0).contains(percent))
            .map(Allowance::Percent),
        None => text.parse().ok().map(Allowance::Urls),
    };
    allowance.ok_or("expected a number of URLs such as 100, or a share such as 5%")
}
