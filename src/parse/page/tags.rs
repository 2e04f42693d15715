//! HTML as a stream of tags and text. No tree is built, and one buffer serves every tag.

use std::convert::Infallible;
use std::ops::Range;

use html5gum::{Emitter, Error, State, Tokenizer};

/// Receives a page's tags and text in document order, except in comments and inert `template`s.
pub trait Listener {
    fn start_tag(&mut self, _tag: &Tag) {}

    /// Called for a tag in a declarative shadow root: a `template` that is shown without a script.
    fn start_tag_in_shadow_root(&mut self, _tag: &Tag) {}
    fn end_tag(&mut self, _name: &[u8]) {}

    /// `raw_element` names the `script`, `style`, `title` or the like that holds the text.
    fn text(&mut self, _text: &[u8], _raw_element: Option<&[u8]>) {}
}

impl Listener for () {}

/// Lets two listeners share one pass.
impl<A: Listener, B: Listener> Listener for (&mut A, &mut B) {
    fn start_tag(&mut self, tag: &Tag) {
        self.0.start_tag(tag);
        self.1.start_tag(tag);
    }

    fn start_tag_in_shadow_root(&mut self, tag: &Tag) {
        self.0.start_tag_in_shadow_root(tag);
        self.1.start_tag_in_shadow_root(tag);
    }

    fn end_tag(&mut self, name: &[u8]) {
        self.0.end_tag(name);
        self.1.end_tag(name);
    }

    fn text(&mut self, text: &[u8], raw_element: Option<&[u8]>) {
        self.0.text(text, raw_element);
        self.1.text(text, raw_element);
    }
}

#[derive(Default)]
pub struct Tag {
    /// In lower case, like the names of the attributes.
    pub name: Vec<u8>,
    pub is_self_closing: bool,
    /// The names and values of the attributes, one after another.
    bytes: Vec<u8>,
    /// Where each attribute's name and value stand in `bytes`.
    attributes: Vec<(Range<usize>, Range<usize>)>,
}

impl Tag {
    /// The first attribute with this name, trimmed. A value that is not UTF-8 counts as absent.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let value = str::from_utf8(self.value(name)?.trim_ascii()).ok()?;
        if !value.is_ascii() && value.contains(char::REPLACEMENT_CHARACTER) {
            return None;
        }
        Some(value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// Whether an attribute that lists words, as `rel` does, has this one.
    pub fn has_word(&self, name: &str, word: &str) -> bool {
        self.value(name).is_some_and(|value| {
            value
                .split(u8::is_ascii_whitespace)
                .any(|own| own.eq_ignore_ascii_case(word.as_bytes()))
        })
    }

    fn value(&self, name: &str) -> Option<&[u8]> {
        let (_, value) =
            self.attributes.iter().find(|(own, _)| self.bytes[own.clone()] == *name.as_bytes())?;
        Some(&self.bytes[value.clone()])
    }

    fn clear(&mut self) {
        self.name.clear();
        self.bytes.clear();
        self.attributes.clear();
        self.is_self_closing = false;
    }
}

pub fn read(html: &str, listener: &mut impl Listener) {
    let emitter = TagEmitter {
        listener,
        tag: Tag::default(),
        is_end_tag: false,
        raw_element: Vec::new(),
        open_templates: 0,
        open_shadow_roots: 0,
        open_svgs: 0,
    };
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
}

struct TagEmitter<'a, L> {
    listener: &'a mut L,
    tag: Tag,
    is_end_tag: bool,
    /// The name of the open raw-text element, such as `script`. Empty when there is none.
    raw_element: Vec<u8>,
    open_templates: usize,
    /// How many of the open templates, counted from the outermost, are shadow roots.
    open_shadow_roots: usize,
    /// The number of open `svg` elements. Within one, `<title/>` closes itself.
    open_svgs: usize,
}

impl<L: Listener> TagEmitter<'_, L> {
    fn start_tag(&mut self) -> Option<State> {
        let name = &self.tag.name[..];
        let is_closed = self.tag.is_self_closing;
        match name {
            b"template" => {
                let is_shown =
                    self.open_shadow_roots == self.open_templates && self.tag.has("shadowrootmode");
                self.open_shadow_roots += usize::from(is_shown);
                self.open_templates += 1;
            }
            b"svg" if !is_closed => self.open_svgs += 1,
            _ => {}
        }
        if self.open_templates == 0 {
            self.listener.start_tag(&self.tag);
        } else if self.open_templates == self.open_shadow_roots {
            self.listener.start_tag_in_shadow_root(&self.tag);
        }
        if is_closed && self.open_svgs > 0 {
            return None;
        }
        let state =
            if name == b"noframes" { State::RawText } else { html5gum::naive_next_state(name)? };
        self.raw_element.extend_from_slice(name);
        Some(state)
    }

    fn end_tag(&mut self) {
        self.raw_element.clear();
        if self.open_templates == 0 {
            self.listener.end_tag(&self.tag.name);
        }
        match &self.tag.name[..] {
            b"template" => {
                self.open_templates = self.open_templates.saturating_sub(1);
                self.open_shadow_roots = self.open_shadow_roots.min(self.open_templates);
            }
            b"svg" => self.open_svgs = self.open_svgs.saturating_sub(1),
            _ => {}
        }
    }
}

impl<L: Listener> Emitter for TagEmitter<'_, L> {
    type Token = Infallible;

    fn emit_string(&mut self, text: &[u8]) {
        if self.open_templates == 0 {
            let raw_element =
                if self.raw_element.is_empty() { None } else { Some(&self.raw_element[..]) };
            self.listener.text(text, raw_element);
        }
    }

    fn init_start_tag(&mut self) {
        self.tag.clear();
        self.is_end_tag = false;
    }

    fn init_end_tag(&mut self) {
        self.tag.clear();
        self.is_end_tag = true;
    }

    fn push_tag_name(&mut self, part: &[u8]) {
        self.tag.name.extend_from_slice(part);
    }

    fn init_attribute(&mut self) {
        let end = self.tag.bytes.len();
        self.tag.attributes.push((end..end, end..end));
    }

    fn push_attribute_name(&mut self, part: &[u8]) {
        self.tag.bytes.extend_from_slice(part);
        let end = self.tag.bytes.len();
        if let Some((name, value)) = self.tag.attributes.last_mut() {
            name.end = end;
            *value = end..end;
        }
    }

    fn push_attribute_value(&mut self, part: &[u8]) {
        self.tag.bytes.extend_from_slice(part);
        if let Some((_, value)) = self.tag.attributes.last_mut() {
            value.end = self.tag.bytes.len();
        }
    }

    fn set_self_closing(&mut self) {
        self.tag.is_self_closing = true;
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        if self.is_end_tag {
            self.end_tag();
            return None;
        }
        self.start_tag()
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.tag.name == self.raw_element
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    // Comments, doctypes, instructions and errors tell a crawler nothing.
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn emit_eof(&mut self) {}
    fn emit_error(&mut self, _: Error) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
