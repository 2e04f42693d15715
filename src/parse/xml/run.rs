//! Reads one run: its ordinary entries directly, and the rest through roxmltree. That gets it as it
//! is when it can, mended when it must, and entry by entry as a last resort.

use itertools::Itertools;

use super::build::build;
use super::mend::{Ending, Mended, mend};
use super::ordinary::{self, Vocabulary};
use super::refusal::describe;
use super::root::Frame;
use super::wrapped::Wrapped;
use crate::model::{Fault, FaultKind, Run, Syntax};
use crate::source::Span;

#[derive(Default)]
pub struct Outcome {
    pub runs: Vec<Run>,
    pub faults: Vec<Fault>,
    pub ending: Ending,
    /// The names of start tags and of end tags that found no partner in this run.
    pub left_open: Vec<Span>,
    pub unmatched_ends: Vec<Span>,
}

impl Outcome {
    /// Its share of the limit on entries and faults.
    pub fn weight(&self) -> usize {
        self.runs.iter().map(Run::len).sum::<usize>() + self.faults.len()
    }
}

/// Fails when the run is past a limit.
pub fn read(
    frame: &Frame,
    vocabulary: Option<&Vocabulary>,
    span: Span,
    may_be_cut_off: bool,
) -> Result<Outcome, Fault> {
    let Some(vocabulary) = vocabulary else { return parse(frame, span, may_be_cut_off) };
    let (run, rest) = ordinary::read(vocabulary, frame.text(), span);
    let mut outcome = match Span::new(rest, span.end()) {
        rest if rest.is_empty() => Outcome::default(),
        rest => parse(frame, rest, may_be_cut_off)?,
    };
    // How broken XML is mended depends on what else is in its run.
    let is_broken =
        |fault: &Fault| matches!(&fault.kind, FaultKind::Syntax(syntax) if !syntax.is_harmless());
    let is_cut_off = may_be_cut_off && outcome.ending == Ending::Open;
    if rest > span.start() && (is_cut_off || outcome.faults.iter().any(is_broken)) {
        return parse(frame, span, may_be_cut_off);
    }
    outcome.runs.insert(0, run);
    Ok(outcome)
}

fn parse(frame: &Frame, span: Span, may_be_cut_off: bool) -> Result<Outcome, Fault> {
    if !may_be_cut_off
        && is_within_limits(span.of(frame.text()))
        && !may_fool_roxmltree(span.of(frame.text()))
    {
        let wrapped = Wrapped::new(frame, span, &[], &[]);
        if let Ok(document) = wrapped.parse() {
            let (run, faults) = build(frame, &wrapped, &document, &[]);
            return Ok(Outcome { runs: vec![run], faults, ..Outcome::default() });
        }
    }
    let mut mended = mend(frame, span, may_be_cut_off)?;
    let mut outcome = Outcome { ending: mended.ending, ..Outcome::default() };
    if !read_mended(frame, &mut mended, &mut outcome) {
        let later_children = mended.children.iter().skip(1).copied();
        let cuts = [span.start()].into_iter().chain(later_children).chain([mended.span.end()]);
        for (start, end) in cuts.tuple_windows() {
            let mut entry = mend(frame, Span::new(start, end), false)?;
            entry.children.clear();
            read_mended(frame, &mut entry, &mut outcome);
        }
        outcome.faults.extend(
            mended
                .mender
                .faults
                .into_iter()
                .filter(|fault| fault.span.start() >= mended.span.end()),
        );
    }
    (outcome.left_open, outcome.unmatched_ends) = (mended.left_open, mended.unmatched_ends);
    Ok(outcome)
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
fn read_mended(frame: &Frame, mended: &mut Mended, outcome: &mut Outcome) -> bool {
    let mender = &mut mended.mender;
    let wrapped = Wrapped::new(frame, mended.span, &mender.edits, &mender.unbound);
    if frame.is_lost {
        mender.faults.retain(|fault| fault.kind != FaultKind::Syntax(Syntax::UnboundPrefix));
    }
    mender.faults.sort_by_key(|fault| fault.span);
    match wrapped.parse() {
        Ok(document) => {
            let (run, faults) = build(frame, &wrapped, &document, &mender.faults);
            outcome.runs.push(run);
            outcome.faults.extend(faults);
        }
        Err(_) if mended.children.len() > 1 => return false,
        Err(error) => {
            let start = wrapped.locate(&error);
            let length = frame.text()[start..].chars().next().map_or(0, char::len_utf8);
            outcome.faults.push(Syntax::Unreadable(describe(&error)).at(Span::at(start, length)));
        }
    }
    outcome.faults.append(&mut mender.faults);
    true
}
