//! Reads the root's start tag. Every chunk is parsed inside a copy of that tag.

use super::lexer::{self, Attribute, Close, local_name, local_span, prefix};
use super::outside::Start;
use super::tokens::Recovery;
use super::{refusal, unbound};
use crate::diagnostic::Edit;
use crate::model::limits::{self, Limit};
use crate::model::{Fault, FaultKind, FileFormat, Kind, Namespace, Root, Syntax};
use crate::source::{Source, Span};

/// What every chunk needs to know about the file and its root element.
pub struct Frame<'a> {
    pub source: &'a Source<'a>,
    pub kind: Kind,
    pub format: FileFormat,
    pub root: Option<Root>,
    /// The root's tags, well-formed whatever the file says.
    pub start_tag: String,
    pub end_tag: String,
    pub entry_name: String,
    /// The root's namespace as written. Entries in it count as correct, so that a wrong namespace
    /// is reported only once.
    pub uri: String,
    pub declarations: Vec<Attribute>,
    /// The prefixes that `start_tag` binds.
    pub prefixes: Vec<&'a str>,
    /// The prefixes that `start_tag` uses without binding them.
    pub unbound: Vec<&'a str>,
    /// Whether the root is missing or its declarations could not be read. Undeclared prefixes in
    /// entries are then not reported.
    pub has_unknown_namespaces: bool,
    pub body_start: usize,
    pub is_empty: bool,
}

impl<'a> Frame<'a> {
    pub fn new(
        source: &'a Source<'a>,
        start: &Start,
        faults: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        let text = &*source.text;
        let entry =
            if start.kind == Kind::Rss { Some(Kind::Item) } else { start.kind.children().next() };
        let entry = entry.map_or("", |entry| entry.shape().name);
        let name = if start.is_root { start.name.of(text) } else { start.kind.shape().name };
        let mut frame = Self {
            source,
            kind: start.kind,
            format: FileFormat::Unknown,
            root: None,
            start_tag: "<root>".into(),
            end_tag: format!("</{name}>"),
            entry_name: format!("{}{entry}", &name[..name.len() - local_name(name).len()]),
            uri: String::new(),
            declarations: Vec::new(),
            prefixes: Vec::new(),
            unbound: Vec::new(),
            has_unknown_namespaces: true,
            body_start: if start.is_root { start.tag.end() } else { start.tag.start() },
            is_empty: start.is_root && start.close == Close::SlashBracket,
        };
        if start.is_root {
            frame.read_tag(start, faults)?;
        } else {
            faults.push(FaultKind::MissingRoot(start.kind).at(start.name));
        }
        frame.format = match start.kind {
            Kind::Index => FileFormat::Index,
            Kind::Rss => FileFormat::Rss,
            Kind::Feed if Namespace::meant_by(&frame.uri) == Some(Namespace::Atom03) => {
                FileFormat::Atom03
            }
            Kind::Feed => FileFormat::Atom,
            _ => FileFormat::UrlSet,
        };
        if !frame.has_unknown_namespaces {
            faults.extend(frame.wrong_namespace(start.name));
        }
        Ok(frame)
    }

