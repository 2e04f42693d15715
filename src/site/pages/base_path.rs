//! A base path that a generator dropped or doubled, which shows in where the pages really are.

use crate::model::{BasePath, Fact, FactKind, File};
use crate::site::infer;
use crate::site::mount::Mount;
use crate::site::place::Want;

/// Enough to tell, and few enough to ask of a server.
const WITNESSES: usize = 8;

pub fn mistake(file: &File, pages: &Mount) -> Option<Fact> {
    let address = file
        .context
        .address
        .as_ref()
        .filter(|address| file.context.is_address_given && address.path() != "/")?;
    let first = file.document.locs().next().filter(|_| file.document.format.lists_pages())?;
    let (base, doubled) = (address.normal_tail(), address.descend(&address.path()[1..]));
    let tails = || {
        file.document
            .locs()
            .filter_map(|loc| loc.url())
            .filter(|url| url.origin.is(&address.origin))
            .map(|url| url.normal_tail())
    };
    let is_below =
        |tail: &str, folder: &str| tail.starts_with(folder) || tail == folder.trim_end_matches('/');
    let (mistake, wrong_top) = if tails().all(|tail| !is_below(&tail, &base)) {
        (BasePath::Dropped, address.join("/")?)
    } else if tails().all(|tail| is_below(&tail, &doubled.normal_tail())) {
        (BasePath::Doubled, doubled)
    } else {
        return None;
    };

    let exists = |path: &str| match pages.place.kind().is_server() {
        true => pages
            .place
            .get(&pages.below(path), Want::Start(0))
            .is_ok_and(|answer| answer.is_success()),
        false => pages.has_page(path),
    };
    let urls = infer::urls(file.document.locs().take(WITNESSES));
    let is_misplaced = |url: &&crate::value::url::Address| {
        url.below(&wrong_top).is_some_and(|meant| {
            exists(&meant) && !url.below(address).is_some_and(|listed| exists(&listed))
        })
    };
    // Any folder has an index page, so the home page alone proves nothing.
    let misplaced = urls.iter().filter(is_misplaced).count();
    (misplaced * 2 > urls.len() && (misplaced > 1 || mistake == BasePath::Doubled))
        .then(|| FactKind::BasePath(mistake).at(first.value_span()))
}
