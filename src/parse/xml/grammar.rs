//! The parts of XML's grammar that roxmltree does not check, or is never shown.

use roxmltree::{Document, ParsingOptions};

use crate::model::limits;
use crate::source::is_space;
use crate::value::reference::is_legal;

/// Reads from the start of a text, and fails at what the grammar does not allow.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn take(&mut self, expected: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(expected)?;
        Some(())
    }

    /// Skips whitespace, and returns whether there was any.
    fn space(&mut self) -> bool {
        let before = self.0.len();
        self.0 = self.0.trim_start_matches(is_space);
        self.0.len() < before
    }

    fn name(&mut self) -> Option<&'a str> {
        let in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':' | '-' | '.' | '·');
        let (name, rest) = self.0.split_at(self.0.find(|c| !in_name(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        name.starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | ':')).then_some(name)
    }

    fn literal(&mut self) -> Option<&'a str> {
        let quote = self.0.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        let (value, rest) = self.0[1..].split_once(quote)?;
        self.0 = rest;
        Some(value)
    }

    /// The value of ` name="value"`. Nothing is read unless that comes next.
    fn field(&mut self, name: &str) -> Option<&'a str> {
        let mut ahead = *self;
        ahead.space().then(|| ahead.take(name))??;
        ahead.space();
        ahead.take("=")?;
        ahead.space();
        let value = ahead.literal()?;
        *self = ahead;
        Some(value)
    }
}

/// What is wrong with `<?xml … ?>`. The name of the encoding is left to the rules.
pub fn declaration_fault(text: &str) -> Option<&'static str> {
    let mut cursor = Cursor(text);
    let is_number =
        |minor: &str| !minor.is_empty() && minor.bytes().all(|byte| byte.is_ascii_digit());
    if cursor
        .take("<?xml")
        .and_then(|()| cursor.field("version")?.strip_prefix("1."))
        .is_none_or(|minor| !is_number(minor))
    {
        return Some("the XML declaration does not start with `<?xml version=\"1.0\"`");
    }
    if cursor.field("encoding").is_some_and(|name| name.trim() != name) {
        return Some("the name of the encoding has a space around it");
    }
    if cursor.field("standalone").is_some_and(|value| !matches!(value, "yes" | "no")) {
        return Some("`standalone` is neither `yes` nor `no`");
    }
    cursor.space();
    (cursor.0 != "?>").then_some(
        "the XML declaration may hold only `version`, `encoding` and `standalone`, in that order",
    )
}

/// What is wrong with the name that `<? … ?>` starts with.
pub fn instruction_fault(text: &str) -> Option<&'static str> {
    let mut cursor = Cursor(&text["<?".len()..]);
    match cursor.name() {
        Some("xmlversion") => Some("`<?xml` needs a space before `version`"),
        Some(name) if name.contains(':') || name.eq_ignore_ascii_case("xml") => {
            Some("a processing instruction may not have this name")
        }
        Some(_) if cursor.space() || cursor.0 == "?>" => None,
        _ => Some("a processing instruction needs a name, and a space after it"),
    }
}

/// Whether a `<!DOCTYPE …>` has a name, then at most an external id and a subset in brackets.
pub fn is_doctype(text: &str) -> bool {
    let after_id = |mut cursor: Cursor<'_>| {
        cursor.take("<!DOCTYPE")?;
        cursor.space().then(|| cursor.name())??;
        cursor.space();
        let literals = [("SYSTEM", 1), ("PUBLIC", 2)]
            .into_iter()
            .find_map(|(keyword, literals)| cursor.take(keyword).map(|()| literals));
        for _ in 0..literals.unwrap_or(0) {
            cursor.space().then(|| cursor.literal())??;
        }
        Some(text.len() - cursor.0.len())
    };
    let Some(start) = after_id(Cursor(text)) else { return false };
    let subset = text[start..].trim_end_matches('>').trim_matches(is_space);
    text.chars().all(is_legal) && (subset.is_empty() || may_be_subset(subset))
}

/// A subset is never obeyed. roxmltree judges only one without literals and parameter entities: it
/// misreads both, and could be led to expand an entity to gigabytes.
fn may_be_subset(subset: &str) -> bool {
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: limits::NODES_IN_CHUNK as u32,
        ..Default::default()
    };
    let document = format!("<!DOCTYPE a {subset}><a/>");
    let is_accepted = || Document::parse_with_options(&document, options).is_ok();
    subset.starts_with('[')
        && subset.ends_with(']')
        && (subset.contains(['"', '\'', '%']) || is_accepted())
}

#[test]
fn a_doctype_is_judged_without_being_obeyed() {
    for doctype in [
        "<!DOCTYPE urlset>",
        "<!DOCTYPE urlset SYSTEM 'http://[::1]/a%20b.dtd' [ ] >",
        "<!DOCTYPE urlset[<!ATTLIST url a CDATA 'x>y'>]>",
        "<!DOCTYPE urlset [<!ELEMENT url (loc)>]>",
        "<!DOCTYPE html PUBLIC '-//W3C//DTD XHTML 1.0//EN' 'http://www.w3.org/a.dtd'>",
        "<!DOCTYPE urlset [<!ELEMENT url (loc)> <!-- a --> <!ENTITY a '&a;&a;'>]>",
        "<!DOCTYPE urlset [<!ENTITY % more SYSTEM 'more.dtd'> %more;]>",
    ] {
        assert!(is_doctype(doctype), "{doctype}");
    }
    for doctype in [
        "<!DOCTYPE>",
        "<!doctype urlset>",
        "<!DOCTYPE a b>",
        "<!DOCTYPE a SYSTEM>",
        "<!DOCTYPE a [b]>",
        "<!DOCTYPE a [%b;] c>",
        "<!DOCTYPE a PUBLIC 'b'>",
    ] {
        assert!(!is_doctype(doctype), "{doctype}");
    }
}
