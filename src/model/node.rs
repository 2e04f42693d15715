//! An element or attribute of the tree.

use super::chunk::Top;
use super::record::{Record, Text, Value};
use super::{Chunk, Kind, Occurs, Reading, offsets};
use crate::diagnostic::Edit;
use crate::source::{Span, is_space, quote, trim};
use crate::value::date::{Date, DateFault};
use crate::value::decimal::Decimal;
use crate::value::language::Hreflang;
use crate::value::url::{Address, Mark, Origin, Scanned, Url, UrlFault, UrlKey};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a str,
    chunk: &'a Chunk,
    top: &'a Top,
    index: u32,
}

/// Moving through the tree.
impl<'a> Node<'a> {
    pub(super) fn top(source: &'a str, chunk: &'a Chunk, top: &'a Top) -> Self {
        Self { source, chunk, top, index: top.index }
    }

    #[inline(always)]
    fn record(self) -> Record {
        self.chunk.record(self.index)
    }

    #[inline(always)]
    fn end(self) -> u32 {
        self.index + 1 + self.record().descendants
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        self.chunk.nodes[self.index as usize].kind()
    }

    /// Attributes, then elements.
    #[inline(always)]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let mut index = self.index + 1;
        let end = self.end();
        std::iter::from_fn(move || {
            let child = (index < end).then_some(Self { index, ..self })?;
            index = child.end();
            Some(child)
        })
    }

    pub fn all(self, kind: Kind) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.kind() == kind)
    }

    #[inline(always)]
    pub fn child(self, kind: Kind) -> Option<Self> {
        if self.chunk.summary.holds(kind) {
            self.children().find(|child| child.kind() == kind)
        } else {
            None
        }
    }

    /// The required children or attributes among `slots` that it does not have.
    pub fn lacks(self, slots: &'static [(Kind, Occurs)]) -> impl Iterator<Item = Kind> {
        let required = slots.iter().filter(|&&(_, occurs)| occurs == Occurs::Once);
        required.map(|&(kind, _)| kind).filter(move |&kind| self.child(kind).is_none())
    }

    /// For a video, the URL of its file or else of its player.
    pub fn video_location(self) -> Option<Self> {
        self.child(Kind::ContentLoc).or_else(|| self.child(Kind::PlayerLoc))
    }

    /// This node and all below it, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.end()).map(move |index| Self { index, ..self })
    }

    pub(super) fn last_starting_by(self, offset: usize) -> Self {
        let below = &self.chunk.nodes[self.index as usize + 1..self.end() as usize];
        Self {
            index: self.index
                + below.partition_point(|node| self.chunk.unpack(node).tags.span.start() <= offset)
                    as u32,
            ..self
        }
    }

    /// The child of this kind that follows the first `allowed`.
    pub fn child_past(self, kind: Kind, allowed: usize) -> Option<Self> {
        (self.record().descendants as usize > allowed).then(|| self.all(kind).nth(allowed))?
    }

    /// An entry's hreflang links.
    pub fn alternates(self) -> impl Iterator<Item = Self> + Clone {
        self.all(Kind::Alternate)
    }

    /// The page that an hreflang link names.
    #[inline(always)]
    pub fn target(self) -> Option<UrlKey> {
        self.child(Kind::Href)?.key()
    }

    /// An entry is its own parent.
    pub fn parent(self) -> Self {
        (self.top.index..self.index)
            .rev()
            .map(|index| Self { index, ..self })
            .find(|earlier| earlier.end() > self.index)
            .unwrap_or(self)
    }

    /// The `href` that differs from the entry's URL only in letter case or a final slash, unless
    /// another `href` matches that URL exactly.
    pub fn near_self_link(self) -> Option<Self> {
        let loc = self.loc()?;
        let hrefs = || self.alternates().filter_map(|link| link.child(Kind::Href));
        let is_near = |href: &Self| {
            href.text().trim_end_matches('/').eq_ignore_ascii_case(loc.text().trim_end_matches('/'))
        };
        hrefs().all(|href| href.key() != loc.key()).then(|| hrefs().find(is_near))?
    }

    /// The `href` of an hreflang link, or else this node.
    pub fn url_node(self) -> Self {
        self.child(Kind::Href).unwrap_or(self)
    }

    pub fn entry(self) -> Self {
        Self { index: self.top.index, ..self }
    }

    /// The URL of the entry that this node is part of.
    pub fn loc(self) -> Option<Self> {
        (self.top.loc != self.top.index).then_some(Self { index: self.top.loc, ..self })
    }

    pub fn lastmod(self) -> Option<Self> {
        (self.top.lastmod != self.top.index).then_some(Self { index: self.top.lastmod, ..self })
    }
}

