//! Splits possibly malformed XML into tags, text and other markup. It never fails.

use crate::model::Kind;
use crate::source::{Span, is_space};

/// Markup that may hold anything up to its closing delimiter.
pub const SECTIONS: [(Token, &str, &str); 3] = [
    (Token::Comment, "<!--", "-->"),
    (Token::Cdata, "<![CDATA[", "]]>"),
    (Token::Instruction, "<?", "?>"),
];
const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '″'];
/// How far past a `<` in an attribute's value its closing quote is sought.
const QUOTE_REACH: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Text,
    /// A `<` that begins no tag.
    LessThan,
    Start {
        name: Span,
        close: Close,
    },
    End {
        name: Span,
        close: Close,
    },
    Comment,
    Cdata,
    Instruction,
    Doctype,
    /// Markup that is still open at the end of the text.
    Unfinished,
}

/// How a tag ends: with `>`, with `/>`, or with neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Close {
    Bracket,
    SlashBracket,
    Missing,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, within: Span) -> Self {
        Self { text: &text[..within.end()], offset: within.start() }
    }

    pub fn from(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> Span {
        let taken = Span::at(self.offset, self.rest().find(ends).unwrap_or(self.rest().len()));
        self.offset = taken.end();
        taken
    }

    fn skip_space(&mut self) {
        self.take_until(|character| !is_space(character));
    }

    fn skip(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.offset += if found { expected.len() } else { 0 };
        found
    }

    fn skip_through(&mut self, delimiter: &str) -> Option<()> {
        self.offset += self.rest().find(delimiter)? + delimiter.len();
        Some(())
    }

    /// `None` when the text ends first.
    fn markup(&mut self) -> Option<Token> {
        if let Some(&(token, open, close)) =
            SECTIONS.iter().find(|(_, open, _)| self.rest().starts_with(open))
        {
            self.offset += open.len();
            return self.skip_through(close).map(|()| token);
        }
        if self
            .rest()
            .get(.."<!DOCTYPE".len())
            .is_some_and(|word| word.eq_ignore_ascii_case("<!DOCTYPE"))
        {
            return self.doctype();
        }
        let after_bracket = self.offset + 1;
        let is_end = self.skip("</") || !self.skip("<");
        let name = self.take_until(|c| is_space(c) || matches!(c, '<' | '>' | '/'));
        let begins_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '_' | ':' | '\u{c0}'..);
        let is_name = name.of(self.text).starts_with(begins_name);
        let mut well_formed_end = self.offset;
        while is_name
            && !is_end
            && let Some(attribute) = self.attribute()
        {
            if attribute.quotes == Quotes::Straight {
                well_formed_end = attribute.span.end();
            }
        }
        self.skip_space();
        let close = match self.rest().as_bytes() {
            [] | [b'/'] => return None,
            [b'>', ..] => Close::Bracket,
            [b'/', b'>', ..] if !is_end => Close::SlashBracket,
            _ => Close::Missing,
        };
        let is_known =
            || Kind::all().any(|kind| kind.shape().name == local_name(name.of(self.text)));
        if !is_name || (close == Close::Missing && !is_known()) {
            self.offset = after_bracket;
            return Some(Token::LessThan);
        }
        self.offset =
            if close == Close::Missing { well_formed_end } else { self.offset + close.length() };
        Some(if is_end { Token::End { name, close } } else { Token::Start { name, close } })
    }

    fn doctype(&mut self) -> Option<Token> {
        let mut in_subset = false;
        loop {
            self.offset += 1;
            self.take_until(|c| matches!(c, '"' | '\'' | '[' | ']' | '<' | '>'));
            let closing = match self.rest().as_bytes() {
                [] => return None,
                [b'>', ..] if !in_subset => return self.skip(">").then_some(Token::Doctype),
                [b'<', b'!', b'-', b'-', ..] => "-->",
                [b'"', ..] => "\"",
                [b'\'', ..] => "'",
                [bracket, ..] => {
                    in_subset = (in_subset || *bracket == b'[') && *bracket != b']';
                    continue;
                }
            };
            self.offset += 1;
            self.skip_through(closing)?;
            self.offset -= 1;
        }
    }

    fn attribute(&mut self) -> Option<Attribute> {
        self.skip_space();
        if matches!(self.rest().as_bytes(), [] | [b'/'] | [b'<' | b'>', ..] | [b'/', b'>', ..]) {
            return None;
        }
        let start = self.offset;
        self.skip("/");
        let name = Span::new(
            start,
            self.take_until(|c| is_space(c) || matches!(c, '=' | '<' | '>' | '/')).end(),
        );
        self.skip_space();
        if !self.skip("=") {
            return Some(Attribute {
                span: name,
                name,
                value: Span::at(name.end(), 0),
                quotes: Quotes::Missing,
            });
        }
        self.skip_space();
        let opening = self.offset;
        let (value, quotes) = self.quoted_value().unwrap_or_else(|| {
            self.offset = opening;
            let bare = self.take_until(|c| is_space(c) || matches!(c, '<' | '>'));
            self.offset -=
                usize::from(bare.of(self.text).ends_with('/') && self.rest().starts_with('>'));
            (Span::new(opening, self.offset), Quotes::Missing)
        });
        Some(Attribute { span: Span::new(start, self.offset), name, value, quotes })
    }

    fn quoted_value(&mut self) -> Option<(Span, Quotes)> {
        let is_curly = |character: char| CURLY_QUOTES.contains(&character);
        let opening =
            self.rest().chars().next().filter(|&c| matches!(c, '"' | '\'') || is_curly(c))?;
        self.offset += opening.len_utf8();
        let start = self.offset;
        let before = self.take_until(|c| {
            c == opening || c == '<' || (is_curly(opening) && (is_curly(c) || c == '"'))
        });
        if self.rest().starts_with('<') {
            // Either the closing quote is missing, or the value holds a `<`.
            if let Some(curly) = before.of(self.text).find(is_curly) {
                self.offset = start + curly;
            } else if !before.of(self.text).contains('>') && opening.is_ascii() {
                self.offset +=
                    self.rest().bytes().take(QUOTE_REACH).position(|byte| byte == opening as u8)?;
            } else {
                return None;
            }
        }
        let value = Span::new(start, self.offset);
        let closing = self.rest().chars().next()?;
        self.offset += closing.len_utf8();
        let opening = Span::new(start - opening.len_utf8(), start);
        let is_straight = closing.is_ascii() && opening.len() == 1;
        Some((value, if is_straight { Quotes::Straight } else { Quotes::Curly { opening } }))
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Token, Span);

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.offset;
        let token = if *self.rest().as_bytes().first()? == b'<' {
            self.markup().unwrap_or_else(|| {
                self.offset = self.text.len();
                Token::Unfinished
            })
        } else {
            self.offset +=
                memchr::memchr(b'<', self.rest().as_bytes()).unwrap_or(self.rest().len());
            Token::Text
        };
        Some((token, Span::new(start, self.offset)))
    }
}

impl Close {
    pub fn length(self) -> usize {
        match self {
            Self::Bracket => 1,
            Self::SlashBracket => 2,
            Self::Missing => 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub span: Span,
    pub name: Span,
    pub value: Span,
    pub quotes: Quotes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    Straight,
    Curly { opening: Span },
    Missing,
}

impl Attribute {
    /// The prefix that this attribute binds, which is empty for the default namespace.
    pub fn declares(self, text: &str) -> Option<&str> {
        let rest = self.name.of(text).strip_prefix("xmlns")?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix(':') }
    }
}

/// The attributes that follow a tag's name. `text` must reach at least to the end of the tag.
pub fn attributes(text: &str, name: Span) -> impl Iterator<Item = Attribute> + Clone {
    let mut lexer = Lexer::from(text, name.end());
    std::iter::from_fn(move || lexer.attribute())
}

pub fn prefix(name: &str) -> &str {
    name.split_once(':').map_or("", |(prefix, _)| prefix)
}

pub fn local_name(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

/// The part of a name after its prefix.
pub fn local_span(text: &str, name: Span) -> Span {
    Span::new(name.end() - local_name(name.of(text)).len(), name.end())
}
