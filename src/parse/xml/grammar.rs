//! The parts of XML's grammar that roxmltree does not check, or is never shown.

use crate::source::is_space;

/// Reads from the start of a text, and fails at what the grammar does not allow.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn take(&mut self, expected: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(expected)?;
        Some(())
    }

    /// Gives whether there was any.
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

    fn external_id(&mut self) -> Option<()> {
        if self.take("PUBLIC").is_some() {
            let is_public =
                |c: char| c.is_ascii_alphanumeric() || " \r\n-'()+,./:=?;!*#@$_%".contains(c);
            self.space().then(|| self.literal())?.filter(|id| id.chars().all(is_public))?;
        } else {
            self.take("SYSTEM")?;
        }
        self.space().then(|| self.literal())?.map(drop)
    }

    /// One statement of a doctype's internal subset. Only its outline is checked, since none is obeyed.
    fn statement(&mut self) -> Option<()> {
        if self.take("%").is_some() {
            return self.name().and(self.take(";"));
        }
        if let Some(close) = [("<!--", "-->"), ("<?", "?>")]
            .into_iter()
            .find_map(|(open, close)| self.take(open).map(|()| close))
        {
            self.0 = self.0.split_once(close)?.1;
            return Some(());
        }
        let keyword = self
            .take("<!")
            .and(self.name())
            .filter(|word| ["ELEMENT", "ATTLIST", "ENTITY", "NOTATION"].contains(word))?;
        if !self.space() {
            return None;
        }
        if keyword == "ENTITY" && self.take("%").is_some() {
            self.space();
        }
        self.name()?;
        if keyword != "ATTLIST" && (!self.space() || self.0.starts_with('>')) {
            return None;
        }
        if keyword == "ENTITY" && self.literal().is_some() {
            self.space();
            return self.take(">");
        }
        if keyword == "ENTITY" {
            self.external_id()?;
        }
        while self.take(">").is_none() {
            self.0 = &self.0[self.0.find(['"', '\'', '>', '<'])?..];
            if !self.0.starts_with('>') {
                self.literal()?;
            }
        }
        Some(())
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

pub fn is_doctype(text: &str) -> bool {
    let read = |mut cursor: Cursor| {
        cursor.take("<!DOCTYPE")?;
        cursor.space().then(|| cursor.name())??;
        if cursor.space() && !cursor.0.starts_with(['[', '>']) {
            cursor.external_id()?;
            cursor.space();
        }
        if cursor.take("[").is_some() {
            while {
                cursor.space();
                cursor.take("]").is_none()
            } {
                cursor.statement()?;
            }
            cursor.space();
        }
        (cursor.0 == ">").then_some(())
    };
    read(Cursor(text)).is_some() && text.chars().all(crate::value::reference::is_legal)
}
