//! The schema table, spelled with the prefixes that one file's root binds.

use super::cursor::Literal;
use crate::model::{FileFormat, Kind, Namespace, Occurs, limits};
use crate::parse::xml::namespaces::{Membership, Namespaces};
use crate::parse::xml::root::Frame;
use crate::parse::xml::wrapped::Wrapped;
use crate::source::{Encoding, Span};

pub struct KnownNames {
    pub root: Kind,
    children: Vec<Vec<KnownName>>,
    attributes: Vec<Vec<KnownName>>,
}

pub struct KnownName {
    pub kind: Kind,
    pub name_length: usize,
    /// As `<image:loc` or `href=`.
    pub opening: Literal,
    pub closing: Literal,
    /// As `xmlns:image="…"`, which some generators repeat on each element, and which changes nothing.
    pub declaration: Option<Literal>,
    /// Whether it is likely to come again at once.
    pub repeats: bool,
}

impl KnownNames {
    /// Nothing for a feed, or where the root or the encoding is in doubt.
    pub fn of(frame: &Frame) -> Option<Self> {
        let is_sound = !frame.is_lost
            && frame.unbound.is_empty()
            && frame.source.encoding != Encoding::Unknown;
        if !is_sound || !matches!(frame.format, FileFormat::UrlSet | FileFormat::Index) {
            return None;
        }
        let prefixes = prefixes(frame)?;
        let element = |&(kind, occurs): &(Kind, Occurs)| {
            let (prefix, namespace) =
                prefixes.iter().find(|(_, bound)| Some(*bound) == kind.shape().namespace)?;
            let name = [prefix, kind.shape().name].concat();
            Some(KnownName {
                repeats: occurs == Occurs::Many,
                declaration: prefix
                    .strip_suffix(':')
                    .map(|prefix| Literal::new(format!("xmlns:{prefix}=\"{}\"", namespace.uri()))),
                ..KnownName::new(kind, &name, format!("<{name}"), format!("</{name}>"))
            })
        };
        let children = |parent: Kind| parent.shape().children.iter().filter_map(element).collect();
        let attribute = |&(kind, _): &(Kind, _)| {
            let name = kind.shape().name;
            KnownName::new(kind, name, format!("{name}="), String::new())
        };
        Some(Self {
            root: frame.kind,
            children: Kind::all().map(children).collect(),
            attributes: Kind::all()
                .map(|kind| kind.shape().attributes.iter().map(attribute).collect())
                .collect(),
        })
    }

    pub fn children_of(&self, parent: Kind) -> &[KnownName] {
        &self.children[parent as usize]
    }

    pub fn attributes_of(&self, parent: Kind) -> &[KnownName] {
        &self.attributes[parent as usize]
    }
}

impl KnownName {
    fn new(kind: Kind, name: &str, opening: String, closing: String) -> Self {
        Self {
            kind,
            name_length: name.len(),
            opening: Literal::new(opening),
            closing: Literal::new(closing),
            declaration: None,
            repeats: false,
        }
    }
}

/// Each prefix, with its colon, that stands for exactly a known namespace. The root's own is first.
fn prefixes(frame: &Frame) -> Option<Vec<(String, Namespace)>> {
    let wrapped = Wrapped::new(frame, Span::at(frame.body_start, 0), &[], &[]);
    let document = wrapped.parse().ok()?;
    let root = document.root_element().first_element_child()?;
    // Only the recovery pass can tell whether declarations on elements take these past the limit.
    if root.namespaces().count() > limits::NAMESPACES / 2 {
        return None;
    }
    let mut namespaces = Namespaces::new(frame);
    let own = frame.entry_name.split_once(':').map(|(prefix, _)| prefix);
    let exact = |prefix: Option<&str>| match namespaces
        .of(root.lookup_namespace_uri(prefix).unwrap_or_default())
    {
        Membership::Exact(namespace) => {
            Some((prefix.map(|prefix| format!("{prefix}:")).unwrap_or_default(), namespace))
        }
        _ => None,
    };
    Some(
        [own]
            .into_iter()
            .chain(root.namespaces().map(|declared| declared.name()))
            .filter_map(exact)
            .collect(),
    )
}
