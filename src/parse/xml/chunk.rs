//! Reads one chunk. The fast reader takes the plain entries, and roxmltree the others after they
//! are repaired. If roxmltree refuses the repaired chunk, its entries are parsed one by one.

use itertools::Itertools;

use super::build::build;
use super::fast::{self, KnownNames};
use super::recover::{Ending, Recovered, recover};
use super::refusal::describe;
use super::root::Frame;
use super::wrapped::Wrapped;
use crate::model::{Chunk, ChunkBuilder, Fault, FaultKind, Syntax};
use crate::source::Span;

#[derive(Default)]
pub struct ParsedChunk<Tree = Chunk> {
    pub chunk: Tree,
    pub faults: Vec<Fault>,
    pub ending: Ending,
    /// The names of start tags and of end tags that found no partner in this chunk.
    pub left_open: Vec<Span>,
    pub unmatched_ends: Vec<Span>,
}

type Unfinished = ParsedChunk<ChunkBuilder>;

/// Fails when the chunk is past a limit.
pub fn read(
    frame: &Frame,
    names: Option<&KnownNames>,
    span: Span,
    may_be_cut_off: bool,
) -> Result<ParsedChunk, Fault> {
    let without_full_repair = match names {
        Some(names) => read_in_parts(frame, names, span, may_be_cut_off)?,
        None if may_be_cut_off => None,
        None => read_as_written(frame, span),
    };
    let Unfinished { chunk, faults, ending, left_open, unmatched_ends } = match without_full_repair
    {
        Some(parsed) => parsed,
        None => read_repaired(frame, span, may_be_cut_off)?,
    };
    Ok(ParsedChunk { chunk: chunk.finish(frame.text()), faults, ending, left_open, unmatched_ends })
}

/// The fast reader takes what it can, and roxmltree reads the parts in between. `None` when the
/// chunk must be repaired as a whole.
fn read_in_parts(
    frame: &Frame,
    names: &KnownNames,
    span: Span,
    may_be_cut_off: bool,
) -> Result<Option<Unfinished>, Fault> {
    if span.len() > fast::LONGEST_CHUNK {
        return Ok(None);
    }
    let mut parsed = Unfinished::for_text(span);
    let mut part = Span::at(span.start(), 0);
    let mut used_tag_counts = false;
    while parsed.ending == Ending::Open {
        let unread = Span::new(part.end(), span.end());
        let stop = fast::read(names, frame.text(), unread, &mut parsed.chunk);
        if stop == span.end() {
            return Ok(if may_be_cut_off { None } else { Some(parsed) });
        }
        // Each part is parsed with a copy of the root's tag. To limit that cost, parts double in
        // size while no plain entry comes between them, and none is much shorter than the tag.
        let grown = if stop == part.end() { 2 * part.len() } else { 0 };
        part = next_part(frame, Span::new(stop, span.end()), grown.max(frame.start_tag.len() / 4));
        let is_last = part.end() == span.end();
        let mut recovered = recover(frame, part, may_be_cut_off && is_last)?;
        if !recovered.is_independent(frame, is_last) || parsed.add(frame, &mut recovered).is_err() {
            return Ok(None);
        }
        used_tag_counts |= recovered.used_tag_counts;
        parsed.note_nesting(recovered);
        if used_tag_counts && !parsed.unmatched_ends.is_empty() {
            return Ok(None);
        }
    }
    Ok(Some(parsed))
}

/// The start of `rest` up to an entry's end tag, at least `min_bytes` long if possible.
fn next_part(frame: &Frame, rest: Span, min_bytes: usize) -> Span {
    let end_tag = format!("</{}>", frame.entry_name);
    let ends = rest.of(frame.text()).match_indices(&end_tag).map(|(at, _)| at + end_tag.len());
    Span::at(rest.start(), ends.find_or_last(|&end| end >= min_bytes).unwrap_or(rest.len()))
}

/// `None` unless the text is well-formed, and safe to give to roxmltree without recovery.
fn read_as_written(frame: &Frame, span: Span) -> Option<Unfinished> {
    let text = span.of(frame.text());
    if !is_within_limits(text) || may_fool_roxmltree(text) {
        return None;
    }
    let wrapped = Wrapped::new(frame, span, &[], &[]);
    let mut parsed = Unfinished::for_text(span);
    parsed.faults = build(frame, &wrapped, &wrapped.parse().ok()?, &[], &mut parsed.chunk);
    Some(parsed)
}

