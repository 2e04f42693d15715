//! XML sitemaps and feeds.
//!
//! The root's children are cut into runs of whole entries, and each run is a roxmltree document of
//! its own. That is fast and small, and it confines broken XML to the entry that holds it.

mod build;
mod cut;
mod grammar;
mod lexer;
mod mend;
mod namespaces;
mod ordinary;
mod outside;
mod purpose;
mod refusal;
mod root;
mod run;
mod tokens;
mod unbound;
mod wrapped;

use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashSet;
use rayon::prelude::*;

use super::Method;
use crate::model::limits::{self, Limit};
use crate::model::{Document, Fault, FaultKind, Kind, Syntax};
use crate::source::{Span, is_space};
use mend::Ending;
use ordinary::Vocabulary;
use root::Frame;
use run::Outcome;

pub fn read(document: &mut Document, method: Method) {
    if let Err(fault) = try_read(document, method) {
        document.abandon(fault);
    }
}

fn try_read(document: &mut Document, method: Method) -> Result<(), Fault> {
    let text = &*document.source.text;
    let prolog = outside::prolog(text)?;
    let mut faults = prolog.faults;
    let frame = Frame::new(&document.source, &prolog.start, &mut faults)?;

    let (mut runs, mut root_end) = (Vec::new(), frame.is_empty.then_some(frame.body_start));
    let mut end_name = None;
    if !frame.is_empty {
        for outcome in read_body(&frame, method)? {
            runs.extend(outcome.runs.into_iter().filter(|run| !run.is_empty()));
            faults.extend(outcome.faults);
            if let Ending::Root { name, end } = outcome.ending {
                (end_name, root_end) = (Some(name), Some(end));
            }
        }
    }
    match root_end {
        Some(end) if !prolog.is_wrapped => faults.extend(outside::epilog(text, end)),
        None if frame.root.is_some() => faults.push(outside::cut_off(text)),
        _ => {}
    }
    faults.extend(frame.misspelling(end_name));
    settle(&mut faults, text);

    (document.format, document.root, document.stylesheet) =
        (frame.format, frame.root, prolog.stylesheet);
    (document.declaration, document.runs, document.faults) = (prolog.declaration, runs, faults);
    Ok(())
}

fn read_body(frame: &Frame, method: Method) -> Result<Vec<Outcome>, Fault> {
    let text = frame.text();
    // Where the file does not end plainly, the last run finds the root's end tag for itself.
    let content = text.trim_end_matches(is_space);
    let plain_end =
        content.strip_suffix(&frame.end_tag).map(str::len).filter(|&end| end >= frame.body_start);
    let body = Span::new(frame.body_start, plain_end.unwrap_or(text.len()));
    // The items of RSS are inside a channel, where no cut can go.
    let run_bytes = if frame.kind == Kind::Rss { usize::MAX } else { method.run_bytes };
    let vocabulary = Vocabulary::of(frame).filter(|_| method.has_fast_reader);
    let read_runs =
        |runs: &[Span]| read_runs(frame, vocabulary.as_ref(), runs, plain_end.is_none());

    let runs = cut::runs(text, body, &frame.entry_name, run_bytes);
    let mut outcomes = read_runs(&runs)?;
    if was_cut_inside_an_element(&outcomes, text) {
        outcomes = read_runs(&[body])?;
    }
    match (outcomes.iter().position(|outcome| outcome.ending != Ending::Open), outcomes.last_mut())
    {
        (Some(last), _) => outcomes.truncate(last + 1),
        (None, Some(last)) if plain_end.is_some() => {
            let name = Span::new(body.end() + "</".len(), content.len() - ">".len());
            last.ending = Ending::Root { name, end: content.len() };
        }
        _ => {}
    }
    Ok(outcomes)
}

fn read_runs(
    frame: &Frame,
    vocabulary: Option<&Vocabulary>,
    runs: &[Span],
    may_be_cut_off: bool,
) -> Result<Vec<Outcome>, Fault> {
    let spent = AtomicUsize::new(0);
    let is_overspent = || spent.load(Ordering::Relaxed) > limits::ENTRIES_AND_FAULTS;
    let read = |&span: &Span| {
        let outcome =
            run::read(frame, vocabulary, span, may_be_cut_off && Some(&span) == runs.last())?;
        spent.fetch_add(outcome.weight(), Ordering::Relaxed);
        Ok(outcome)
    };
    let outcomes: Vec<_> = runs.par_iter().filter(|_| !is_overspent()).map(read).collect();
    if is_overspent() {
        return Err(FaultKind::Limit(Limit::EntriesAndFaults).at(Span::FILE));
    }
    outcomes.into_iter().collect()
}

/// A cut follows an entry's end tag, but that tag may be nested in another element after all.
fn was_cut_inside_an_element(outcomes: &[Outcome], text: &str) -> bool {
    let mut left_open = HashSet::default();
    outcomes.iter().any(|outcome| {
        let closes_one =
            outcome.unmatched_ends.iter().any(|name| left_open.contains(name.of(text)));
        left_open.extend(outcome.left_open.iter().map(|name| name.of(text)));
        closes_one
    })
}

/// Puts faults in order, and keeps only the first of those that have one cause.
fn settle(faults: &mut Vec<Fault>, text: &str) {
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
