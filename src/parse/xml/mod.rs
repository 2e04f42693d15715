//! XML sitemaps and feeds.
//!
//! The root's children are cut into chunks of whole entries, and each chunk is parsed on its own.
//! That is fast, needs little memory, and confines broken XML to the entry that holds it.

mod build;
mod chunk;
mod cut;
mod fast;
mod grammar;
mod lexer;
mod namespaces;
mod outside;
mod purpose;
mod recover;
mod refusal;
mod root;
mod tokens;
mod unbound;
mod wrapped;

use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashSet;
use rayon::prelude::*;

use super::ParseOptions;
use crate::model::limits::{self, Limit};
use crate::model::{Document, Fault, FaultKind, Kind, Syntax};
use crate::source::{Span, is_space};
use chunk::ParsedChunk;
use fast::KnownNames;
use recover::Ending;
use root::Frame;

pub fn read(document: &mut Document, method: ParseOptions) {
    if let Err(fault) = try_read(document, method) {
        document.abandon(fault);
    }
}

fn try_read(document: &mut Document, method: ParseOptions) -> Result<(), Fault> {
    let text = &*document.source.text;
    let prolog = outside::prolog(text)?;
    let mut faults = prolog.faults;
    let frame = Frame::new(&document.source, &prolog.start, &mut faults)?;

    let mut chunks = Vec::new();
    let mut root_end = frame.is_empty.then_some(frame.body_start);
    let mut end_name = None;
    if !frame.is_empty {
        for parsed in read_body(&frame, method)? {
            if !parsed.chunk.is_empty() {
                chunks.push(parsed.chunk);
            }
            faults.extend(parsed.faults);
            if let Ending::Root { name, end } = parsed.ending {
                end_name = Some(name);
                root_end = Some(end);
            }
        }
    }
    match root_end {
        Some(end) if !prolog.is_wrapped => faults.extend(outside::epilog(text, end)),
        Some(end) if text[end..].contains("loc>") => {
            faults.push(FaultKind::Unread("it has entries after its end").at(Span::at(end, 0)))
        }
        None if frame.root.is_some() => faults.push(outside::cut_off(text)),
        _ => {}
    }
    faults.extend(frame.misspelling(end_name));
    sort_and_deduplicate(&mut faults, text);

    document.format = frame.format;
    document.root = frame.root;
    document.stylesheet = prolog.stylesheet;
    document.declaration = prolog.declaration;
    document.chunks = chunks;
    document.faults = faults;
    Ok(())
}

fn read_body(frame: &Frame, method: ParseOptions) -> Result<Vec<ParsedChunk>, Fault> {
    let text = frame.text();
    // If the file does not end with the root's end tag, recovery looks for that tag in the chunks.
    let content = text.trim_end_matches(is_space);
    let plain_end =
        content.strip_suffix(&frame.end_tag).map(str::len).filter(|&end| end >= frame.body_start);
    let body = Span::new(frame.body_start, plain_end.unwrap_or(text.len()));
    // RSS items are inside a `channel` element, so an RSS file cannot be cut into chunks.
    let chunk_bytes = if frame.kind == Kind::Rss { usize::MAX } else { method.chunk_bytes };
    let names = if method.has_fast_reader { KnownNames::of(frame) } else { None };
    let read_chunks =
        |chunks: &[Span]| read_chunks(frame, names.as_ref(), chunks, plain_end.is_none());

    let chunks = cut::chunks(text, body, &frame.entry_name, chunk_bytes);
    let mut parsed_chunks = read_chunks(&chunks)?;
    if was_cut_inside_an_element(&parsed_chunks, text) {
        parsed_chunks = read_chunks(&[body])?;
    }
    match (
        parsed_chunks.iter().position(|parsed| parsed.ending != Ending::Open),
        parsed_chunks.last_mut(),
    ) {
        (Some(last), _) => parsed_chunks.truncate(last + 1),
        (None, Some(last)) if plain_end.is_some() => {
            let name = Span::new(body.end() + "</".len(), content.len() - ">".len());
            last.ending = Ending::Root { name, end: content.len() };
        }
        _ => {}
    }
    Ok(parsed_chunks)
}

fn read_chunks(
    frame: &Frame,
    names: Option<&KnownNames>,
    chunks: &[Span],
    may_be_cut_off: bool,
) -> Result<Vec<ParsedChunk>, Fault> {
    let total_weight = AtomicUsize::new(0);
    let is_over_limit = || total_weight.load(Ordering::Relaxed) > limits::ENTRIES_AND_FAULTS;
    let read = |&span: &Span| {
        if is_over_limit() {
            return Ok(ParsedChunk::default());
        }
        let parsed =
            chunk::read(frame, names, span, may_be_cut_off && Some(&span) == chunks.last())?;
        total_weight.fetch_add(parsed.weight(), Ordering::Relaxed);
        Ok(parsed)
    };
    let parsed_chunks: Vec<_> = chunks.par_iter().map(read).collect();
    if is_over_limit() {
        return Err(FaultKind::Limit(Limit::EntriesAndFaults).at(Span::FILE));
    }
    parsed_chunks.into_iter().collect()
}

/// A cut follows an entry's end tag, but that tag may be nested in another element after all.
fn was_cut_inside_an_element(parsed_chunks: &[ParsedChunk], text: &str) -> bool {
    let mut left_open = HashSet::default();
    parsed_chunks.iter().any(|parsed| {
        let closes_one = parsed.unmatched_ends.iter().any(|name| left_open.contains(name.of(text)));
        left_open.extend(parsed.left_open.iter().map(|name| name.of(text)));
        closes_one
    })
}

/// Sorts the faults, and keeps only the first of those that share a cause.
fn sort_and_deduplicate(faults: &mut Vec<Fault>, text: &str) {
    faults.sort_by_key(|fault| fault.span);
    faults.dedup();
    let mut seen = HashSet::default();
    faults.retain(|fault| match &fault.kind {
        FaultKind::UnknownNamespace(uri) => seen.insert(("uri", uri.to_string())),
        FaultKind::Syntax(Syntax::UnboundPrefix) => {
            seen.insert(("prefix", fault.span.of(text).into()))
        }
        FaultKind::WrongNamespace { is_declared: false, .. } => {
            seen.insert(("undeclared", String::new()))
        }
        _ => true,
    });
}
