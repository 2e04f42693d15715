//! What of a file that arrived could not be read.

use crate::Error;
use crate::diagnostic::{CoverageLog, Gap};
use crate::model::{Context, Coverage, Document, FaultKind, File, FileFormat};
use crate::site::job::Job;

pub fn note_file(coverage: &mut CoverageLog, document: &Document, context: &Context) {
    let is_robots = document.format == FileFormat::Robots;
    match document.coverage() {
        Coverage::Partial(why) | Coverage::Unread(why) => {
            // In a folder, a template is the source of a sitemap rather than a broken one.
            let is_source =
                !context.is_served && document.has_fault(|kind| *kind == FaultKind::Template);
            let gap = if is_source || is_robots { Gap::Unread } else { Gap::Damaged };
            coverage.note(gap, context.path(), why);
        }
        Coverage::Whole => {
            let is_empty = !is_robots
                && document.format != FileFormat::List
                && document.locs().next().is_none();
            // A news sitemap is empty on a day with no news.
            if is_empty && !File::new(document, context).is_for_news() {
                coverage.note_empty_sitemap(context.path());
            }
        }
    }
}

pub fn note_list(coverage: &mut CoverageLog, list: &Document, context: &Context, job: &Job) {
    let path = context.path();
    for fault in &list.faults {
        match &fault.kind {
            FaultKind::UnreadableList(cause) => {
                return coverage.errors.push(Error::cannot("read", path, cause));
            }
            FaultKind::CellsWithNoUrl(cells) => {
                coverage.note(Gap::Cells, path, &format!("it has {cells}"))
            }
            _ => {}
        }
    }
    if job.runs_rules && job.pages.is_none() {
        coverage.note(
            Gap::Page,
            path,
            "it is a list of URLs, not a sitemap; `--pages` tells what each answers",
        );
    } else if list.locs().next().is_none() {
        coverage.errors.push(Error::cannot("use", path, "it lists nothing"));
    }
}
