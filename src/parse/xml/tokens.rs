//! Repairs faults that lie within one token: in text, in a tag's attributes, in a comment.

use super::lexer::{self, Attribute, Close, Quotes, prefix};
use crate::diagnostic::Edit;
use crate::model::limits::{self, Limit};
use crate::model::{Fault, FaultKind, Namespace, Syntax};
use crate::source::Span;
use crate::value::reference::{self, Reference, is_legal};

/// Collects faults, and the edits that make the text readable for roxmltree.
pub struct Recovery<'a> {
    pub text: &'a str,
    pub edits: Vec<Edit>,
    pub faults: Vec<Fault>,
    /// The prefixes in scope.
    pub prefixes: Vec<&'a str>,
    pub unbound: Vec<&'a str>,
}

impl<'a> Recovery<'a> {
    pub fn new(text: &'a str, prefixes: Vec<&'a str>) -> Self {
        Self { text, edits: Vec::new(), faults: Vec::new(), prefixes, unbound: Vec::new() }
    }

    pub fn recover(&mut self, fault: Fault, span: Span, replacement: &str) {
        self.faults.push(fault);
        self.edits.push(Edit::replace(span, replacement));
    }

    pub fn text_or_value(&mut self, span: Span) {
        let written = span.of(self.text);
        let is_suspect =
            |byte: u8| matches!(byte, b'&' | b'<' | b']' | 0xef | ..=8 | 11 | 12 | 14..=31);
        if !written.bytes().any(is_suspect) {
            return;
        }
        let first = |sought: Reference| {
            let (offset, _, length) =
                reference::all(written).find(|&(_, found, _)| found == sought)?;
            Some(Span::at(span.start() + offset, length))
        };
        let find =
            |sought: &str| Some(Span::at(span.start() + written.find(sought)?, sought.len()));
        let is_text = !self.text[..span.start()].ends_with(['"', '\'']);
        let found = [
            (first(Reference::Bare), Syntax::BareAmpersand { value: span }),
            (first(Reference::UnknownEntity), Syntax::UnknownEntity { value: span }),
            (
                self.illegal_character(span).or_else(|| first(Reference::IllegalCharacter)),
                Syntax::IllegalCharacter,
            ),
            (find("<"), Syntax::BareLessThan),
            (
                if is_text { find("]]>") } else { None },
                Syntax::Other("`]]>` may only end a CDATA section"),
            ),
        ];
        let faults_before = self.faults.len();
        self.faults.extend(found.into_iter().filter_map(|(span, syntax)| Some(syntax.at(span?))));
        if self.faults.len() > faults_before {
            self.edits.push(Edit::replace(span, escaped(written)));
        }
    }

    pub fn cdata(&mut self, span: Span) {
        if let Some(illegal) = self.illegal_character(span) {
            self.recover(
                Syntax::IllegalCharacter.at(illegal),
                span,
                &span.of(self.text).replace(|c| !is_legal(c), "?"),
            );
        }
    }

    pub fn instruction(&mut self, span: Span) {
        if let Some(problem) = super::grammar::instruction_fault(span.of(self.text)) {
            self.recover(Syntax::Other(problem).at(span), span, "");
        }
    }

    pub fn comment(&mut self, span: Span) {
        let inside = &span.of(self.text)["<!--".len()..span.len() - "->".len()];
        if let Some(dashes) = inside.find("--") {
            let dashes = Span::at(span.start() + "<!--".len() + dashes, 2);
            self.recover(Syntax::Other("a comment may not hold `--`").at(dashes), span, "");
        } else if let Some(illegal) = self.illegal_character(span) {
            self.recover(Syntax::IllegalCharacter.at(illegal), span, "");
        }
    }

    /// Repairs the tag's attributes, and brings its prefixes into scope.
    pub fn start_tag(&mut self, tag: Span, name: Span, close: Close) -> Result<(), Fault> {
        let refuse = |limit| Err(FaultKind::Limit(limit).at(name));
        let attributes = lexer::attributes(&self.text[..tag.end()], name);
        let mut has_reported_quotes = false;
        for (index, attribute) in attributes.clone().enumerate() {
            if index == limits::ATTRIBUTES {
                return refuse(Limit::Attributes);
            }
            self.prefixes.extend(attribute.declares(self.text));
            self.attribute(attribute, &mut has_reported_quotes);
            self.check_declaration(attribute);
        }
        if self.prefixes.len() > limits::NAMESPACES {
            return refuse(Limit::Namespaces);
        }
        let prefixed =
            attributes.filter(|attribute| attribute.quotes != Quotes::Missing).map(|a| a.name);
        [name].into_iter().chain(prefixed).for_each(|name| self.check_prefix(name));
        if self.unbound.len() > limits::NAMESPACES {
            return refuse(Limit::Namespaces);
        }
        self.close_tag(tag, name, close);
        Ok(())
    }

