//! Reads one chunk: its plain entries with the fast reader, and each other one through roxmltree. That gets it as it
//! is when it can, repaired when it must, and entry by entry as a last resort.

use itertools::Itertools;

use super::build::build;
use super::fast::{self, KnownNames};
use super::recover::{Ending, Recovered, recover};
use super::refusal::describe;
use super::root::Frame;
use super::wrapped::Wrapped;
use crate::model::{Chunk, Fault, FaultKind, Syntax};
use crate::source::Span;

#[derive(Default)]
pub struct ParsedChunk {
    pub chunks: Vec<Chunk>,
    pub faults: Vec<Fault>,
    pub ending: Ending,
    /// The names of start tags and of end tags that found no partner in this chunk.
    pub left_open: Vec<Span>,
    pub unmatched_ends: Vec<Span>,
}

impl ParsedChunk {
    /// Its share of the limit on entries and faults.
    pub fn weight(&self) -> usize {
        self.chunks.iter().map(Chunk::len).sum::<usize>() + self.faults.len()
    }

    /// Unbound prefixes count, since there is a limit on those of a chunk.
    fn is_broken(&self) -> bool {
        let breaks = |fault: &Fault| match &fault.kind {
            FaultKind::Syntax(syntax) => !syntax.is_harmless() || *syntax == Syntax::UnboundPrefix,
            _ => false,
        };
        self.faults.iter().any(breaks)
            || !self.left_open.is_empty()
            || !self.unmatched_ends.is_empty()
    }
}

/// Fails when the chunk is past a limit.
pub fn read(
    frame: &Frame,
    names: Option<&KnownNames>,
    span: Span,
    may_be_cut_off: bool,
) -> Result<ParsedChunk, Fault> {
    let Some(names) = names else { return parse(frame, span, may_be_cut_off) };
    let (mut whole, mut start) = (ParsedChunk::default(), span.start());
    loop {
        let (chunk, stop) = fast::read(names, frame.text(), Span::new(start, span.end()));
        let rest = Span::new(stop, span.end());
        // Where one unusual entry follows another, they are read together.
        let entry =
            if chunk.is_empty() && start > span.start() { None } else { first_entry(frame, rest) };
        whole.chunks.push(chunk);
        if rest.is_empty() {
            return if may_be_cut_off { parse(frame, span, true) } else { Ok(whole) };
        }
        let is_last = entry.is_none();
        let mut part = parse(frame, entry.unwrap_or(rest), may_be_cut_off && is_last)?;
        // How broken XML is repaired depends on what else is in its chunk.
        let is_cut_off = may_be_cut_off && is_last && part.ending == Ending::Open;
        let ends_early = !is_last && part.ending != Ending::Open;
        if (stop > span.start() || !is_last) && (is_cut_off || ends_early || part.is_broken()) {
            return parse(frame, span, may_be_cut_off);
        }
        whole.chunks.append(&mut part.chunks);
        whole.faults.append(&mut part.faults);
        match entry {
            Some(entry) => start = entry.end(),
            None => return Ok(ParsedChunk { chunks: whole.chunks, faults: whole.faults, ..part }),
        }
    }
}

/// The span up to the first end tag of an entry. If that stands in a comment, the result is broken XML.
fn first_entry(frame: &Frame, span: Span) -> Option<Span> {
    let end_tag = format!("</{}>", frame.entry_name);
    let length = span.of(frame.text()).find(&end_tag)? + end_tag.len();
    (span.len() <= fast::LONGEST_CHUNK).then(|| Span::at(span.start(), length))
}

fn parse(frame: &Frame, span: Span, may_be_cut_off: bool) -> Result<ParsedChunk, Fault> {
    if !may_be_cut_off
        && is_within_limits(span.of(frame.text()))
        && !may_fool_roxmltree(span.of(frame.text()))
    {
        let wrapped = Wrapped::new(frame, span, &[], &[]);
        if let Ok(document) = wrapped.parse() {
            let (chunk, faults) = build(frame, &wrapped, &document, &[]);
            return Ok(ParsedChunk { chunks: vec![chunk], faults, ..ParsedChunk::default() });
        }
    }
    let mut recovered = recover(frame, span, may_be_cut_off)?;
    let mut parsed = ParsedChunk { ending: recovered.ending, ..ParsedChunk::default() };
    if !read_recovered(frame, &mut recovered, &mut parsed) {
        let later_children = recovered.children.iter().skip(1).copied();
        let cuts = [span.start()].into_iter().chain(later_children).chain([recovered.span.end()]);
        for (start, end) in cuts.tuple_windows() {
            let mut entry = recover(frame, Span::new(start, end), false)?;
            entry.children.clear();
            read_recovered(frame, &mut entry, &mut parsed);
        }
        parsed.faults.extend(
            recovered
                .recovery
                .faults
                .into_iter()
                .filter(|fault| fault.span.start() >= recovered.span.end()),
        );
    }
    (parsed.left_open, parsed.unmatched_ends) = (recovered.left_open, recovered.unmatched_ends);
    Ok(parsed)
}

/// Whether the text cannot be past any limit, judged far faster than by lexing it: it is short, has
/// no tag of a kilobyte, and declares no namespace.
fn is_within_limits(text: &str) -> bool {
    text.len() <= 128 << 10
        && text.as_bytes().chunks_exact(512).all(|chunk| memchr::memchr(b'<', chunk).is_some())
        && memchr::memmem::find(text.as_bytes(), b"xmlns").is_none()
}

/// It takes a name that starts with a colon, and an instruction with no space after its name.
fn may_fool_roxmltree(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b':', b'?', bytes).any(|at| {
        matches!(bytes[..at], [.., b'<'] | [.., b'<', b'/'])
            || (bytes[at] == b':' && at > 0 && bytes[at - 1].is_ascii_whitespace())
    })
}

/// Gives false, and adds nothing, when the text is still broken and could be read in smaller parts.
fn read_recovered(frame: &Frame, recovered: &mut Recovered, parsed: &mut ParsedChunk) -> bool {
    let recovery = &mut recovered.recovery;
    let wrapped = Wrapped::new(frame, recovered.span, &recovery.edits, &recovery.unbound);
    if frame.is_lost {
        recovery.faults.retain(|fault| fault.kind != FaultKind::Syntax(Syntax::UnboundPrefix));
    }
    recovery.faults.sort_by_key(|fault| fault.span);
    match wrapped.parse() {
        Ok(document) => {
            let (chunk, faults) = build(frame, &wrapped, &document, &recovery.faults);
            parsed.chunks.push(chunk);
            parsed.faults.extend(faults);
        }
        Err(_) if recovered.children.len() > 1 => return false,
        Err(error) => {
            let start = wrapped.locate(&error);
            let length = frame.text()[start..].chars().next().map_or(0, char::len_utf8);
            parsed.faults.push(Syntax::Unreadable(describe(&error)).at(Span::at(start, length)));
        }
    }
    parsed.faults.append(&mut recovery.faults);
    true
}
