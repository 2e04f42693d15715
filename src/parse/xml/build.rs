//! From a chunk's roxmltree document to the model, guided by the schema table.

use std::borrow::Cow;
use std::cell::OnceCell;

use foldhash::HashSet;

use super::lexer::{self, local_span, prefix};
use super::namespaces::{Membership, Namespaces};
use super::purpose::{
    Xml, attribute, holds_entries, holds_entries_directly, is_video, names_a_language,
};
use super::root::Frame;
use super::wrapped::Wrapped;
use crate::model::{
    ChunkBuilder, Content, Fault, FaultKind, Kind, Namespace, Occurs, Open, Syntax, Tags,
};
use crate::parse::is_garbled;
use crate::source::{Span, is_blank, is_space};
use crate::value::spelling;

/// XHTML allows these attributes on a link, and crawlers ignore them.
const HTML_ATTRIBUTES: [&str; 9] =
    ["charset", "class", "dir", "id", "lang", "rev", "style", "target", "title"];

struct Builder<'a> {
    frame: &'a Frame<'a>,
    wrapped: &'a Wrapped,
    /// The faults that recovery repaired, in order.
    recovered: &'a [Fault],
    namespaces: Namespaces<'a>,
    reported_uris: HashSet<&'a str>,
    chunk: &'a mut ChunkBuilder,
    faults: Vec<Fault>,
}

/// Adds the document's entries to the chunk, and gives their faults.
pub fn build<'a>(
    frame: &'a Frame<'a>,
    wrapped: &'a Wrapped,
    document: &'a roxmltree::Document<'a>,
    recovered: &'a [Fault],
    chunk: &'a mut ChunkBuilder,
) -> Vec<Fault> {
    let mut builder = Builder {
        frame,
        wrapped,
        recovered,
        namespaces: Namespaces::new(frame),
        reported_uris: HashSet::default(),
        chunk,
        faults: Vec::new(),
    };
    if let Some(root) = document.root_element().first_child() {
        builder.children(root, frame.kind);
    }
    builder.faults
}

impl<'a> Builder<'a> {
    fn children(&mut self, element: Xml<'a>, parent: Kind) {
        let is_strict = parent.shape().content == Content::Elements;
        let sibling_names = OnceCell::new();
        for child in element.children() {
            if child.is_element() {
                let kind = self.identify(child, parent, &sibling_names);
                if matches!(kind, None | Some(Kind::Foreign)) && holds_entries(child, parent) {
                    let reason = "some of its entries are in an element that does not belong there";
                    self.faults.push(FaultKind::Unread(reason).at(self.name(child)));
                }
                match kind {
                    Some(Kind::Channel) => self.children(child, Kind::Channel),
                    Some(kind) => self.element(child, kind, parent),
                    None => {}
                }
            } else if is_strict && child.is_text() && !child.text().is_some_and(is_blank) {
                let span = self.wrapped.origin_of(child.range()).trimmed(self.frame.text());
                self.unless_recovered(FaultKind::StrayText { parent }.at(span));
            }
        }
    }

    /// What the element is, or was meant to be. `sibling_names` is filled on first use.
    fn identify(
        &mut self,
        element: Xml<'a>,
        parent: Kind,
        sibling_names: &OnceCell<HashSet<&'a str>>,
    ) -> Option<Kind> {
        let is_strict = parent.shape().content == Content::Elements;
        let uri = element.tag_name().namespace().unwrap_or_default();
        let name = element.tag_name().name();
        let namespace = match self.namespaces.of(uri) {
            Membership::Exact(namespace) => namespace,
            Membership::NearMiss(meant) => {
                self.report_near_miss(element, meant);
                meant
            }
            Membership::Foreign if is_strict => {
                if self.reported_uris.insert(uri) {
                    self.faults
                        .push(FaultKind::UnknownNamespace(uri.into()).at(self.name(element)));
                }
                return Some(Kind::Foreign);
            }
            Membership::Foreign | Membership::Unbound => return None,
        };
        let is_exact_match =
            |kind: &Kind| kind.shape().namespace == Some(namespace) && kind.shape().name == name;
        let kind = match parent.children().find(is_exact_match) {
            None if parent == Kind::Url && matches!(name, "data" | "display") => {
                self.faults.push(FaultKind::BaiduElement.at(self.name(element)));
                return None;
            }
            None if is_strict => self.guess(element, namespace, parent, sibling_names)?,
            found => found?,
        };
        match kind {
            Kind::Alternate if !names_a_language(element) => Some(Kind::OtherLink),
            Kind::FeedLink if !matches!(attribute(element, "rel"), None | Some("alternate")) => {
                None
            }
            Kind::MediaContent if !is_video(element) => None,
            kind => Some(kind),
        }
    }

