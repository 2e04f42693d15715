//! The schema table, spelled in the ways that one file may write it.

use std::sync::{Arc, OnceLock};

use super::cursor::Literal;
use crate::model::{FileFormat, Kind, Namespace, Occurs, limits};
use crate::parse::xml::namespaces::{Membership, Namespaces};
use crate::parse::xml::root::Frame;
use crate::parse::xml::wrapped::Wrapped;
use crate::source::{Encoding, Span};

/// The elements that the root may contain.
pub struct KnownNames(pub(super) Vec<KnownName>);

pub struct KnownName {
    pub kind: Kind,
    pub name_length: usize,
    /// As `<image:loc` or `href=`.
    pub opening: Literal,
    pub closing: Literal,
    /// As `xmlns:image="…"`, which some generators write on each element.
    pub declaration: Option<Literal>,
    /// Whether nothing around the element binds its prefix to its namespace.
    pub needs_declaration: bool,
    /// Whether the next sibling is likely to have the same name.
    pub repeats: bool,
    pub attributes: Vec<KnownName>,
    scope: Vec<Binding>,
    /// Built on first use, since building all names takes longer than reading a small file.
    children: OnceLock<Vec<KnownName>>,
}

/// A prefix, which is empty for the default namespace, and what it stands for.
type Binding = (Arc<str>, Namespace);

impl KnownNames {
    /// `None` for a feed, or when the root or the encoding is faulty.
    pub fn of(frame: &Frame) -> Option<Self> {
        let needs_no_fix = !frame.has_unknown_namespaces
            && frame.unbound.is_empty()
            && frame.source.encoding != Encoding::InvalidUtf8;
        if !needs_no_fix || !matches!(frame.format, FileFormat::UrlSet | FileFormat::Index) {
            return None;
        }
        let wrapped = Wrapped::new(frame, Span::at(frame.body_start, 0), &[], &[]);
        let document = wrapped.parse().ok()?;
        let root = document.root_element().first_element_child()?;
        // Declarations on elements could then exceed the limit, which only recovery checks.
        if root.namespaces().count() > limits::NAMESPACES / 2 {
            return None;
        }
        let mut namespaces = Namespaces::new(frame);
        let own = frame.entry_name.split_once(':').map(|(prefix, _)| prefix);
        let prefixes = [own].into_iter().chain(root.namespaces().map(|declared| declared.name()));
        let mut scope = Vec::new();
        for prefix in prefixes {
            let uri = root.lookup_namespace_uri(prefix).unwrap_or_default();
            if let Membership::Exact(namespace) = namespaces.of(uri) {
                scope.push((prefix.unwrap_or_default().into(), namespace));
            }
        }
        Some(Self(children(frame.kind, &scope)))
    }
}

/// The names of the children of `parent`. Names whose prefix is in scope come first, in the
/// schema's order. Then come the extensions that declare their own namespace, with its usual prefix
/// or as the default.
fn children(parent: Kind, scope: &[Binding]) -> Vec<KnownName> {
    let mut bound = Vec::new();
    let mut declaring = Vec::new();
    for &(kind, occurs) in parent.shape().children {
        let Some(namespace) = kind.shape().namespace else { continue };
        let in_scope = scope.iter().find(|(_, own)| *own == namespace);
        bound.extend(in_scope.map(|binding| KnownName::element(kind, occurs, binding, scope)));
        if namespace.is_extension() && parent.shape().namespace != Some(namespace) {
            for binding in [namespace.prefix(), ""].map(|prefix| (prefix.into(), namespace)) {
                if Some(&binding) != in_scope {
                    declaring.push(KnownName::element(kind, occurs, &binding, scope));
                }
            }
        }
    }
    bound.append(&mut declaring);
    bound
}

impl KnownName {
    #[inline(always)]
    pub fn children(&self) -> &[KnownName] {
        self.children.get_or_init(|| children(self.kind, &self.scope))
    }

    fn element(kind: Kind, occurs: Occurs, binding: &Binding, outer: &[Binding]) -> Self {
        let (prefix, namespace) = binding;
        let colon = if prefix.is_empty() { "" } else { ":" };
        let name = [prefix, colon, kind.shape().name].concat();
        let others = outer.iter().filter(|(other, _)| other != prefix);
        Self {
            kind,
            name_length: name.len(),
            opening: Literal::new(&["<", &name]),
            closing: Literal::new(&["</", &name, ">"]),
            declaration: Some(Literal::new(&[
                "xmlns",
                colon,
                prefix,
                "=\"",
                namespace.uri(),
                "\"",
            ])),
            needs_declaration: !outer.contains(binding),
            repeats: occurs == Occurs::Many,
            attributes: kind
                .shape()
                .attributes
                .iter()
                .map(|slot| Self::attribute(slot.0))
                .collect(),
            scope: [binding].into_iter().chain(others).cloned().collect(),
            children: OnceLock::new(),
        }
    }

    fn attribute(kind: Kind) -> Self {
        let name = kind.shape().name;
        Self {
            kind,
            name_length: name.len(),
            opening: Literal::new(&[name, "="]),
            closing: Literal::new(&[]),
            declaration: None,
            needs_declaration: false,
            repeats: false,
            attributes: Vec::new(),
            scope: Vec::new(),
            children: OnceLock::new(),
        }
    }
}