/// The node's value.
impl<'a> Node<'a> {
    pub fn reading(self) -> Reading {
        self.record().reading
    }

    /// The text with XML's escapes resolved and its padding kept.
    #[inline(always)]
    pub fn padded_text(self) -> &'a str {
        self.chunk.text_of(self.record(), self.source)
    }

    #[inline(always)]
    pub fn text(self) -> &'a str {
        trim(self.padded_text())
    }

    /// The text, unless it is empty or spoiled.
    pub fn value(self) -> Option<&'a str> {
        (self.reading() == Reading::Whole).then(|| self.text())
    }

    #[inline(always)]
    fn parsed(self) -> Option<&'a Value> {
        self.chunk.values.get(self.record().value as usize)
    }

    /// The number of characters, when there are more than `most`.
    pub fn length_past(self, most: usize) -> Option<usize> {
        Some(self.value()?.chars().count()).filter(|&length| length > most)
    }

    #[inline(always)]
    fn scanned(self) -> Option<&'a Scanned> {
        if let Value::Url(scanned) = self.parsed()? { scanned.as_ref().ok() } else { None }
    }

    #[inline(always)]
    pub fn url(self) -> Option<Url<'a>> {
        self.scanned().map(|scanned| Url::new(self.text(), scanned, &self.chunk.origins))
    }

    /// The URL, if it has this mark. Most have none, and their text is then never read.
    #[inline(always)]
    pub fn url_with(self, mark: Mark) -> Option<Url<'a>> {
        self.scanned().filter(|scanned| scanned.has(mark)).and_then(|_| self.url())
    }

    /// The URL to request. A character that should have been encoded does not stop a crawler.
    pub fn address(self) -> Option<Address> {
        self.url()?.text.parse().ok()
    }

    /// The key of the URL as a crawler requests it: with no fragment, and with `.` and `..`
    /// resolved.
    pub fn request_key(self) -> Option<UrlKey> {
        match self.scanned()? {
            scanned if scanned.marks() == 0 => Some(scanned.key()),
            _ => self.address().map(|address| address.key()),
        }
    }

    #[inline(always)]
    pub fn key(self) -> Option<UrlKey> {
        self.scanned().map(Scanned::key)
    }

    pub fn origin(self) -> Option<&'a Origin> {
        self.scanned().map(|scanned| scanned.origin(&self.chunk.origins))
    }

    /// Whether it is the URL of the site's home page, with or without an index file.
    pub fn is_home(self, address: Option<&Address>) -> bool {
        self.address().is_some_and(|own| own.is_home_of(address))
    }

    pub fn is_same_url_as_page(self) -> bool {
        self.key().is_some_and(|key| self.loc().and_then(Self::key) == Some(key))
    }

    pub fn url_fault(self) -> Option<UrlFault> {
        match self.parsed()? {
            Value::Url(Err(fault)) => Some(*fault),
            _ => self.url_with(Mark::Forbidden)?.character_fault(),
        }
    }

    #[inline(always)]
    pub fn date(self) -> Option<Date> {
        if let Value::Date(date) = self.parsed()? { date.ok() } else { None }
    }

    pub fn date_fault(self) -> Option<DateFault> {
        if let Value::Date(date) = self.parsed()? { date.err() } else { None }
    }

    pub fn decimal(self) -> Option<Decimal> {
        if let Value::Decimal(decimal) = self.parsed()? { Some(*decimal) } else { None }
    }

    #[inline(always)]
    pub fn hreflang(self) -> Option<Hreflang> {
        if let Value::Hreflang(code, _) = self.parsed()? { Some(*code) } else { None }
    }

    /// The key of a valid hreflang code.
    #[inline(always)]
    pub fn hreflang_key(self) -> Option<u64> {
        if let Value::Hreflang(code, key) = self.parsed()? {
            code.is_valid().then_some(*key)
        } else {
            None
        }
    }

    /// The value as messages show it.
    pub fn quoted(self) -> String {
        quote(self.text())
    }
}

