//! `--previous`

use std::ffi::OsStr;

use itertools::Itertools;

use super::output::note;
use super::side::Side;
use crate::Error;
use crate::pages::PreviousRelease;
use crate::parse::list::ListContext;
use crate::place::{Opener, Target, real_path};
use crate::release::PreviousBuilder;
use crate::report::summary;
use crate::site::{Job, PageOptions};

/// Reads the previous release from `name`. `targets` and `job` are those of the new release.
pub fn read(
    name: &OsStr,
    targets: &[Target],
    opener: &Opener,
    job: &Job,
) -> Result<PreviousRelease, Error> {
    let old = super::inputs::named(name)?;
    let shown = name.to_string_lossy();
    if targets.iter().any(|target| is_same(target, &old)) {
        note(format_args!("warning: {shown} is compared with itself, so no page can have changed"));
    }
    // `--pages-from` and `--crawl` apply only to the new release.
    let pages = job.pages.clone().map(|pages| PageOptions { from: None, crawls: false, ..pages });
    let mut builder = PreviousBuilder::default();
    let info = Side::open(name, opener)?
        .read(&Job { pages, ..job.clone() }, ListContext::default(), &mut |row| builder.add(row))
        .map_err(|errors| Error::new(errors.iter().join("\n  ")))?;
    let notes = summary::of_coverage(&info.coverage).into_iter();
    let notes = notes.map(|line| format!("{shown}: {line}")).collect();
    Ok(PreviousRelease { notes, ..builder.finish(&shown)? })
}

fn is_same(one: &Target, other: &Target) -> bool {
    match (one, other) {
        (Target::Path(one), Target::Path(other)) => {
            matches!((real_path(one), real_path(other)), (Ok(one), Ok(other)) if one == other)
        }
        (Target::Url { url: one, .. }, Target::Url { url: other, .. }) => one == other,
        _ => false,
    }
}