fn read_repaired(frame: &Frame, span: Span, may_be_cut_off: bool) -> Result<Unfinished, Fault> {
    let mut recovered = recover(frame, span, may_be_cut_off)?;
    let mut parsed = Unfinished::default();
    match parsed.add(frame, &mut recovered) {
        Ok(()) => {}
        Err(fault) if recovered.children.len() <= 1 => {
            parsed.skip_unreadable(fault, &mut recovered)
        }
        Err(_) => {
            let later_children = recovered.children[1..].iter();
            let end = recovered.span.end();
            let cuts = [span.start()].into_iter().chain(later_children.copied()).chain([end]);
            for (start, end) in cuts.tuple_windows() {
                let mut entry = recover(frame, Span::new(start, end), false)?;
                if let Err(fault) = parsed.add(frame, &mut entry) {
                    parsed.skip_unreadable(fault, &mut entry);
                }
            }
            let faults = recovered.recovery.faults.drain(..);
            parsed.faults.extend(faults.filter(|fault| fault.span.start() >= end));
        }
    }
    parsed.note_nesting(recovered);
    Ok(parsed)
}

impl ParsedChunk {
    /// How much this chunk counts towards the limit on entries and faults.
    pub fn weight(&self) -> usize {
        self.chunk.len() + self.faults.len()
    }
}

impl Unfinished {
    /// With room for what a text of this length usually holds.
    fn for_text(span: Span) -> Self {
        Self { chunk: ChunkBuilder::with_capacity(span.len() / 24), ..Self::default() }
    }

    /// Adds the repaired text's entries and faults, or else nothing if roxmltree refuses it.
    fn add(&mut self, frame: &Frame, recovered: &mut Recovered) -> Result<(), Fault> {
        let recovery = &mut recovered.recovery;
        let wrapped = Wrapped::new(frame, recovered.span, &recovery.edits, &recovery.unbound);
        if frame.has_unknown_namespaces {
            recovery.faults.retain(|fault| fault.kind != FaultKind::Syntax(Syntax::UnboundPrefix));
        }
        recovery.faults.sort_by_key(|fault| fault.span);
        let document = wrapped.parse().map_err(|error| {
            let start = wrapped.locate(&error);
            let length = frame.text()[start..].chars().next().map_or(0, char::len_utf8);
            Syntax::Unreadable(describe(&error)).at(Span::at(start, length))
        })?;
        self.faults.extend(build(frame, &wrapped, &document, &recovery.faults, &mut self.chunk));
        self.faults.append(&mut recovery.faults);
        Ok(())
    }

    /// Keeps only the faults of an entry that roxmltree refused.
    fn skip_unreadable(&mut self, refusal: Fault, entry: &mut Recovered) {
        self.faults.push(refusal);
        self.faults.append(&mut entry.recovery.faults);
    }

    fn note_nesting(&mut self, mut recovered: Recovered) {
        self.ending = recovered.ending;
        self.left_open.append(&mut recovered.left_open);
        self.unmatched_ends.append(&mut recovered.unmatched_ends);
    }
}

/// Whether the text is certainly within all limits: it is short, has no tag as long as a kilobyte,
/// and declares no namespace. This test is far faster than lexing.
fn is_within_limits(text: &str) -> bool {
    text.len() <= 128 << 10
        && text.as_bytes().chunks_exact(512).all(|chunk| memchr::memchr(b'<', chunk).is_some())
        && memchr::memmem::find(text.as_bytes(), b"xmlns").is_none()
}

/// roxmltree wrongly accepts a name that starts with a colon, and an instruction with no space
/// after its name.
fn may_fool_roxmltree(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b':', b'?', bytes).any(|at| {
        matches!(bytes[..at], [.., b'<'] | [.., b'<', b'/'])
            || (bytes[at] == b':' && at > 0 && bytes[at - 1].is_ascii_whitespace())
    })
}

#[test]
fn a_broken_entry_leaves_its_neighbours_to_the_fast_reader() {
    for (entry, is_independent) in [
        ("<url><loc>/a&b</loc></url>", true),
        ("<url><loc>/a</lco></url>", true),
        ("<url><loc>/a<loc></url>", true),
        ("<url><loc>/a</loc>", true),
        ("<url><image:image/></url>", true),
        ("<url><other/></url>", true),
        ("</other><url><loc>/a</loc></url>", true),
        ("<group><url></url></group>", false),
        ("<url><url></url></url>", false),
    ] {
        let uri = crate::model::Namespace::Sitemap.uri();
        let plain = "<url><loc>/</loc></url>";
        let text = format!("<urlset xmlns='{uri}'>{plain}{entry}{plain}{plain}");
        let source = crate::source::Source::decode(text.as_bytes());
        let start = super::outside::prolog(&text).unwrap().start;
        let frame = Frame::new(&source, &start, &mut Vec::new()).unwrap();
        let names = KnownNames::of(&frame).unwrap();
        let body = Span::new(frame.body_start, text.len());
        let parsed = read_in_parts(&frame, &names, body, false).unwrap();
        assert_eq!(parsed.is_some(), is_independent, "{entry}");
    }
}
