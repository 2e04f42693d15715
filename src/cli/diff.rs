//! `sitemaplint diff`

use std::ffi::OsString;

use serde::Serialize;

use super::Outcome;
use super::inputs::InputFlags;
use super::output::{complain, note, to_stdout};
use super::rules::TextOrJson;
use super::side::Side;
use crate::Error;
use crate::place;
use crate::release::{Comparison, Difference, Release};
use crate::report::{difference, json};
use crate::site::Job;
use crate::source::{count, thousands};

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier release: a file, a folder, a server, or a list that `urls` saved
    old: OsString,
    /// The later release, likewise
    new: OsString,
    /// Exit with 1 when more URLs than this, or than this share of the old ones, are removed or moved
    #[arg(long, value_name = "N|N%", value_parser = allowance)]
    max_removed: Option<Allowance>,
    /// The report's format
    #[arg(long, visible_alias = "output-format", default_value = "text", help_heading = "Output")]
    format: TextOrJson,
    /// List every URL
    #[arg(long, help_heading = "Output")]
    show_all: bool,
    #[command(flatten)]
    flags: InputFlags,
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
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let opener = arguments.flags.opener()?;
    let settings = arguments.flags.settings(&opener.writer)?;
    let job = Job::new(&settings, place::now());
    if arguments.old == "-" && arguments.new == "-" {
        return Err(Error::new("stdin can be read only once"));
    }
    let (mut old_side, mut new_side) =
        (Side::open(&arguments.old, &opener)?, Side::open(&arguments.new, &opener)?);
    let (mut new, mut comparison) = (Release::default(), Comparison::default());
    let read =
        new_side.read(&job, &|_| true, &mut |url, lastmod| new.add(url, lastmod)).and_then(|()| {
            old_side.read(&job, &|url| new.lists(url), &mut |url, lastmod| {
                comparison.add_old(&new, url, lastmod)
            })
        });
    if let Err(objections) = read {
        return Ok(complain(&objections));
    }
    comparison.close();
    let difference = comparison.difference(&new);
    to_stdout(|out| match arguments.format {
        TextOrJson::Text => difference::write(&difference, arguments.show_all, out),
        TextOrJson::Json => {
            json::write_line(&Document { version: json::VERSION, difference: &difference }, out)
        }
    })?;

    let (gone, before) =
        (difference.summary.removed + difference.summary.moved, difference.summary.old);
    let allowed = match arguments.max_removed {
        None => usize::MAX,
        Some(Allowance::Urls(urls)) => urls,
        Some(Allowance::Percent(percent)) => (percent * before as f64 / 100.0) as usize,
    };
    if gone <= allowed {
        return Ok(Outcome::Passed);
    }
    note(format_args!(
        "Failed: {} removed or moved, and --max-removed allows {}",
        count(gone, "URL"),
        thousands(allowed)
    ));
    Ok(Outcome::Failed)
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
