//! Writes the parts of an entry anew, with the usual prefixes, whichever file they came from.

use std::borrow::Cow;

use htmlize::{escape_attribute, escape_text};
use itertools::Itertools;

use crate::model::{Content, File, Kind, Node};
use crate::source::Span;
use crate::value::date::{self, Date};
use crate::value::url::{Address, UrlKey, encode_for_sitemap};

/// A child of an entry, such as its `lastmod` or an image.
#[derive(Clone, PartialEq, Eq)]
pub struct Part {
    pub kind: Kind,
    pub xml: String,
    /// The page that an alternate names.
    pub target: Option<UrlKey>,
    /// The time of a `lastmod`.
    pub timestamp: Option<i64>,
}

impl Part {
    /// `href` is the new target of an alternate, and `is_left_out` tells by a child's span whether
    /// to skip it. Gives `None` when the part has a URL that cannot be made absolute.
    pub fn of(
        node: Node,
        file: &File,
        href: Option<&Address>,
        is_left_out: &dyn Fn(Span) -> bool,
    ) -> Option<Self> {
        let mut xml = String::new();
        Writer { file, href: href.map(Address::as_str), is_left_out, xml: &mut xml }
            .element(node)?;
        let target = href.map(Address::key).or(node.target());
        Some(Self {
            kind: node.kind(),
            xml,
            target,
            timestamp: node.date().map(|date| date.timestamp),
        })
    }

    /// A `lastmod` made from the date of a feed's item.
    pub fn lastmod(text: &str) -> Option<Self> {
        let date: String = match Date::parse(text) {
            Ok(_) => text.into(),
            Err(_) => date::as_w3c(date::parse_rfc822(text)?.timestamp),
        };
        let timestamp = Date::parse(&date).ok().map(|date| date.timestamp);
        Some(Self {
            kind: Kind::LastMod,
            xml: format!("<lastmod>{date}</lastmod>"),
            target: None,
            timestamp,
        })
    }
}

/// The position of this kind among an entry's children, in the order that the schema requires.
pub fn rank(kind: Kind) -> usize {
    Kind::Url.children().position(|child| child == kind).unwrap_or(usize::MAX)
}

struct Writer<'a> {
    file: &'a File<'a>,
    href: Option<&'a str>,
    is_left_out: &'a dyn Fn(Span) -> bool,
    xml: &'a mut String,
}

impl<'a> Writer<'a> {
    fn element(&mut self, node: Node<'a>) -> Option<()> {
        let kind = node.kind();
        if matches!(kind.shape().content, Content::Unread) || kind == Kind::BaiduMobile {
            self.copy(node);
            return Some(());
        }
        let name = kind.usual_name();
        self.xml.extend(["<", &name]);
        for attribute in node.children().filter(|child| child.kind().is_attribute()) {
            let value = self.value(attribute)?;
            self.xml.extend([
                " ",
                attribute.kind().shape().name,
                "=\"",
                &escape_attribute(value),
                "\"",
            ]);
        }
        let place = |child: &Node| kind.children().position(|known| known == child.kind());
        let stays = |child: &Node| place(child).is_some() && !(self.is_left_out)(child.span());
        let children = node.children().filter(stays).sorted_by_key(place);
        if kind.holds_elements() && children.len() == 0 {
            self.xml.push_str("/>");
            return Some(());
        }
        self.xml.push('>');
        if !kind.holds_elements() {
            let value = self.value(node)?;
            self.xml.push_str(&escape_text(value));
        }
        children.into_iter().try_for_each(|child| self.element(child))?;
        self.xml.extend(["</", &name, ">"]);
        Some(())
    }

    fn value(&self, node: Node<'a>) -> Option<Cow<'a, str>> {
        if node.kind().shape().content == Content::Url {
            self.absolute_url(node).map(|url| encode_for_sitemap(&url).into())
        } else {
            Some(node.text().into())
        }
    }

    fn absolute_url(&self, node: Node<'a>) -> Option<Cow<'a, str>> {
        match self.href.filter(|_| node.kind() == Kind::Href) {
            Some(href) => Some(href.into()),
            None if node.origin().is_some_and(|origin| origin.is_on_public_web()) => {
                Some(node.text().into())
            }
            None => {
                let with_scheme = node
                    .text()
                    .strip_prefix("//")
                    .and_then(|rest| format!("https://{rest}").parse::<Address>().ok());
                let url = with_scheme.filter(|url| url.origin.is_on_public_web());
                Some(url.or_else(|| self.file.meant_url(node))?.to_string().into())
            }
        }
    }

    /// Copies an element whose content we do not parse, and declares the prefixes that it uses.
    fn copy(&mut self, node: Node<'a>) {
        let text = self.file.text();
        let own_name = node.name_span().of(text);
        let has_usual_prefix = !matches!(node.kind(), Kind::Foreign | Kind::BaiduMobile);
        let name = if has_usual_prefix { node.kind().usual_name() } else { own_name.into() };
        let after_name = &text[node.name_span().end()..node.span().end()];
        let own_tag = after_name.split('>').next().unwrap_or_default();
        let root = self
            .file
            .document
            .root
            .as_ref()
            .map_or("", |root| &text[root.name.end()..root.attributes_end]);
        let entry_before = &text[node.entry().span().start()..node.span().start()];
        let in_scope =
            declarations(entry_before).chain(declarations(root)).unique_by(|(prefix, _)| *prefix);

        self.xml.extend(["<", &name]);
        for (prefix, declaration) in in_scope {
            let is_used =
                [&name, after_name].iter().any(|part| part.contains(&format!("{prefix}:")));
            let is_bound = has_usual_prefix && name.starts_with(&format!("{prefix}:"));
            if is_used
                && !is_bound
                && !declarations(own_tag).any(|(declared, _)| declared == prefix)
            {
                self.xml.extend([" ", declaration]);
            }
        }
        match after_name.rfind("</").filter(|_| !after_name.ends_with("/>")) {
            Some(end_tag) => self.xml.extend([&after_name[..end_tag], "</", &name, ">"]),
            None => self.xml.push_str(after_name),
        }
    }
}

/// Each prefix that the text declares, with the whole attribute.
fn declarations(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices("xmlns:").filter_map(|(start, keyword)| {
        let (prefix, value) = text[start + keyword.len()..].split_once('=')?;
        let value = value.trim_start();
        let length = value.get(1..)?.find(value.chars().next()?)? + 2;
        Some((prefix.trim_end(), &text[start..text.len() - value.len() + length]))
    })
}
