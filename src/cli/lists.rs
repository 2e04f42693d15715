//! Where the pages of another tool's list are, when the user did not say.

use std::io::Read;

use crate::Error;
use crate::config::Settings;
use crate::parse::list::{self, Layout, ListContext};
use crate::place::{self, Opener, Target};
use crate::site::PageOptions;
use crate::value::url::Address;

/// An exported list may be saved anywhere, so its pages are requested from their own site:
/// `--base-url`, or else the site of the first URL. If the list is in a build folder, the pages are
/// looked for in that folder.
pub fn find_pages(
    targets: &[Target],
    settings: &mut Settings,
    pages: &mut PageOptions,
    opener: &Opener,
) -> Result<(), Error> {
    let server = pages.from.as_ref().filter(|from| from.place.kind().is_server());
    let address = settings.base_url.clone().or(server.map(|from| from.root.clone()));
    let first_urls: Option<Vec<_>> = targets
        .iter()
        .map(|target| first_url(target, address.as_ref(), settings.policy.list_column.as_deref()))
        .collect();
    let Some(first) = first_urls.and_then(|urls| urls.into_iter().next()) else { return Ok(()) };
    let own_site = first.parse().ok().and_then(|url: Address| url.join("/"));
    let Some(site) = settings.base_url.clone().or(own_site) else {
        return Err(Error::new(
            "the list holds bare paths; pass `--base-url` to say which site they are on",
        ));
    };
    if pages.from.is_none() && !targets.iter().any(is_in_build) {
        super::output::note(format_args!(
            "Requesting the listed pages from {site} (--pages-from sets that)"
        ));
        pages.from = Some(opener.pages(site.as_str())?);
    }
    settings.base_url = Some(site);
    Ok(())
}

/// Whether the targets are lists whose pages are requested from this site.
pub fn have_pages_on(site: &Address, targets: &[Target], column: Option<&str>) -> bool {
    targets
        .iter()
        .all(|target| !is_in_build(target) && first_url(target, Some(site), column).is_some())
}

fn is_in_build(target: &Target) -> bool {
    matches!(target, Target::Path(path) if path.with_file_name("index.html").is_file())
}

/// `None` unless the target is a list. Read errors are ignored here, since the run reports them.
fn first_url(target: &Target, address: Option<&Address>, column: Option<&str>) -> Option<String> {
    let (name, mut preview) = match target {
        Target::Path(path) if path.is_file() => {
            let mut preview = Vec::new();
            std::fs::File::open(path)
                .ok()?
                .take(list::PREVIEW_BYTES)
                .read_to_end(&mut preview)
                .ok()?;
            (place::display(path), preview)
        }
        Target::Stream(memory) => {
            memory.contents().pop().map(|(name, bytes)| (name, bytes.to_vec()))?
        }
        _ => return None,
    };
    preview.truncate(list::PREVIEW_BYTES as usize);
    let context = ListContext { name: &name, address, column, is_listed: None };
    let layout = list::is_list(&preview, &context).then(|| Layout::of(&preview, &context))?.ok()?;
    let mut first = None;
    // Errors are ignored: the preview may end in the middle of a row, and only the first is needed.
    _ = layout.read(&preview[..], &context, &mut |row| {
        _ = first.get_or_insert_with(|| row.url.to_owned())
    });
    first
}
