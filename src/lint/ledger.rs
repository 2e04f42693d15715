//! Turns findings into diagnostics while their file is at hand, and gathers the report.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::select::{Reported, Selected, without_echoes};
use crate::config::{Baseline, Settings};
use crate::diagnostic::{CauseKey, Diagnostic, FileRead, Related, Report, Subject};
use crate::model::{File, FileFormat, Node};
use crate::rules::Finding;
use crate::source::{Excerpt, Position, Source, Span, clip, name_invisible, printable};
use crate::value::date::DAY;

const LONGEST_RELATED_TEXT: usize = 100;

/// How much of each finding the reports will show.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    /// How many findings of each cause get an excerpt.
    pub excerpts: usize,
    /// Whether the findings after those are only counted, since no report will list them.
    pub folds: bool,
    /// Whether findings that yield to others are kept, as a baseline must: once it accepts the one,
    /// the other would show.
    pub keeps_echoes: bool,
}

pub struct Ledger<'a> {
    settings: &'a Settings,
    detail: Detail,
    baseline: Option<&'a mut Baseline>,
    pub report: Report,
    /// The findings that stand for the whole of the site at hand.
    pub site_wide: Vec<Reported>,
    /// For each file, the related spans in it that still need a position, with their diagnostics.
    unplaced: BTreeMap<Arc<str>, Vec<(Span, Role, usize)>>,
}

/// What a span in another file is to its diagnostic.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Own,
    Related(&'static str),
}

impl<'a> Ledger<'a> {
    pub fn new(settings: &'a Settings, detail: Detail, baseline: Option<&'a mut Baseline>) -> Self {
        Self {
            settings,
            detail,
            baseline,
            report: Report::default(),
            site_wide: Vec::new(),
            unplaced: BTreeMap::new(),
        }
    }

    /// Counts a file and its URLs in the summary.
    pub fn count(&mut self, file: &File) {
        if file.document.format == FileFormat::Robots {
            return;
        }
        let band = |entry: Node| match entry.lastmod().and_then(Node::date) {
            Some(date) => {
                let age = (file.context.policy.now - date.timestamp) / DAY;
                Report::AGES.iter().filter(|(_, days)| age >= *days).count()
            }
            None => Report::AGES.len() - 1,
        };
        let bands = file
            .document
            .gather(|entry| file.document.format.lists_pages().then(|| band(entry) as u8));
        let urls = bands.inspect(|&band| self.report.ages[usize::from(band)] += 1).count();
        let (path, document) = (file.context.path.clone(), file.document);
        self.report.files.push(FileRead {
            path,
            urls,
            entries: document.size_hint(),
            bytes: document.source.size,
        });
        let site = file
            .context
            .address
            .as_ref()
            .map(ToString::to_string)
            .or_else(|| Some(format!("{}/", file.home?.text)));
        self.report.run_info.sites.extend(site);
    }

