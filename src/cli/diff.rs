//! `sitemaplint diff`

use std::ffi::OsString;

use serde::Serialize;

use super::Outcome;
use super::inputs::InputFlags;
use super::output::{note, to_stdout};
use super::rules::TextOrJson;
use crate::Error;
use crate::place::{self, Memory, Opener, Target};
use crate::release::{self, Difference, Listed};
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
    let (settings, opener) = (arguments.flags.settings()?, arguments.flags.opener()?);
    let targets = arguments.flags.targets(&[arguments.old.clone(), arguments.new.clone()])?;
    let job = Job::new(&settings, place::now());
    let (old, new) =
        (read(&targets[0], &opener, &job, false)?, read(&targets[1], &opener, &job, true)?);
    let difference = release::compare(&old, &new);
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

fn read(target: &Target, opener: &Opener, job: &Job, is_new: bool) -> Result<Vec<Listed>, Error> {
    // A pipe can be read only once, so a file's bytes are taken here.
    let (name, bytes) = match target {
        Target::Path(path) if !path.is_dir() => {
            let read = std::fs::File::open(path).and_then(place::read_limited);
            (
                place::display(path),
                Some(read.map_err(|cause| Error::cannot("read", path.display(), cause))?.into()),
            )
        }
        Target::Stream(memory) => {
            let (name, bytes) = memory.contents().remove(0);
            (name, Some(bytes))
        }
        Target::Path(path) => (place::display(path), None),
        Target::Url(url) => (url.to_string(), None),
    };
    if let Some(saved) = bytes.as_deref().and_then(release::read_saved) {
        return saved.map_err(|cause| Error::cannot("read", &name, cause));
    }
    let target = match (target, bytes) {
        (Target::Path(path), Some(bytes)) if !path.is_file() => {
            Target::Stream(Memory::stream(&name, bytes))
        }
        _ => target.clone(),
    };
    let mut urls = Vec::new();
    let (trail, notes) = release::list(&opener.inputs(&[target]), job, |listed| {
        urls.push(Listed { url: listed.url, lastmod: listed.lastmod, ..Listed::default() })
    });
    notes.iter().for_each(note);
    trail.failures.iter().for_each(|failure| note(format_args!("warning: {failure}")));
    match trail.errors.into_iter().next() {
        Some(error) => Err(error),
        // What the new release lacks is simply removed, but a gap in the old one would hide removals.
        None if trail.is_incomplete && !is_new => {
            Err(Error::cannot("compare with", name, "some of its sitemaps were not read"))
        }
        None => Ok(urls),
    }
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