    pub fn text(&self) -> &'a str {
        &self.source.text
    }

    pub fn root_name(&self) -> &str {
        &self.end_tag["</".len()..self.end_tag.len() - ">".len()]
    }

    /// The namespace of the root and its entries.
    pub fn namespace(&self) -> Namespace {
        self.kind.shape().namespace.unwrap_or(Namespace::Sitemap)
    }

    pub fn declaration_of(&self, prefix: &str) -> Option<Span> {
        let declares = |attribute: &&Attribute| attribute.declares(self.text()) == Some(prefix);
        self.declarations.iter().find(declares).map(|attribute| attribute.value)
    }

    /// The fault for a misspelled root name, if any. `end_name` is the name in the root's end tag.
    pub fn misspelling(&self, end_name: Option<Span>) -> Option<Fault> {
        let name = local_span(self.text(), self.root.as_ref()?.name);
        let end = end_name.map(|name| local_span(self.text(), name));
        let misspelled = FaultKind::Misspelled { meant: self.kind, end, is_certain: end.is_some() };
        (name.of(self.text()) != self.kind.shape().name).then(|| misspelled.at(name))
    }

    fn read_tag(&mut self, start: &Start, faults: &mut Vec<Fault>) -> Result<(), Fault> {
        let text = self.text();
        if start.tag.len() > limits::ROOT_TAG_BYTES {
            return Err(FaultKind::Limit(Limit::RootTagBytes).at(Span::at(start.tag.start(), 1)));
        }
        let mut recovery = Recovery::new(text, Vec::new());
        recovery.start_tag(start.tag, start.name, start.close)?;
        let inside = Span::new(start.name.end(), start.tag.end() - start.close.length());
        let attributes = lexer::attributes(&text[..inside.end()], start.name);
        self.declarations =
            attributes.clone().filter(|attribute| attribute.declares(text).is_some()).collect();
        let declared =
            self.declarations.iter().filter_map(|uri| Namespace::meant_by(uri.value.of(text)));
        self.root = Some(Root {
            name: start.name,
            attributes_end: attributes
                .clone()
                .last()
                .map_or(inside.start(), |last| last.span.end()),
            extensions: declared.filter(|namespace| namespace.is_extension()).collect(),
        });

        // The stand-in keeps the root's prefix, and so its namespace.
        let stand_in = match prefix(start.name.of(text)) {
            "" => "root".to_owned(),
            prefix => format!("{prefix}:root"),
        };
        let edits =
            recovery.edits.iter().filter(|edit| inside.contains(edit.span) && &*edit.text != ">");
        let recovered = Edit::apply(edits, text, inside);
        let probe =
            format!("{}<{stand_in}{recovered}/></w>", unbound::outer_tag(&recovery.unbound));
        match roxmltree::Document::parse(&probe) {
            Ok(parsed) => {
                let root = parsed.root_element().first_element_child();
                self.uri =
                    root.and_then(|root| root.tag_name().namespace()).unwrap_or_default().into();
                self.start_tag = format!("<root{recovered}>");
                self.has_unknown_namespaces = false;
                self.prefixes = recovery.prefixes;
                self.unbound = recovery.unbound;
            }
            Err(error) if recovery.faults.is_empty() => {
                faults.push(Syntax::Other(refusal::describe(&error)).at(start.name))
            }
            Err(_) => {}
        }
        if recovery.faults.is_empty() && self.namespace() == Namespace::Sitemap {
            let unknown = attributes.filter(|&attribute| !self.is_expected(attribute));
            faults.extend(unknown.map(|attribute| {
                FaultKind::UnknownAttribute { parent: self.kind }.at(attribute.name)
            }));
        }
        faults.extend(recovery.faults);
        Ok(())
    }

    fn is_expected(&self, attribute: Attribute) -> bool {
        let text = self.text();
        let uri = self.declaration_of(prefix(attribute.name.of(text))).map(|uri| uri.of(text));
        // A misspelled `xmlns` is reported as the missing namespace.
        let is_misspelled_declaration =
            self.uri.is_empty() && attribute.value.of(text) == Namespace::Sitemap.uri();
        attribute.declares(text).is_some()
            || uri.and_then(Namespace::meant_by) == Some(Namespace::SchemaInstance)
            || is_misspelled_declaration
    }

    fn wrong_namespace(&self, name: Span) -> Option<Fault> {
        let meant =
            if self.format == FileFormat::Atom03 { Namespace::Atom03 } else { self.namespace() };
        let prefix = prefix(name.of(self.text()));
        if self.uri == meant.uri() || meant == Namespace::Absent || self.unbound.contains(&prefix) {
            return None;
        }
        let declaration = self.declaration_of(prefix);
        Some(
            FaultKind::WrongNamespace { meant, is_declared: declaration.is_some() }
                .at(declaration.unwrap_or(name)),
        )
    }
}
