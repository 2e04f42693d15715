//! Queues the sitemaps that an index or robots.txt names.

use foldhash::HashSet;

use super::Sitemap;
use super::loader::{Loader, Queued};
use crate::diagnostic::Gap;
use crate::fetch::names;
use crate::lint::Mention;
use crate::model::{Document, FactKind, FileFormat};
use crate::site::discover::FoundBy;
use crate::source::{count, quote};
use crate::value::url::Address;

/// A server can make up indexes without end.
const MOST_DEPTH: usize = 4;
const MOST_NESTED_INDEXES: usize = 100;
const MOST_NESTED_SITEMAPS: usize = 2000;

impl Loader<'_> {
    pub(super) fn queue_children_of_index(
        &mut self,
        index: &Sitemap,
        number: usize,
        queued: &Queued,
    ) {
        let (document, context) = (index.parsed.document(), &index.context);
        if queued.depth > 0 && context.is_served {
            self.nested_indexes += 1;
            self.nested_sitemaps += document.size_hint();
        }
        if self.nested_indexes > MOST_NESTED_INDEXES || self.nested_sitemaps > MOST_NESTED_SITEMAPS
        {
            return self.give_up(&context.path);
        }
        if queued.depth == MOST_DEPTH {
            let reason = "the sitemaps that it names are nested too deep";
            return self.loaded.coverage.note(Gap::Unread, &context.path, reason);
        }
        let folder = context.location.as_ref().map(Address::folder);
        let is_at_root = folder.is_some() && folder == context.address;
        self.queue_children(
            document,
            number,
            queued.is_named_at_root || is_at_root,
            queued.depth + 1,
        );
    }

    /// They go ahead of the files that were only found by their names.
    pub(super) fn queue_children(
        &mut self,
        parent: &Document,
        number: usize,
        is_named_at_root: bool,
        depth: usize,
    ) {
        let (mut children, mut named) = (Vec::new(), HashSet::default());
        for loc in parent.locs() {
            let Some(public) = loc.address() else { continue };
            if !named.insert(public.key()) {
                continue;
            }
            let span = loc.value_span();
            if parent.format == FileFormat::Robots && self.is_own_under_another_origin(&public) {
                self.loaded.facts[number].push(FactKind::NamedElsewhere(None).at(span));
            }
            match self.site.mount.locate(&public) {
                Ok(url) => {
                    let lastmod =
                        loc.lastmod().and_then(|node| Some((node.date()?, node.value_span())));
                    let mention = Some(Mention { from: number, to: number, span, lastmod });
                    let found_by = FoundBy::Named;
                    children.push(Queued { url, found_by, mention, is_named_at_root, depth });
                }
                Err(error) => {
                    self.loaded.coverage.note(Gap::Unread, public.as_str(), &error.cause);
                    if parent.format == FileFormat::Robots {
                        self.outside_robots_lines.insert(public.to_string());
                    }
                    if self.has_no_file_named_like(&public) {
                        let name = quote(names::split(public.path()).1);
                        let cause = format!("the folder has no file named {name}");
                        self.loaded.facts[number].push(FactKind::SeemsAbsent(cause).at(span));
                    }
                }
            }
        }
        for child in children.into_iter().rev() {
            self.queue.push_front(child);
        }
    }

    pub(super) fn give_up(&mut self, name: &str) {
        let reason = format!(
            "the indexes seem to go on without end, so the run gave up here, with {} still to read",
            count(self.queue.len(), "more sitemap")
        );
        self.loaded.coverage.note(Gap::Damaged, name, &reason);
        self.queue.clear();
    }

    fn is_own_under_another_origin(&self, url: &Address) -> bool {
        let Some(address) = self.context.given_address() else { return false };
        if address.origin.is(&url.origin) {
            return false;
        }
        url.origin.is_twin_of(&address.origin)
            || (!self.site.is_served() && self.site.mount.has_file(names::split(url.path()).1))
    }

    /// With no address a URL maps to no path, but a whole folder can still lack every file of its name.
    fn has_no_file_named_like(&self, url: &Address) -> bool {
        let (site, name) = (self.site, names::split(url.path()).1);
        site.is_whole
            && site.mount.address.is_none()
            && !url.has_query()
            && !site.mount.has_file(name)
            && !site.seeds.iter().any(|(seed, _)| names::split(seed.path()).1 == name)
    }
}
