//! Which parts of an entry stay: its date, its alternates, its images and the like.

use super::fate::{Fate, Fates};
use super::repair::Repairer;
use super::tally::Counts;
use super::xml::Part;
use crate::model::limits::{IMAGES_OF_URL, TAGS_OF_VIDEO};
use crate::model::{File, FileFormat, Kind, Node, Occurs, Reading};
use crate::source::Span;
use crate::value::language::Hreflang;
use crate::value::url::Address;

/// The fields that a video can lose and still stay. The others are required, or say who may watch it
/// and until when.
const VIDEO_DETAILS: [Kind; 7] = [
    Kind::Duration,
    Kind::Rating,
    Kind::ViewCount,
    Kind::VideoDate,
    Kind::Tag,
    Kind::Uploader,
    Kind::Live,
];

/// A repaired sitemap, and the errors that remain in it.
pub struct Source<'a> {
    pub file: &'a File<'a>,
    errors: Vec<(Span, &'static str)>,
}

impl<'a> Source<'a> {
    pub fn new(file: &'a File<'a>, repairer: &Repairer) -> Self {
        Self { file, errors: repairer.errors(file) }
    }

    /// The span and rule of each error within the node.
    pub fn errors_in(&self, node: Node) -> impl Iterator<Item = (Span, &'static str)> {
        let whole = node.span();
        let first = self.errors.partition_point(|(span, _)| span.start() < whole.start());
        self.errors[first..].iter().take_while(move |(span, _)| whole.contains(*span)).copied()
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
            match self.part(child, fates, left_out) {
                Ok(part) => parts.push(part),
                Err(reason) => *left_out.entry(reason).or_default() += 1,
            }
        }
        parts
    }

    /// Fails with the reason why the part is left out.
    fn part(&self, node: Node, fates: &Fates, left_out: &mut Counts) -> Result<Part, &'static str> {
        let faulty_details: Vec<_> = self.faulty_details(node).collect();
        let is_faulty_detail = |span: Span| {
            let next = faulty_details.partition_point(|(detail, _)| detail.end() <= span.start());
            faulty_details.get(next).is_some_and(|(detail, _)| detail.contains(span))
        };
        if let Some((_, rule)) = self.errors_in(node).find(|(span, _)| !is_faulty_detail(*span)) {
            return Err(rule);
        }
        // No rule says what an entry with broken XML lacks.
        if node.entry().reading() == Reading::Spoiled && !node.descendants().all(is_complete) {
            return Err("malformed-xml");
        }
        let href =
            if node.kind() == Kind::Alternate { self.new_target(node, fates)? } else { None };
        let part =
            Part::of(node, self.file, href.as_ref(), &is_faulty_detail).ok_or("relative-url")?;
        faulty_details.iter().for_each(|(_, rule)| *left_out.entry(rule).or_default() += 1);
        Ok(part)
    }

    /// If the part is a video, the span of each detail that it must lose, and the rule that this
    /// breaks. One with broken markup is not among them, since it may have swallowed a restriction.
    fn faulty_details(&self, part: Node) -> impl Iterator<Item = (Span, &'static str)> {
        let mut tags = 0;
        let details = part.children().filter(|child| {
            VIDEO_DETAILS.contains(&child.kind()) && child.reading() != Reading::Spoiled
        });
        details.filter_map(move |detail| {
            tags += usize::from(detail.kind() == Kind::Tag);
            let rule = if detail.kind() == Kind::Tag && tags > TAGS_OF_VIDEO {
                "too-many-video-tags"
            } else {
                self.errors_in(detail).next()?.1
            };
            Some((detail.span(), rule))
        })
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

/// Whether the node has each child and attribute that it needs.
fn is_complete(node: Node) -> bool {
    let shape = node.kind().shape();
    node.lacks(shape.children).chain(node.lacks(shape.attributes)).next().is_none()
        && (node.kind() != Kind::Video || node.video_location().is_some())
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

/// Keeps as many images as a URL may have. Merged entries can have more than any one had.
pub fn limit_images(parts: &mut Vec<Part>, left_out: &mut Counts) {
    let mut images = 0;
    parts.retain(|part| {
        images += usize::from(part.kind == Kind::Image);
        part.kind != Kind::Image || images <= IMAGES_OF_URL
    });
    if images > IMAGES_OF_URL {
        *left_out.entry("too-many-images").or_default() += images - IMAGES_OF_URL;
    }
}
