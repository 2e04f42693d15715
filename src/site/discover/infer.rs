//! Working out where a folder will be published, from the URLs that name its files.

use itertools::Itertools;

use crate::fetch::{Mount, Need, PlaceKind, names};
use crate::model::{Document, Node};
use crate::parse::{self, Contents};
use crate::source::Source;
use crate::source::count;
use crate::value::url::Address;

/// This many URLs show the address as reliably as all of them would.
pub const SAMPLE_SIZE: usize = 50;
/// The start of a file that holds such a sample.
const SAMPLE_BYTES: usize = 256 << 10;

/// Infers the address from the sitemaps that robots.txt names, or else from the first index whose
/// sitemaps can be found.
pub fn from_sitemaps<'a>(
    mount: &Mount,
    robots: Option<&Address>,
    mut indexes: impl Iterator<Item = &'a Address>,
) -> Option<Address> {
    let infer_from = |own: &Address, parse: fn(&Contents) -> Document| {
        // `/en/sitemap.xml` must not be taken for the index that lists it.
        let (found, address) = best_fit(&sample_of_file(mount, own, parse), |path| {
            mount.has_file(path) && !mount.below(path).is_same_static_file(own)
        })?;
        log::debug!(
            "the address is {address}: from there, {} that {} names can be found",
            count(found, "sitemap"),
            mount.place.name(own)
        );
        Some(address)
    };
    let by_robots = robots.and_then(|url| infer_from(url, parse::robots::document));
    let address = by_robots.or_else(|| indexes.find_map(|url| infer_from(url, parse::sitemap)))?;
    Some(by_cname(mount, address))
}

/// A folder whose `CNAME` names the host is published at the top of that host.
fn by_cname(folder: &Mount, address: Address) -> Address {
    let names_host = folder.place.get(&folder.below("CNAME"), Need::Start(256)).is_ok_and(|file| {
        Source::decode(&file.body).text.trim().eq_ignore_ascii_case(&address.origin.host)
    });
    match address.join("/") {
        Some(top) if names_host => {
            log::debug!("the site is at {top}, since its CNAME file names that host");
            top
        }
        _ => address,
    }
}

/// Infers the address from where the listed pages are found.
pub fn from_pages(files: &Mount, pages: &[Address]) -> Option<Address> {
    let first = pages.first()?;
    match files.place.kind() {
        // In a folder with no pages, every address gives the same responses.
        PlaceKind::Folder => best_fit(pages, |path| files.has_page(path))
            .map(|(found, address)| {
                log::debug!(
                    "the address is {address}: from there, {found} of the first {} can be found",
                    count(pages.len(), "listed page")
                );
                by_cname(files, address)
            })
            .or_else(|| if has_pages(files) { None } else { first.join("/") }),
        PlaceKind::Server { .. } => first
            .join(files.root.path())
            .filter(|address| first.below(address).is_some())
            .or_else(|| first.join("/")),
        PlaceKind::Stream => None,
    }
}

pub fn has_pages(files: &Mount) -> bool {
    files
        .place
        .files(&files.root, &names::is_page)
        .is_some_and(|inventory| !inventory.files.is_empty())
}

/// The folder above a sitemap from which the most of its URLs exist, with `usual` winning a tie.
/// `None` when no folder has any.
pub fn root_of<'a>(
    top: &Mount,
    sitemap: &'a str,
    usual: &str,
    address: Option<&Address>,
) -> Option<&'a str> {
    let urls = sample_of_file(top, &top.below(sitemap), parse::sitemap);
    let found_from = |root: &str| {
        let exists = |path: &str| top.has_page(&format!("{root}{path}"));
        match address {
            Some(address) => {
                urls.iter().filter_map(|url| url.below(address)).filter(|path| exists(path)).count()
            }
            None => best_fit(&urls, exists).map_or(0, |(found, _)| found),
        }
    };
    let scored = names::folders_above(sitemap).map(|root| (found_from(root), root == usual, root));
    scored.max().filter(|&(found, ..)| found > 0).map(|(.., root)| root)
}

pub fn sample<'a>(locs: impl Iterator<Item = Node<'a>>) -> Vec<Address> {
    locs.filter_map(Node::address).take(SAMPLE_SIZE).collect()
}

/// The first URLs of a file. An unreadable file gives none, and is reported when it is loaded.
pub(super) fn sample_of_file(
    mount: &Mount,
    url: &Address,
    parse: fn(&Contents) -> Document,
) -> Vec<Address> {
    let Ok(response) = mount.place.get(url, Need::Start(SAMPLE_BYTES)) else { return Vec::new() };
    sample(parse(&parse::start_of(&response.body)).locs())
}

/// Finds the folder URL below which the most of `urls` exist, and gives that count with it. The
/// folder must hold all the URLs of its origin, and the highest folder wins a tie.
fn best_fit(urls: &[Address], exists: impl Fn(&str) -> bool) -> Option<(usize, Address)> {
    let folders_above = |url: &Address| {
        let slashes = url.path().match_indices('/').take(SAMPLE_SIZE);
        slashes
            .filter_map(|(end, _)| url.join(&format!("{}{}", url.origin.text, &url.path()[..=end])))
            .collect_vec()
    };
    let candidates = urls.iter().flat_map(folders_above).unique_by(|folder| folder.to_string());
    let scored = candidates.filter_map(|candidate| {
        let own = urls.iter().filter(|url| url.origin.is(&candidate.origin));
        let below: Vec<_> = own.map(|url| url.below(&candidate)).collect::<Option<_>>()?;
        Some((below.iter().filter(|below| exists(below)).count(), candidate))
    });
    scored.filter(|(found, _)| *found > 0).min_by_key(|(found, _)| std::cmp::Reverse(*found))
}
