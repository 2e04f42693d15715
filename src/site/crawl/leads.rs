//! Files that are still to be read, and what it means when one leads nowhere.

use foldhash::HashSet;

use super::{Crawl, Visit};
use crate::Error;
use crate::engine::Reference;
use crate::model::{Context, Document, FactKind, Failure, FaultKind, File, Format, Node, Verdict};
use crate::parse::Contents;
use crate::site::discover;
use crate::site::handle::Handle;
use crate::site::place::{Miss, Place, Sought};
use crate::site::plan::Found;
use crate::source::{Source, Span};

/// A file that is still to be read.
pub(super) struct Lead {
    pub handle: Handle,
    pub found: Found,
    /// What names it. `to` is set once it is read.
    pub referrer: Option<Reference>,
    pub is_named_at_root: bool,
    pub nesting: usize,
}

impl Crawl<'_> {
    /// Queues the sitemaps that the file about to be added names, ahead of those that were only found.
    pub(super) fn add_leads(&mut self, file: &File, is_named_at_root: bool, nesting: usize) {
        let index = self.crawled.files.len();
        self.crawled.facts.resize_with(index + 1, Vec::new);
        let (mut leads, mut named) = (Vec::new(), HashSet::default());
        for (loc, url) in file.document.locs().filter_map(|loc| Some((loc, loc.address()?))) {
            if !named.insert(url.key()) {
                continue;
            }
            let lastmod = loc.lastmod().and_then(|node| Some((node.date()?, node.value_span())));
            let referrer =
                Some(Reference { from: index, to: index, span: loc.value_span(), lastmod });
            let lead =
                |handle| Lead { handle, found: Found::Named, referrer, is_named_at_root, nesting };
            match self.site.place.locate(self.site.address.as_ref(), &url, Sought::File) {
                Ok(handle) => leads.push(lead(handle)),
                Err(Miss::Failed(failure))
                    if !self.site.is_address_given
                        || file.verdict(&url.origin) == Verdict::Local =>
                {
                    self.miss(
                        &lead(Handle::Remote(url)),
                        Miss::Unchecked(format!(
                            "{}; pass `--base-url` to make that an error",
                            failure.cause()
                        )),
                    );
                }
                Err(miss) => self.miss(&lead(Handle::Remote(url)), miss),
            }
        }
        leads.into_iter().rev().for_each(|lead| self.leads.push_front(lead));
    }

    /// A file that was only found by its name may be a link out of the folder, or no file at all.
    pub(super) fn stays_inside(&self, lead: &Lead) -> Result<(), Miss> {
        match (&self.site.place, &lead.handle, lead.found) {
            (Place::Folder(folder), Handle::Disk(path), Found::UsualName | Found::Searched) => {
                let names: Vec<_> =
                    path.strip_prefix(&folder.root).unwrap_or(path).iter().collect();
                folder
                    .find(&names)?
                    .map(drop)
                    .ok_or_else(|| Miss::Unchecked("it is not a regular file".into()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_something_else(&self, lead: &Lead, document: &Document) -> bool {
        let is_no_sitemap = |kind: &FaultKind| {
            matches!(kind, FaultKind::HtmlPage | FaultKind::UnknownRoot | FaultKind::NoUrls)
        };
        let is_prose = || {
            document.format == Format::Text
                && document.locs().filter_map(Node::key).count() * 2 < document.size_hint()
        };
        // Crawlers try `sitemap.xml` whatever else there is, so it must be one unless others are named.
        let is_only_hope = lead.found == Found::UsualName
            && lead.handle.name().rsplit('/').next() == Some(discover::USUAL_NAMES[0])
            && self.by_hash.is_empty();
        let is_guess = matches!(lead.found, Found::UsualName | Found::Searched) && !is_only_hope;
        is_guess && (document.has_fault(is_no_sitemap) || is_prose())
    }

    pub(super) fn miss(&mut self, lead: &Lead, miss: Miss) {
        let name = lead.handle.name();
        let is_remote = matches!(lead.handle, Handle::Remote(_));
        match (miss, lead.referrer, lead.found) {
            (Miss::Failed(failure), Some(Reference { from: file, span, .. }), _) if is_remote => {
                self.trail.fail(&name, &failure);
                self.crawled.facts[file].push(FactKind::Unreadable(failure).at(span));
            }
            (Miss::Failed(Failure::Missing(_)), _, Found::UsualName) => {}
            (Miss::Failed(failure @ Failure::Broken(_)), ..) if is_remote => {
                // A server that fails at one guess would fail at the rest, and as slowly.
                self.leads.retain(|other| other.found != Found::UsualName);
                if lead.found == Found::Given || self.by_hash.is_empty() {
                    self.add_unreadable(&lead.handle, self.context_of(lead, &lead.handle), failure);
                } else {
                    self.trail.skip(&name, failure.cause());
                }
            }
            (Miss::Unchecked(reason), _, found) if found != Found::Given => {
                self.trail.is_incomplete |= found == Found::Named;
                self.trail.skip(&name, &reason);
            }
            (miss, ..) => {
                self.trail.skip(&name, miss.cause());
                self.trail.errors.push(Error::cannot("read", &name, miss.cause()));
            }
        }
        // A guess that missed says nothing yet: an index may still name that file.
        if lead.found != Found::UsualName {
            self.trail.seen.insert(name);
        }
    }

    /// Adds a file with no text, for the finding that says why to sit in.
    pub(super) fn add_unreadable(&mut self, handle: &Handle, context: Context, failure: Failure) {
        self.trail.fail(&context.path, &failure);
        let contents = Contents::default();
        let format =
            if context.path.ends_with(discover::ROBOTS) { Format::Robots } else { Format::Unknown };
        let document = Document::new(Source::decode(&[]), format);
        let index = self.add(
            &Visit {
                file: &File::new(&document, &context),
                handle,
                contents: &contents,
                is_found_by_name: false,
                is_twin: false,
            },
            0,
        );
        self.crawled.facts[index].push(FactKind::Unreadable(failure).at(Span::FILE));
    }
}
