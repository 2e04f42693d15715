//! Turns findings into diagnostics while their file is at hand, and gathers the report.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::config::{Baseline, Settings};
use crate::diagnostic::{Diagnostic, Related, Report};
use crate::model::{File, Format, Node};
use crate::rules::{Finding, Subject};
use crate::source::{Excerpt, Source, Span, clip, printable};
use crate::value::date::DAY;

/// No real URL is this long, and a hostile one must not be copied into each finding whole.
const LONGEST_URL: usize = 4096;
const LONGEST_RELATED_TEXT: usize = 100;

pub struct Ledger<'a> {
    settings: &'a Settings,
    baseline: Option<&'a mut Baseline>,
    pub report: Report,
    /// For each file, the related spans in it that still need a position, with their diagnostics.
    unplaced: BTreeMap<Arc<str>, Vec<(Span, &'static str, usize)>>,
}

impl<'a> Ledger<'a> {
    pub fn new(settings: &'a Settings, baseline: Option<&'a mut Baseline>) -> Self {
        Self { settings, baseline, report: Report::default(), unplaced: BTreeMap::new() }
    }

    /// Counts a file and its URLs in the summary.
    pub fn count(&mut self, file: &File) {
        if file.document.format == Format::Robots {
            return;
        }
        let band = |entry: Node| match entry.lastmod().and_then(Node::date) {
            Some(date) => Report::AGES
                .iter()
                .take_while(|(_, days)| (file.context.policy.now - date.timestamp) / DAY >= *days)
                .count(),
            None => Report::AGES.len() - 1,
        };
        let pages = file.document.par_entries().filter(|_| file.document.format.lists_pages());
        let bands: Vec<u8> = pages.map(|entry| band(entry) as u8).collect();
        bands.iter().for_each(|&band| self.report.ages[usize::from(band)] += 1);
        self.report.files.push((file.context.path.clone(), bands.len()));
    }

    /// Takes findings in order of their spans.
    pub fn record(&mut self, file: &File, findings: Vec<Finding>) {
        let (judge, source) = (self.settings.judge(&file.context.path), &file.document.source);
        let mut locator = source.locator();
        let mut excerpts: HashMap<_, usize> = HashMap::default();
        let mut urls = Urls::default();
        self.report.diagnostics.reserve(findings.len());
        for mut finding in findings {
            let url = urls.of(&finding, file);
            let Some(severity) = judge.severity(finding.rule, url.as_deref()) else { continue };
            if let Some((engine, severity)) = judge.stricter(finding.rule) {
                finding.message = format!("{} ({severity} for {engine})", finding.message).into();
            }
            for edit in finding.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
                edit.span = edit.span.shifted(source.bom.len());
            }
            let (start, end) = locator.locate(finding.span);
            let Finding { rule, message, help, label, fix, span, related, .. } = finding;
            let mut diagnostic = Diagnostic {
                rule: rule.name,
                severity,
                message,
                help,
                path: file.context.path.clone(),
                start,
                end,
                url,
                related: Box::default(),
                fix: fix.filter(|_| file.is_fixable),
                label,
                excerpt: None,
            };
            if self.baseline.as_mut().is_some_and(|baseline| baseline.take(&diagnostic)) {
                self.report.summary.suppressed += 1;
                continue;
            }
            let shown = excerpts.entry((rule.name, label, severity)).or_default();
            if *shown < self.settings.excerpts && span != Span::FILE {
                *shown += 1;
                diagnostic.excerpt = Some(Box::new(Excerpt::around(&source.text, span)));
            }
            if let Some((message, spot)) = related.map(|related| *related) {
                self.unplaced.entry(spot.path).or_default().push((
                    spot.span,
                    message,
                    self.report.diagnostics.len(),
                ));
            }
            self.report.diagnostics.push(diagnostic);
        }
        self.place_related(&file.context.path, source);
    }

    pub fn has_related_in(&self, path: &str) -> bool {
        self.unplaced.contains_key(path)
    }

    /// Gives a position to the related spans that lie in this file.
    pub fn place_related(&mut self, path: &str, source: &Source) {
        let Some((path, mut spans)) = self.unplaced.remove_entry(path) else { return };
        spans.sort_unstable();
        let mut locator = source.locator();
        for (span, message, index) in spans {
            let (start, end) = locator.locate(span);
            let text = printable(&clip(span.of(&source.text), LONGEST_RELATED_TEXT)).into_owned();
            self.report.diagnostics[index].related =
                Box::new([Related { message, path: path.clone(), start, end, text }]);
        }
    }
}

/// Finds each finding's URL, which the findings of one entry share.
#[derive(Default)]
pub(super) struct Urls {
    last: (Span, Option<Arc<str>>),
}

impl Urls {
    pub(super) fn of(&mut self, finding: &Finding, file: &File) -> Option<Arc<str>> {
        match &finding.subject {
            Subject::File => None,
            Subject::Url(url) => Some(url.clone()),
            Subject::Entry => {
                if !self.last.0.contains(finding.span) || finding.span == Span::FILE {
                    let entry = file.document.entry_at(finding.span)?;
                    let url = entry.loc().map(Node::text).filter(|url| !url.is_empty());
                    self.last = (entry.span(), url.map(|url| clip(url, LONGEST_URL).into()));
                }
                self.last.1.clone()
            }
        }
    }
}