    /// Reports an unknown element, and returns the kind that it probably misspells, if any.
    fn guess(
        &mut self,
        element: Xml<'a>,
        namespace: Namespace,
        parent: Kind,
        sibling_names: &OnceCell<HashSet<&'a str>>,
    ) -> Option<Kind> {
        let text = self.frame.text();
        let written = element.tag_name().name();
        let sibling_names = sibling_names.get_or_init(|| {
            let siblings = element.parent().into_iter().flat_map(|parent| parent.children());
            siblings
                .filter(|sibling| *sibling != element)
                .map(|sibling| sibling.tag_name().name())
                .collect()
        });
        let has_room_for = |kind: &Kind| {
            parent.allows(*kind) == Some(Occurs::Many) || !sibling_names.contains(kind.shape().name)
        };
        let same_namespace =
            || parent.children().filter(|kind| kind.shape().namespace == Some(namespace));
        let closest = spelling::closest(written, same_namespace().map(|kind| kind.shape().name));
        let certain = same_namespace().find(|kind| Some(kind.shape().name) == closest);
        let likely = || {
            let has_value =
                |kind: &Kind| !kind.holds_elements() && kind.shape().content != Content::Unread;
            let mut leaves = parent.children().filter(has_value).filter(has_room_for);
            leaves.find(|kind| match kind.shape().name {
                _ if element.first_element_child().is_some() => false,
                name if kind.shape().namespace != Some(namespace) => name == written,
                "loc" => matches!(written, "url" | "link" | "href" | "src" | "location"),
                name => spelling::extends(written, name),
            })
        };
        let name = self.name(element);
        let Some(meant) = certain.filter(has_room_for).or_else(likely) else {
            self.unless_recovered(FaultKind::UnknownElement { parent }.at(name));
            return None;
        };
        let content = self.wrapped.origin_of(self.content(element));
        let end_tag = Span::new(content.end(), self.wrapped.origin(element.range().end));
        let has_matching_end_tag = end_tag.of(text).strip_prefix("</").is_some_and(|tag| {
            tag.trim_end_matches('>').trim_end_matches(is_space) == name.of(text)
        });
        let end = has_matching_end_tag
            .then(|| local_span(text, Span::at(end_tag.start() + "</".len(), name.len())));
        let is_closed = has_matching_end_tag || self.wrapped.text[element.range()].ends_with("/>");
        let is_certain = is_closed && certain == Some(meant);
        self.faults
            .push(FaultKind::Misspelled { meant, end, is_certain }.at(local_span(text, name)));
        Some(meant)
    }

    fn element(&mut self, element: Xml<'a>, kind: Kind, parent: Kind) {
        let span = self.wrapped.origin_of_element(element.range());
        let content = self.wrapped.origin_of(self.content(element));
        let tags = Tags { span, name_length: self.name_length(element), content };
        let is_top = holds_entries_directly(parent);
        let breaks_structure = |syntax: &Syntax| {
            !syntax.is_harmless()
                && !matches!(syntax, Syntax::IllegalCharacter | Syntax::UnknownEntity { .. })
        };
        let index = self.chunk.next_node();
        let mut node = self.chunk.open(kind);
        node.is_spoiled = is_top && self.syntax_faults_in(span).any(breaks_structure);
        if kind.shape().content == Content::Unread {
            self.chunk.close(node, tags);
        } else {
            self.attributes(element, kind);
            if kind.holds_elements() {
                self.children(element, kind);
                self.chunk.close(node, tags);
            } else {
                self.leaf(element, kind, node, tags);
            }
        }
        if is_top {
            self.chunk.add_top(index);
        }
    }

    fn leaf(&mut self, element: Xml<'a>, kind: Kind, mut node: Open, tags: Tags) {
        let text = match element.first_child() {
            Some(only) if only.is_text() && only.next_sibling().is_none() => {
                only.text().unwrap_or_default().into()
            }
            // `text()` stops at a comment, so the pieces are joined here.
            _ => {
                let is_plain = kind.shape().content != Content::Anything;
                if is_plain && let Some(nested) = element.first_element_child() {
                    self.unless_recovered(
                        FaultKind::NestedMarkup { parent: kind }.at(self.name(nested)),
                    );
                    node.is_spoiled = true;
                }
                Cow::Owned(
                    element
                        .children()
                        .filter(Xml::is_text)
                        .filter_map(|piece| piece.text())
                        .collect(),
                )
            }
        };
        self.close_with(node, tags, &text);
    }

