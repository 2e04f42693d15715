use serde::Serialize;

use super::Span;

/// A place in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The column in Unicode scalar values, from 1.
    pub column: u32,
    /// The offset in bytes of the unpacked file, from 0.
    pub offset: u32,
}

/// Turns offsets into positions in one pass, so spans must come in order of their starts.
#[derive(Clone)]
pub struct Locator<'a> {
    text: &'a str,
    bom: usize,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub(super) fn new(text: &'a str, bom: usize) -> Self {
        Self { text, bom, offset: 0, line: 1, column: 1 }
    }

    pub fn locate(&mut self, span: Span) -> (Position, Position) {
        (self.advance(span.start()), self.clone().advance(span.end()))
    }

    fn advance(&mut self, to: usize) -> Position {
        let bytes = self.text.as_bytes();
        let passed = &bytes[self.offset..to];
        // A carriage return ends a line unless a line feed follows it.
        let ends_line = |index: &usize| !bytes[self.offset + index..].starts_with(b"\r\n");
        self.line += memchr::memchr_iter(b'\n', passed).count()
            + memchr::memchr_iter(b'\r', passed).filter(ends_line).count();
        let mut line_start = self.offset;
        if let Some(last) = memchr::memchr2_iter(b'\n', b'\r', passed).rfind(ends_line) {
            self.column = 1;
            line_start = self.offset + last + 1;
        }
        self.column += self.text[line_start..to].chars().count();
        self.offset = to;
        let offset = (to + self.bom) as u32;
        Position { line: self.line as u32, column: self.column as u32, offset }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_characters_and_every_kind_of_line_end() {
        let text = "a\r\nb\rc\n地图x";
        let (start, end) = Locator::new(text, 3).locate(Span::at(text.len() - 1, 1));
        assert_eq!(start, Position { line: 4, column: 3, offset: 16 });
        assert_eq!(end, Position { line: 4, column: 4, offset: 17 });
    }
}
