//! Which parts of an entry stay: its date, its alternates, its images and the like.

use super::fate::{Fate, Fates};
use super::repair::Repairer;
use super::tally::Counts;
use super::xml::Part;
use crate::model::{File, FileFormat, Kind, Node, Occurs};
use crate::source::Span;
use crate::value::language::Hreflang;
use crate::value::url::Address;

/// A repaired sitemap, and the errors that remain in it.
pub struct Source<'a> {
    pub file: &'a File<'a>,
    errors: Vec<(Span, &'static str)>,
}

impl<'a> Source<'a> {
    pub fn new(file: &'a File<'a>, repairer: &Repairer) -> Self {
        Self { file, errors: repairer.errors(file) }
    }

    /// The rule of each error within the node.
    pub fn errors_in(&self, node: Node) -> impl Iterator<Item = &'static str> {
        let whole = node.span();
        let first = self.errors.partition_point(|(span, _)| span.start() < whole.start());
        self.errors[first..]
            .iter()
            .take_while(move |(span, _)| whole.contains(*span))
            .map(|(_, rule)| *rule)
    }

    /// The children of the entry that stay, other than its `loc`. Counts the others by reason.
    pub fn parts(&self, loc: Node, fates: &Fates, left_out: &mut Counts) -> Vec<Part> {
        let entry = loc.entry();
        if self.file.document.format != FileFormat::UrlSet {
            return entry
                .lastmod()
                .and_then(|date| Part::lastmod(date.text()))
                .into_iter()
                .collect();
        }
        let mut parts = Vec::new();
        for child in entry.children().filter(|child| !child.kind().is_loc()) {
            match self.part(child, fates) {
                Ok(part) => parts.push(part),
                Err(reason) => *left_out.entry(reason).or_default() += 1,
            }
        }
        parts
    }

    /// Fails with the reason why the part is left out.
    fn part(&self, node: Node, fates: &Fates) -> Result<Part, &'static str> {
        if let Some(rule) = self.errors_in(node).next() {
            return Err(rule);
        }
        let href =
            if node.kind() == Kind::Alternate { self.new_target(node, fates)? } else { None };
        Part::of(node, self.file, href.as_ref()).ok_or("relative-url")
    }

    /// `None` when the link stays as it is.
    fn new_target(&self, link: Node, fates: &Fates) -> Result<Option<Address>, &'static str> {
        const DEAD: &str = "hreflang to a page that went";
        let Some(url) = self.file.meant_url(link.url_node()) else { return Ok(None) };
        let is_fallback =
            link.child(Kind::Hreflang).and_then(Node::hreflang) == Some(Hreflang::Default);
        match fates.of(&url) {
            Fate::Kept(_) => Ok((link.target() != Some(url.key())).then_some(url)),
            Fate::Dropped(_) => Err(DEAD),
            // The link now leads to a different listed page, probably in another language, so it no
            // longer names a translation.
            Fate::Replaced(_, target)
                if fates.is_listed(&target)
                    && !fates.are_aliases(&url, &target)
                    && !is_fallback =>
            {
                Err(DEAD)
            }
            Fate::Replaced(_, target) => Ok(Some(target)),
        }
    }
}

/// Adds the parts that the entry lacks, and keeps the later date. Alternates are added only if the
/// entry has none, since two sets could contradict each other.
pub fn merge(parts: &mut Vec<Part>, others: Vec<Part>) {
    let kinds: Vec<_> = parts.iter().map(|part| part.kind).collect();
    for other in others {
        let may_add =
            other.kind != Kind::Alternate && Kind::Url.allows(other.kind) != Some(Occurs::Optional);
        if !kinds.contains(&other.kind) || (may_add && !parts.contains(&other)) {
            parts.push(other);
        } else if let Some(existing) = parts
            .iter_mut()
            .find(|existing| existing.kind == Kind::LastMod && existing.timestamp < other.timestamp)
        {
            *existing = other;
        }
    }
}
