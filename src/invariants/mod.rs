//! What must hold for any input. The property tests and the fuzz targets both assert these.

#[cfg(test)]
mod cases;
mod crawl;
mod files;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod releases;
mod speed;
mod values;

use std::sync::Arc;

#[cfg(test)]
pub use cases::Cases;
pub use crawl::crawl;
pub use files::{hosts, lists};
pub use speed::fast_path;
pub use values::{head, robots, values};

use crate::Settings;
use crate::diagnostic::{Report, Safety, Severity};
use crate::lint::{self, Detail};
use crate::model::{
    Context, Document, Engine, FaultKind, File, FileFormat, Kind, Node, Policy, Syntax,
};
use crate::parse::{self, Contents};
use crate::place::Memory;
use crate::report::{self, Options};
use crate::rules;
use crate::site::{self, Job};
use crate::source::{Encoding, Source, Span, is_unprintable};

const NOW: i64 = 1_798_243_200;

fn context() -> Context {
    Context { policy: Arc::new(Policy { now: NOW, ..Policy::default() }), ..Context::default() }
}

fn strictest() -> Settings {
    let settings = Engine::ALL.into_iter().fold(Settings::default(), Settings::engine);
    settings.min_severity(Severity::Hint)
}

fn report(bytes: &[u8], settings: &Settings) -> Report {
    let input = Memory::stream("sitemap.xml", bytes.into()).input();
    site::check(
        &[input],
        &Job::new(settings, NOW),
        Detail { excerpts: usize::MAX, ..Detail::default() },
        None,
        Default::default(),
    )
    .report
}

/// Every span lies in the text, on character boundaries, and every finding says what to do.
pub fn spans(bytes: &[u8]) -> Report {
    let contents = Contents::unpack(bytes.to_vec());
    let source = Source::decode(&contents.bytes);
    let whole = [source.bom, &source.text].concat();
    let report = report(bytes, &strictest());
    for diagnostic in report.diagnostics() {
        let edits = diagnostic.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
        let span = Span::new(diagnostic.start.offset as usize, diagnostic.end.offset as usize);
        assert!(edits.clone().is_sorted_by(|a, b| a.end() <= b.start()), "{diagnostic:?}");
        assert!(
            edits.chain([span]).all(|span| whole.get(span.range()).is_some()),
            "{diagnostic:?}"
        );
        assert!(!diagnostic.message.is_empty() && !diagnostic.help.is_empty());
    }
    report
}

/// Well-formed XML gives the same tree at any chunk size, and has no syntax fault. Malformed XML
/// gives an error.
pub fn slicing(bytes: &[u8]) {
    let has_errors = spans(bytes).has_errors();
    let contents = Contents::unpack(bytes.to_vec());
    let [sliced, whole] = [1, usize::MAX].map(|chunk_bytes| {
        parse::sitemap_by(parse::ParseOptions { chunk_bytes, has_fast_reader: false }, &contents)
    });
    if whole.root.is_none() {
        return;
    }
    match verdict_of_roxmltree(&whole) {
        Some(true) => {
            assert_eq!(describe(&sliced), describe(&whole));
            // roxmltree does not check the declaration, and takes an element around the root.
            let is_false_alarm = |kind: &FaultKind| match kind {
                FaultKind::Syntax(
                    Syntax::Other(_)
                    | Syntax::Unreadable(_)
                    | Syntax::BeforeRoot
                    | Syntax::LateDeclaration,
                ) => false,
                kind => matches!(kind, FaultKind::Syntax(_)),
            };
            assert!(!whole.has_fault(is_false_alarm) || is_wrapped(&whole), "{:?}", whole.faults);

            // A comment at the end sends the last chunk through recovery, which must change
            // nothing.
            let padded = Contents::unpack([&contents.bytes[..], b"<!---->"].concat());
            assert!(is_wrapped(&whole) || describe(&parse::sitemap(&padded)) == describe(&whole));
        }
        Some(false) => assert!(has_errors),
        None => {}
    }
}

/// Fixing settles, changes nothing the second time, and harms neither the XML nor the URLs.
pub fn fixing(bytes: &[u8]) {
    let settings = strictest();
    let context = context();
    let contents = Contents::unpack(bytes.to_vec());
    let before = parse::sitemap(&contents);
    let is_well_formed = verdict_of_roxmltree(&before) == Some(true)
        && !before.has_fault(|kind| matches!(kind, FaultKind::Syntax(_)));
    for safety in [Safety::Safe, Safety::Unsafe] {
        let fix = |document| lint::fix(&File::new(document, &context), None, &settings, safety);
        let fixed = match fix(&before) {
            Ok(Some(fixed)) => fixed,
            Ok(None) => continue,
            Err(reason) => {
                assert!(!is_well_formed, "{reason}");
                continue;
            }
        };
        let after = parse::sitemap(&fixed.contents);
        assert!(matches!(fix(&after), Ok(None)));
        assert_eq!(before.source.bom, after.source.bom);
        assert!(!is_well_formed || verdict_of_roxmltree(&after) == Some(true));
        if is_well_formed {
            loses_no_media(&before, &after, safety);
        }
        if safety == Safety::Safe && is_well_formed {
            // Stray text that a fix turns into a URL was not checked before, so it may bring new
            // errors.
            let was_judged = !before.has_fault(|kind| matches!(kind, FaultKind::StrayText { .. }));
            assert!(errors(&after).is_subset(&errors(&before)) || !was_judged, "{}", after.text());
            let mut kept = after.locs().filter_map(Node::key);
            assert!(before.locs().filter_map(Node::key).all(|url| kept.any(|other| other == url)));
        }
    }
}