/// The node's place in the file, and edits of it.
impl<'a> Node<'a> {
    /// From the start tag to the end tag.
    pub fn span(self) -> Span {
        self.record().tags.span
    }

    /// Between the tags, or between the quotes.
    pub fn content_span(self) -> Span {
        self.record().tags.content
    }

    /// The name as written. A line of a text sitemap has no name, so it gives its whole span.
    pub fn name_span(self) -> Span {
        match self.record().tags.name_length {
            0 => self.span(),
            length => {
                Span::at(self.span().start() + usize::from(!self.kind().is_attribute()), length)
            }
        }
    }

    /// The name as messages show it.
    pub fn name(self) -> String {
        quote(self.name_span().of(self.source))
    }

    pub fn value_span(self) -> Span {
        let is_bare = self.parsed().is_some() && !self.chunk.summary.has(super::Anomaly::Padded);
        match self.record().text {
            Text::Content if is_bare => self.content_span(),
            _ => self.span_of(0..self.text().len()),
        }
    }

    /// The scheme and host of a URL.
    pub fn origin_span(self) -> Span {
        self.span_of(0..self.url().map_or(0, Url::path_start))
    }

    /// Where a part of `text()` stands in the file.
    pub fn span_of(self, part: impl Into<Span>) -> Span {
        let padded = self.padded_text();
        self.padded_span_of(
            part.into().shifted(padded.len() - padded.trim_start_matches(is_space).len()),
        )
    }

    /// Where a part of `padded_text()` stands in the file.
    pub fn padded_span_of(self, part: Span) -> Span {
        let content = self.content_span();
        let written = match self.record().text {
            Text::Content => part,
            Text::Cdata if !part.is_empty() => part.shifted("<![CDATA[".len()),
            _ => offsets::written(content.of(self.source), part),
        };
        written.shifted(content.start())
    }

    /// An edit of a part of `text()`, unless that part straddles a comment or the edge of CDATA.
    /// The new text must need no escaping.
    pub fn edit(self, part: impl Into<Span>, text: &str) -> Option<Edit> {
        self.edit_at(self.span_of(part), text)
    }

    pub fn edit_value(self, text: &str) -> Option<Edit> {
        self.edit_at(self.value_span(), text)
    }

    fn edit_at(self, span: Span, text: &str) -> Option<Edit> {
        let written = span.of(self.source);
        let has_markup = written.bytes().any(|byte| matches!(byte, b'<' | b'>'))
            && ["<!", "<?", "]]>"].iter().any(|markup| written.contains(markup));
        (!has_markup && !text.bytes().any(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'')))
            .then(|| Edit::replace(span, text))
    }

    /// An edit that gives an entry this `lastmod`. A new element takes the prefix and indentation
    /// of the `loc`.
    pub fn lastmod_edit(self, date: &str) -> Option<Edit> {
        let loc = self.loc()?;
        let name =
            loc.name_span().of(self.source).strip_suffix("loc").unwrap_or_default().to_owned()
                + "lastmod";
        let element = format!("<{name}>{date}</{name}>");
        match self.lastmod() {
            Some(empty) if empty.text().is_empty() => Some(Edit::replace(empty.span(), element)),
            Some(lastmod) => lastmod.edit_value(date),
            None => {
                let before = &self.source[..loc.span().start()];
                let indent = &before[before.trim_end_matches(is_space).len()..];
                Some(Edit::insert(loc.span().end(), [indent, &element].concat()))
            }
        }
    }

    /// Edits that take the padding off the value.
    pub fn trim_edits(self) -> Option<Vec<Edit>> {
        let padded = self.padded_text();
        let value = Span::at(0, padded.len()).trimmed(padded);
        let padding = [Span::new(0, value.start()), Span::new(value.end(), padded.len())];
        let parts = padding.into_iter().filter(|part| !part.is_empty());
        parts.map(|part| self.edit_at(self.padded_span_of(part), "")).collect()
    }

    /// An edit that deletes this node, unless that would take a comment or broken XML with it.
    pub fn removal(self) -> Option<Edit> {
        let needs_no_fix = self.entry().reading() != Reading::Spoiled;
        (needs_no_fix && !self.written().contains("<!--"))
            .then(|| Edit::remove(self.source, self.span()))
    }

    /// The node as it stands in the file.
    pub fn written(self) -> &'a str {
        self.span().of(self.source)
    }
}