    fn attributes(&mut self, element: Xml<'a>, parent: Kind) {
        let known_attributes = || parent.shape().attributes.iter().map(|&(kind, _)| kind);
        for found in element.attributes() {
            let name = self.wrapped.origin_of(found.range_qname());
            let is_exact_match =
                |kind: &Kind| found.namespace().is_none() && kind.shape().name == found.name();
            let misspelled = || {
                let is_absent = |kind: &Kind| attribute(element, kind.shape().name).is_none();
                known_attributes()
                    .filter(is_absent)
                    .find(|kind| spelling::is_typo(found.name(), kind.shape().name))
            };
            let kind = match known_attributes().find(is_exact_match) {
                Some(kind) => kind,
                None if self.frame.format.is_feed() => continue,
                None if parent == Kind::Alternate && HTML_ATTRIBUTES.contains(&found.name()) => {
                    continue;
                }
                None if found.namespace().and_then(Namespace::meant_by)
                    == Some(Namespace::SchemaInstance) =>
                {
                    continue;
                }
                None => {
                    let Some(meant) = misspelled() else {
                        self.unless_recovered(FaultKind::UnknownAttribute { parent }.at(name));
                        continue;
                    };
                    self.faults.push(
                        FaultKind::Misspelled { meant, end: None, is_certain: true }.at(name),
                    );
                    meant
                }
            };
            let span = self.wrapped.origin_of(found.range());
            let value = self.wrapped.origin_of(found.range_value());
            let is_spoiled = self.syntax_faults_in(span).any(|syntax| !syntax.is_harmless());
            let mut node = self.chunk.open(kind);
            node.is_spoiled = is_spoiled;
            self.close_with(
                node,
                Tags { span, name_length: name.len(), content: value },
                found.value(),
            );
        }
    }

    fn close_with(&mut self, mut node: Open, tags: Tags, text: &str) {
        node.is_spoiled |= self.syntax_faults_in(tags.content).any(|syntax| !syntax.is_harmless())
            || is_garbled(self.frame.source, text);
        self.chunk.close_with(node, tags, self.frame.text(), text);
    }

    fn report_near_miss(&mut self, element: Xml<'a>, meant: Namespace) {
        let text = self.frame.text();
        let name = self.name(element);
        let prefix = prefix(name.of(text));
        // Skip the document node and the two elements that `Wrapped` puts around the chunk.
        let inside_root = element.ancestors().take(element.ancestors().count() - 3);
        let mut attributes =
            inside_root.flat_map(|ancestor| lexer::attributes(text, self.name(ancestor)));
        let nearest = attributes.find(|attribute| attribute.declares(text) == Some(prefix));
        let declaration =
            nearest.map(|attribute| attribute.value).or_else(|| self.frame.declaration_of(prefix));
        if nearest.is_some() || self.reported_uris.insert(prefix) {
            let fault = FaultKind::WrongNamespace { meant, is_declared: declaration.is_some() };
            self.faults.push(fault.at(declaration.unwrap_or(name)));
        }
    }

    /// Adds a fault, unless broken XML at the same place is its cause.
    fn unless_recovered(&mut self, fault: Fault) {
        if self.syntax_faults_in(fault.span).all(Syntax::is_harmless) {
            self.faults.push(fault);
        }
    }

    fn syntax_faults_in(&self, span: Span) -> impl Iterator<Item = &'a Syntax> {
        let from = &self.recovered
            [self.recovered.partition_point(|fault| fault.span.start() < span.start())..];
        let within = from.iter().take_while(move |fault| fault.span.start() < span.end());
        within.filter_map(|fault| {
            if let FaultKind::Syntax(syntax) = &fault.kind { Some(syntax) } else { None }
        })
    }

    fn name_length(&self, element: Xml) -> usize {
        let name = &self.wrapped.text.as_bytes()[element.range().start + 1..];
        name.iter().position(|&byte| matches!(byte, b'>' | b'/' | ..=b' ')).unwrap_or_default()
    }

    fn name(&self, element: Xml) -> Span {
        Span::at(self.wrapped.origin(element.range().start) + 1, self.name_length(element))
    }

    /// The range between the tags, in the wrapped text.
    fn content(&self, element: Xml) -> std::ops::Range<usize> {
        let bytes = self.wrapped.text.as_bytes();
        let range = element.range();
        if bytes[range.end - 2] == b'/' {
            return range.end..range.end;
        }
        let end = bytes[..range.end].iter().rposition(|&byte| byte == b'<').unwrap_or_default();
        element.first_child().map_or(end, |first| first.range().start)..end
    }
}