/// The rules that find an error, before any yields to another.
fn errors(document: &Document) -> std::collections::BTreeSet<&'static str> {
    let context = context();
    let settings = Settings::default();
    let findings = lint::check(&File::new(document, &context), &settings, |_| true)
        .map(|found| found.finding)
        .collect::<Vec<_>>();
    findings
        .into_iter()
        .filter(|found| found.rule.severity == Severity::Error)
        .map(|found| found.rule.name)
        .collect()
}

/// A fix may remove an image, a video or an hreflang link only if it is an exact repeat, or if an
/// unsafe fix removes its entry as not a page.
fn loses_no_media(before: &Document, after: &Document, safety: Safety) {
    let context = context();
    let drops_entries = || {
        safety == Safety::Unsafe
            && lint::check(&File::new(before, &context), &strictest(), |_| true)
                .any(|found| found.finding.rule.name == "not-a-page")
    };
    for kind in [Kind::Image, Kind::Video, Kind::Alternate] {
        let distinct = itertools::Itertools::unique(
            before
                .all(kind)
                .map(|block| block.descendants().filter_map(Node::key).collect::<Vec<_>>()),
        )
        .count();
        assert!(after.all(kind).count() >= distinct || drops_entries(), "{kind:?}");
    }
}

/// Ignoring a rule or accepting its findings removes no other rule's findings, and a lower minimum
/// severity removes no error.
pub fn independence(bytes: &[u8]) {
    let all = report(bytes, &strictest());
    let contains = |report: &Report, found: &crate::Diagnostic| {
        report
            .diagnostics()
            .iter()
            .any(|other| (other.rule, other.start) == (found.rule, found.start))
    };
    for rule in itertools::Itertools::unique(all.diagnostics().iter().map(|found| found.rule)) {
        let (own, others): (Vec<_>, Vec<_>) =
            all.diagnostics().iter().partition(|found| found.rule == rule);
        let mut ignoring = strictest();
        let mut baseline = crate::config::Baseline::default();
        ignoring.selection.ignored.extend(rules::select(rule));
        own.iter().for_each(|found| baseline.accept(rule, found.subject()));
        let input = Memory::stream("sitemap.xml", bytes.into()).input();
        let accepting = site::check(
            &[input],
            &Job::new(&strictest(), NOW),
            Detail::default(),
            Some(&mut baseline),
            Default::default(),
        )
        .report;
        let mut alone = strictest();
        alone.selection.selected.extend(rules::select(rule));
        let [ignoring, alone] = [ignoring, alone].map(|settings| report(bytes, &settings));
        assert!(
            others.iter().all(|found| contains(&ignoring, found) && contains(&accepting, found)),
            "{rule}"
        );
        assert!(own.iter().all(|found| contains(&alone, found)), "{rule}");
    }
    let errors = report(bytes, &strictest().min_severity(Severity::Error));
    assert!(errors.diagnostics().iter().all(|found| contains(&all, found)));
    assert_eq!(errors.is_complete(), all.is_complete());
}

/// No report lets a control character through, and the human format keeps its lines short.
pub fn rendering(bytes: &[u8]) {
    use report::Format::*;
    let report = spans(bytes);
    for format in [Human, Concise, Json, Sarif, Github, Gitlab, Junit, Html, Csv] {
        let mut out = Vec::new();
        format
            .write(&report, &Options { shows_all: true, ..Options::default() }, &mut out)
            .unwrap();
        let text =
            String::from_utf8(out).unwrap().replacen('\u{feff}', "", usize::from(format == Csv));
        assert!(format == Github || !text.lines().any(|line| line.trim_start().starts_with("::")));
        assert!(
            !text.contains(|character| character != '\n' && is_unprintable(character)),
            "{format:?}"
        );
        match format {
            Human => {
                assert!(text.lines().all(|line| line.chars().count() < 4000));
                let frames =
                    text.lines().filter(|line| line.trim_start().starts_with("╭─[")).count();
                assert_eq!(
                    frames,
                    report.diagnostics().iter().filter(|found| found.excerpt.is_some()).count()
                );
            }
            Json | Sarif | Gitlab => {
                drop(serde_json::from_str::<serde_json::Value>(&text).unwrap())
            }
            Github => assert!(text.lines().all(|line| line.starts_with("::"))),
            Junit => drop(roxmltree::Document::parse(&text).unwrap()),
            Html => assert_eq!(text.matches("<script").count(), 2),
            Concise | Csv => assert!(text.lines().count() > report.diagnostics().len()),
        }
    }
}

/// Whether the text is well-formed, except where roxmltree is known to differ from the standard.
fn verdict_of_roxmltree(document: &Document) -> Option<bool> {
    let text = document.text();
    let is_odd =
        ["<!DOCTYPE", "<!doctype", "<?xml\t", "<?xml\n", "<?xml\r", "<:", " :", "\u{feff}", "&#"]
            .iter()
            .any(|odd| text.contains(odd));
    let is_judged = !is_odd
        && document.source.encoding == Encoding::Utf8
        && document.format != FileFormat::Text;
    is_judged.then(|| roxmltree::Document::parse(text).is_ok())
}

fn is_wrapped(document: &Document) -> bool {
    document.has_fault(|kind| *kind == FaultKind::Syntax(Syntax::BeforeRoot))
}

fn describe(document: &Document) -> String {
    let nodes = document.nodes().map(|node| {
        let spans = [node.span(), node.name_span(), node.content_span(), node.value_span()];
        (
            node.kind(),
            spans,
            node.reading(),
            node.padded_text(),
            node.key(),
            node.descendants().count(),
        )
    });
    format!("{:?} {:?}", nodes.collect::<Vec<_>>(), document.faults)
}
