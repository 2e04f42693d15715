//! Files that are still to be read, and what it means when one leads nowhere.

use foldhash::HashSet;

use super::{Crawl, Visit};
use crate::Error;
use crate::diagnostic::Gap;
use crate::lint::Mention;
use crate::model::{Context, Document, FactKind, FaultKind, File, Format, Miss, MissKind, Node};
use crate::parse::Contents;
use crate::site::layout::Found;
use crate::site::names;
use crate::source::{Source, Span};
use crate::value::url::Address;

/// A file that is still to be read.
pub(super) struct Lead {
    /// The place's URL for it.
    pub url: Address,
    pub found: Found,
    /// What names it. `to` is set once it is read.
    pub mention: Option<Mention>,
    pub is_named_at_root: bool,
    pub nesting: usize,
}

impl Lead {
    pub fn seed(url: Address, found: Found) -> Self {
        Self { url, found, mention: None, is_named_at_root: false, nesting: 0 }
    }
}

impl Crawl<'_> {
    /// Queues the sitemaps that the file about to be added names, ahead of those that were only found.
    pub(super) fn add_leads(&mut self, file: &File, is_named_at_root: bool, nesting: usize) {
        let index = self.crawled.files.len();
        self.crawled.facts.resize_with(index + 1, Vec::new);
        let (mut leads, mut named) = (Vec::new(), HashSet::default());
        for (loc, public) in file.document.locs().filter_map(|loc| Some((loc, loc.address()?))) {
            if !named.insert(public.key()) {
                continue;
            }
            let lastmod = loc.lastmod().and_then(|node| Some((node.date()?, node.value_span())));
            let mention = Some(Mention { from: index, to: index, span: loc.value_span(), lastmod });
            match self.site.mount.locate(&public) {
                Ok(url) => leads.push(Lead {
                    url,
                    found: Found::Named,
                    mention,
                    is_named_at_root,
                    nesting,
                }),
                Err(miss) => self.trail.note(Gap::Unread, public.as_str(), &miss.cause),
            }
        }
        leads.into_iter().rev().for_each(|lead| self.leads.push_front(lead));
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
            && names::split(lead.url.path()).1 == names::USUAL_NAMES[0]
            && self.by_hash.is_empty();
        lead.found.is_by_name()
            && !is_only_hope
            && (document.has_fault(is_no_sitemap) || is_prose())
    }

    pub(super) fn miss(&mut self, lead: &Lead, miss: Miss) {
        let name = self.place.name(&lead.url);
        let public = self
            .site
            .mount
            .publish(&lead.url)
            .filter(|_| !self.site.is_served())
            .map_or(name.clone(), |url| url.to_string());
        let gap = if miss.kind == MissKind::Unknown { Gap::Unread } else { Gap::Damaged };
        match (lead.mention, lead.found) {
            (Some(_), _) if miss.is_inconclusive() => self.trail.note(gap, &public, &miss.cause),
            (Some(_), _) if !self.site.is_address_given => self.trail.note(
                Gap::Unread,
                &public,
                &format!("{}; pass `--base-url` to make that an error", miss.cause),
            ),
            (Some(Mention { from, span, .. }), _) => {
                self.trail.note(gap, &public, &miss.cause);
                self.crawled.facts[from].push(FactKind::Unreadable(miss).at(span));
            }
            // A guess that missed says nothing yet: an index may still name that file.
            (None, Found::UsualName) if miss.kind == MissKind::Missing => return,
            (None, found) if miss.is_failure() => {
                // A server that fails at one guess would fail at the rest, and as slowly.
                self.leads.retain(|other| other.found != Found::UsualName);
                if found == Found::Given || self.by_hash.is_empty() {
                    self.add_unreadable(&lead.url, self.context_of(lead, &lead.url), miss);
                } else {
                    self.trail.note(Gap::Aside, &name, &miss.cause);
                }
            }
            (None, Found::UsualName) if self.site.is_served() => {
                self.trail.note(Gap::Aside, &name, &miss.cause)
            }
            (None, found) => {
                self.trail.note(gap, &name, &miss.cause);
                self.trail.errors.extend(
                    (found == Found::Given).then(|| Error::cannot("read", &name, &miss.cause)),
                );
            }
        }
        if lead.found != Found::UsualName {
            self.trail.seen.insert(name);
        }
    }

    /// Adds a file with no text, for the finding that says why to sit in.
    pub(super) fn add_unreadable(&mut self, url: &Address, context: Context, miss: Miss) {
        self.trail.note(Gap::Damaged, &context.path, &miss.cause);
        let format = if names::is_robots(&context.path) { Format::Robots } else { Format::Unknown };
        let (document, contents) =
            (Document::new(Source::decode(&[]), format), &Contents::default());
        let file = &File::new(&document, &context);
        let index = self.add(
            &Visit { file, contents, place: self.place, url, found: Found::Given, is_twin: false },
            None,
        );
        self.crawled.facts[index].push(FactKind::Unreadable(miss).at(Span::FILE));
    }
}