    /// Takes findings in order of their spans.
    pub fn record<'f>(&mut self, file: &File, findings: impl IntoIterator<Item = Selected<'f>>) {
        let (path, source) = (&file.context.path, &file.document.source);
        let file_settings = self.settings.for_file(path);
        let (mut baseline, mut site_wide) =
            (self.baseline.take(), std::mem::take(&mut self.site_wide));
        let (mut locator, mut suppressed) = (source.locator(), 0);

        let unaccepted = findings.into_iter().filter(|Selected { finding, url, .. }| {
            let subject = Subject::new(url.as_deref(), &file.context.path_in_site);
            let is_accepted =
                baseline.as_mut().is_some_and(|baseline| baseline.take(finding.rule.name, subject));
            suppressed += usize::from(is_accepted);
            !is_accepted
        });
        let keeps_echoes = self.detail.keeps_echoes;
        let report = |mut found: Selected| {
            let section = found.section;
            let Selected { finding, severity, url, .. } = &mut found;
            finding.fix.take_if(|_| !file.is_fixable);
            self.report.summary.count(*severity, finding.fix.as_ref());

            let key = CauseKey {
                rule: finding.rule.name,
                severity: *severity,
                label: finding.label,
                shape: finding.shape,
            };
            let shown_in = finding.elsewhere.as_ref().map_or(path, |spot| &spot.path);
            let (cause, is_typical) = self.report.causes.count(
                key,
                shown_in,
                url.as_deref().map(|url| section.map_or("/", |span| span.of(url))),
            );
            let is_shown = self.report.causes.all[cause].count <= self.detail.excerpts
                || (is_typical && self.detail.excerpts > 0);
            if is_shown || !self.detail.folds {
                if let Some((engine, severity)) = file_settings.stricter(finding.rule) {
                    finding.message =
                        format!("{} ({severity} for {engine})", finding.message).into();
                }
                name_what_is_invisible(finding, &source.text);
                let excerpt = (is_shown && finding.span != Span::FILE)
                    .then(|| Excerpt::around(&source.text, finding.span));
                let place = locator.locate(finding.span);
                self.list(file, found, place, excerpt, (cause, section.unwrap_or_default()));
            }
        };
        if keeps_echoes {
            unaccepted.for_each(report)
        } else {
            without_echoes(unaccepted, &mut site_wide, report)
        }
        self.report.summary.suppressed += suppressed;
        (self.baseline, self.site_wide) = (baseline, site_wide);

        self.place_related(path, source);
    }

    fn list(
        &mut self,
        file: &File,
        Selected { finding, severity, url, .. }: Selected,
        (start, end): (Position, Position),
        excerpt: Option<Excerpt>,
        (cause, section): (usize, Span),
    ) {
        let Finding { rule, message, help, label, mut fix, related, elsewhere, .. } = finding;
        for edit in fix.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.span = edit.span.shifted(file.document.source.bom.len());
        }
        let related = related.map(|related| (Role::Related(related.0), related.1));
        for (role, spot) in related.into_iter().chain(elsewhere.map(|spot| (Role::Own, *spot))) {
            self.unplaced.entry(spot.path).or_default().push((
                spot.span,
                role,
                self.report.diagnostics.len(),
            ));
        }
        let (rule, path, related, excerpt) =
            (rule.name, file.context.path.clone(), Box::default(), excerpt.map(Box::new));
        self.report.diagnostics.push(Diagnostic {
            rule,
            severity,
            message,
            help,
            path,
            start,
            end,
            url: url.map(Into::into),
            related,
            fix,
            cause,
            section,
            label,
            path_in_site: file.context.path_in_site.clone(),
            excerpt,
        });
    }

    pub fn has_related_in(&self, path: &str) -> bool {
        self.unplaced.contains_key(path)
    }

    /// Gives a position to the related spans that lie in this file.
    pub fn place_related(&mut self, path: &str, source: &Source) {
        let Some((path, mut spans)) = self.unplaced.remove_entry(path) else { return };
        spans.sort_unstable();
        let mut locator = source.locator();
        for (span, role, index) in spans {
            let ((start, end), found) = (locator.locate(span), &mut self.report.diagnostics[index]);
            match role {
                Role::Own => {
                    (found.path, found.start, found.end) = (path.clone(), start, end);
                    found.excerpt = Some(Excerpt::around(&source.text, span).into());
                }
                Role::Related(message) => {
                    let text =
                        printable(&clip(span.of(&source.text), LONGEST_RELATED_TEXT)).into_owned();
                    found.related =
                        Box::new([Related { message, path: path.clone(), start, end, text }]);
                }
            }
        }
    }
}

/// A value that looks right and is not would leave its reader at a loss, whatever the rule.
fn name_what_is_invisible(finding: &mut Finding, text: &str) {
    let marked = finding.span.of(text);
    let mut ends = marked
        .chars()
        .take(1)
        .chain(marked.chars().next_back())
        .filter(|character| !character.is_ascii());
    if let Some(name) = ends.find_map(name_invisible).filter(|_| !finding.message.contains("(U+")) {
        finding.message = format!("{}; it holds {name}", finding.message).into();
    }
}
