//! The sitemaps that an index or robots.txt names.

use itertools::Itertools;

use super::queue::Queued;
use super::sitemap::Sitemap;
use crate::fetch::names;
use crate::model::{FactKind, Facts, FileFormat};
use crate::site::discover::{FoundBy, FoundSite};
use crate::source::quote;
use crate::value::url::Address;

#[derive(Default)]
pub struct Children {
    pub queued: Vec<Queued>,
    /// The sitemaps that are outside the site's folder or server, each with the reason.
    pub out_of_reach: Vec<(Address, String)>,
}

/// `index` is how the parent came to be read, or `None` when that is robots.txt.
pub fn of(
    parent: &Sitemap,
    index: Option<&Queued>,
    site: &FoundSite,
    facts: &mut Facts,
) -> Children {
    let document = parent.parsed.document();
    let context = &parent.context;
    let folder = context.location.as_ref().map(Address::folder);
    let is_at_root = folder.is_some() && folder == context.address;
    let mut children = Children::default();
    let named = document.locs().filter_map(|loc| Some((loc, loc.address()?)));
    for (loc, public) in named.unique_by(|(_, public)| public.key()) {
        let span = loc.value_span();
        if document.format == FileFormat::Robots && is_own_sitemap_on_other_origin(&public, site) {
            facts.add(&context.id, FactKind::NamedElsewhere { meant: None }.at(span));
        }
        match site.mount.locate(&public) {
            Ok(url) => children.queued.push(Queued {
                url,
                found_by: FoundBy::Named,
                named_at: Some(context.id.at(span)),
                lastmod: loc.lastmod().and_then(|node| Some((node.date()?, node.value_span()))),
                is_named_at_root: is_at_root || index.is_none_or(|index| index.is_named_at_root),
                depth: index.map_or(0, |index| index.depth + 1),
            }),
            Err(error) => {
                if has_no_file_named_like(&public, site) {
                    let name = quote(names::split(public.path()).1);
                    let cause = format!("the folder has no file named {name}");
                    facts.add(&context.id, FactKind::SeemsAbsent { cause, meant: None }.at(span));
                }
                children.out_of_reach.push((public, error.cause));
            }
        }
    }
    children
}

fn is_own_sitemap_on_other_origin(url: &Address, site: &FoundSite) -> bool {
    let Some(address) = site.mount.address.as_ref().filter(|_| site.is_address_given) else {
        return false;
    };
    let is_in_folder = || !site.is_served() && site.mount.has_file(names::split(url.path()).1);
    !address.origin.is(&url.origin) && (url.origin.is_alias_of(&address.origin) || is_in_folder())
}

/// Without an address a URL cannot be mapped to a path, but the sitemap is still missing if no file
/// in the whole folder has its name.
fn has_no_file_named_like(url: &Address, site: &FoundSite) -> bool {
    let name = names::split(url.path()).1;
    site.needs_all_sitemaps
        && site.mount.address.is_none()
        && !url.has_query()
        && !site.mount.has_file(name)
        && !site.seeds.iter().any(|(seed, _)| names::split(seed.path()).1 == name)
}