    pub fn close_tag(&mut self, tag: Span, name: Span, close: Close) {
        if close == Close::Missing {
            self.recover(
                Syntax::Other("this tag has no closing `>`").at(name),
                Span::at(tag.end(), 0),
                ">",
            );
        }
    }

    fn attribute(&mut self, attribute: Attribute, has_reported_quotes: &mut bool) {
        match attribute.quotes {
            Quotes::Straight => self.text_or_value(attribute.value),
            Quotes::Curly { opening } => {
                self.faults.extend(curly_quotes(attribute));
                self.edits.push(Edit::replace(opening, "\""));
                self.edits
                    .push(Edit::replace(attribute.value, escaped(attribute.value.of(self.text))));
                self.edits.push(Edit::replace(
                    Span::new(attribute.value.end(), attribute.span.end()),
                    "\"",
                ));
            }
            Quotes::Missing => {
                // One lost quote turns every word after it into an attribute.
                if !std::mem::replace(has_reported_quotes, true) {
                    self.faults.push(
                        Syntax::Other("this attribute needs a value between two quotes")
                            .at(attribute.span),
                    );
                }
                let value = attribute.value.of(self.text).trim_matches(['"', '\'']);
                self.edits.push(match value {
                    "" => Edit::replace(attribute.span, ""),
                    value => Edit::replace(attribute.value, format!("\"{}\"", escaped(value))),
                });
            }
        }
    }

    /// roxmltree lets a prefix be bound to nothing, and other parsers refuse that.
    fn check_declaration(&mut self, attribute: Attribute) {
        let is_emptied = attribute.value.is_empty() && attribute.quotes == Quotes::Straight;
        let Some(prefix) =
            attribute.declares(self.text).filter(|prefix| is_emptied && !prefix.is_empty())
        else {
            return;
        };
        self.faults.push(match Namespace::with_prefix(prefix) {
            Some(meant) => {
                FaultKind::WrongNamespace { meant, is_declared: true }.at(attribute.value)
            }
            None => Syntax::Other("a prefix is bound to an empty namespace").at(attribute.span),
        });
    }

    fn check_prefix(&mut self, name: Span) {
        if name.of(self.text).starts_with(':') {
            self.faults.push(Syntax::Other("a name starts with a colon").at(name));
        }
        let prefix = prefix(name.of(self.text));
        let is_known = matches!(prefix, "" | "xml" | "xmlns") || self.prefixes.contains(&prefix);
        // Any other name is malformed, which roxmltree reports.
        let is_name = || {
            prefix.starts_with(|c: char| c.is_ascii_alphabetic())
                && prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        };
        if !is_known && !self.unbound.contains(&prefix) && is_name() {
            self.unbound.push(prefix);
            self.faults.push(Syntax::UnboundPrefix.at(Span::at(name.start(), prefix.len())));
        }
    }

    fn illegal_character(&self, span: Span) -> Option<Span> {
        let (offset, character) = span.of(self.text).char_indices().find(|&(_, c)| !is_legal(c))?;
        Some(Span::at(span.start() + offset, character.len_utf8()))
    }
}

pub fn curly_quotes(attribute: Attribute) -> Option<Fault> {
    let Quotes::Curly { opening } = attribute.quotes else { return None };
    let closing = Span::new(attribute.value.end(), attribute.span.end());
    Some(Syntax::CurlyQuotes { closing }.at(opening))
}

/// Well-formed text that decodes to what was written. Valid references are kept.
fn escaped(written: &str) -> String {
    let mut escaped = String::with_capacity(written.len() + 8);
    for (offset, character) in written.char_indices() {
        match character {
            '&' if !matches!(reference::read(&written[offset..]).0, Reference::Character(_)) => {
                escaped.push_str("&amp;")
            }
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(if is_legal(character) { character } else { '?' }),
        }
    }
    escaped
}
