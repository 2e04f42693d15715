//! Notes the gaps that a fetched file leaves when it is unreadable in part, or empty.

use crate::diagnostic::{CoverageLog, Gap};
use crate::model::{Context, Coverage, Document, FaultKind, File, FileFormat};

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
