//! A file that the user named, and that turns out to be a list of URLs.

use crate::Error;
use crate::diagnostic::{CoverageLog, Gap};
use crate::model::{Context, FileFormat};
use crate::parse::list::{Layout, ListContext};
use crate::parse::{Contents, Parsed};
use crate::site::Job;
use crate::site::Purpose;
use crate::site::job::CAN_SURVEY;

pub fn context_of(context: &Context) -> ListContext<'_> {
    ListContext {
        name: context.path(),
        address: context.address.as_ref(),
        column: context.policy.list_column.as_deref(),
        is_listed: None,
    }
}

/// Reads the list, and says what it was taken for and what was left out of it.
pub fn read(
    contents: Contents,
    context: &Context,
    job: &Job,
    coverage: &mut CoverageLog,
) -> (Parsed, Option<Layout>) {
    let path = context.path();
    if !CAN_SURVEY {
        // A list is only of use for its pages.
        coverage.errors.push(Error::cannot("check", path, "it is a list of URLs, not a sitemap"));
        return (Parsed::absent(FileFormat::List), None);
    }
    let read = Layout::of(&contents.bytes, &context_of(context)).and_then(|layout| {
        coverage.assume(format!("Took {path} for {}", layout.in_words()));
        let (parsed, omissions) = Parsed::list(contents, &layout, &context_of(context));
        omissions.map_err(|cause| cause.to_string())?.note(path, coverage);
        Ok((parsed, Some(layout)))
    });
    match &read {
        Err(cause) => coverage.errors.push(Error::cannot("read", path, cause)),
        Ok(_) if job.purpose == Purpose::Check && job.pages.is_none() => {
            let reason = "it is a list of URLs, not a sitemap; `--pages` tells what each answers";
            coverage.note(Gap::Page, path, reason);
        }
        Ok((list, _)) if list.document().locs().next().is_none() => {
            coverage.errors.push(Error::cannot("use", path, "it lists nothing"));
        }
        Ok(_) => {}
    }
    read.unwrap_or_else(|_| (Parsed::absent(FileFormat::List), None))
}
