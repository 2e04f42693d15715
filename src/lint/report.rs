//! The last stage: turns findings into diagnostics while their file's text is at hand.

use crate::diagnostic::Extent;
use crate::rules::About;
use foldhash::HashMap;

use super::digest::Digest;
use super::select::Selected;
use crate::config::Settings;
use crate::diagnostic::{CauseKey, Diagnostic, FileRead, Related, Report};
use crate::model::{File, FileFormat};
use crate::rules::Finding;
use crate::source::{
    Excerpt, FileId, FileSpan, Locator, Source, Span, clip, name_invisible, printable,
};

const LONGEST_RELATED_TEXT: usize = 100;

/// How much of each finding the reports will show.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    /// How many findings of each cause get an excerpt.
    pub excerpts: usize,
    /// Whether findings without an excerpt are only counted, since no report will list them.
    pub only_counts_rest: bool,
    /// Whether to keep findings that yield to others. A baseline needs them, since they would
    /// appear once it accepts the findings that hid them.
    pub keeps_yielding: bool,
    /// Whether the report records the listed URLs, so that it can tell if a given URL is listed.
    pub records_listed_urls: bool,
}

pub struct ReportBuilder<'a> {
    settings: &'a Settings,
    detail: Detail,
    report: Report,
    /// For each file, the spans in it that still need a line and a column.
    unlocated: HashMap<FileId, Vec<Unlocated>>,
}

struct Unlocated {
    span: Span,
    /// The index of the diagnostic that points there.
    diagnostic: usize,
    /// The message for a related location, or `None` when the diagnostic itself is to be shown
    /// there.
    relation: Option<&'static str>,
}

impl<'a> ReportBuilder<'a> {
    pub fn new(settings: &'a Settings, detail: Detail, sites: usize) -> Self {
        let report = Report { sites: vec![Default::default(); sites], ..Report::default() };
        Self { settings, detail, report, unlocated: HashMap::default() }
    }

    pub fn finish(self) -> Report {
        self.report
    }

    /// Counts a file and its URLs in the summary.
    pub fn count(&mut self, site: usize, file: &File, digest: &Digest) {
        if digest.format == FileFormat::Robots {
            return;
        }
        for (total, count) in self.report.ages.iter_mut().zip(digest.ages) {
            *total += count;
        }
        if self.detail.records_listed_urls && digest.format.lists_pages() {
            self.report.listed.add(
                site,
                digest.file.path(),
                digest.urls(),
                file.document.locs().map(|loc| loc.text()),
            );
        }
        self.report.files.push(FileRead {
            path: digest.file.path().clone(),
            urls: digest.urls(),
            entries: file.document.size_hint(),
            bytes: digest.bytes,
        });
        let site = match (&file.context.address, file.home) {
            (Some(address), _) => Some(address.to_string()),
            (None, home) => home.map(|origin| format!("{}/", origin.text)),
        };
        self.report.run_info.sites.extend(site);
    }

    /// Takes findings in the order of their spans.
    pub fn add<'f>(
        &mut self,
        site: usize,
        file: &File,
        findings: impl Iterator<Item = Selected<'f>>,
    ) {
        let mut locator = file.document.source.locator();
        for mut found in findings {
            if !file.is_fixable {
                found.finding.fix = None;
            }
            self.report.summary.count(found.severity, found.finding.fix.as_ref());
            self.report.sites[site].count(found.severity);
            let (cause, needs_excerpt) = self.count_cause(file, &found);
            if needs_excerpt || !self.detail.only_counts_rest {
                let diagnostic = self.diagnostic(file, found, needs_excerpt, &mut locator);
                self.report.diagnostics.push(Diagnostic { cause, site: site as u32, ..diagnostic });
            }
        }
        self.locate_in(&file.context.id, &file.document.source);
    }

    /// Gives the index of the finding's cause, and whether a report may show it as an example.
    fn count_cause(&mut self, file: &File, found: &Selected) -> (usize, bool) {
        let Selected { finding, severity, url, section, .. } = found;
        let key = CauseKey {
            rule: finding.rule.name,
            severity: *severity,
            harm: finding.rule.harm,
            label: finding.label,
            shape: finding.shape,
        };
        let path = finding.elsewhere.as_ref().map_or(&file.context.id, |place| &place.file).path();
        let section = url.as_deref().map(|url| section.map_or("/", |span| span.of(url)));
        let (cause, is_typical) = self.report.causes.count(key, path, section);
        let is_among_first = self.report.causes.all[cause].count <= self.detail.excerpts;
        (cause, is_among_first || (is_typical && self.detail.excerpts > 0))
    }

    /// The caller must fill in the cause and the site, and add this diagnostic next, since
    /// `locate_later` has noted its index.
    fn diagnostic(
        &mut self,
        file: &File,
        found: Selected,
        needs_excerpt: bool,
        locator: &mut Locator,
    ) -> Diagnostic {
        let Selected { mut finding, severity, url, section, .. } = found;
        let source = &file.document.source;
        let extent = extent(&finding, url.as_deref(), file);
        if let Some((engine, severity)) = self.settings.stricter(finding.rule) {
            finding.message = format!("{} ({severity} for {engine})", finding.message).into();
        }
        name_what_is_invisible(&mut finding, &source.text);
        for edit in finding.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.span = edit.span.shifted(source.bom.len());
        }
        if let Some(related) = finding.related {
            self.locate_later(related.1, Some(related.0));
        }
        if let Some(place) = finding.elsewhere {
            self.locate_later(*place, None);
        }
        let (start, end) = locator.locate(finding.span);
        let excerpt = (needs_excerpt && finding.span != Span::FILE)
            .then(|| Excerpt::around(&source.text, finding.span));
        // Nobody edits a served file, and a piece of one long line says nothing about a page.
        let is_noise = |excerpt: &Excerpt| {
            finding.is_about_response && file.context.is_served && excerpt.is_of_a_long_line
        };
        let excerpt = excerpt.filter(|excerpt| !is_noise(excerpt)).map(Box::new);
        Diagnostic {
            rule: finding.rule.name,
            severity,
            message: finding.message,
            help: finding.help,
            path: file.context.path().clone(),
            start,
            end,
            url: url.map(Into::into),
            related: Box::default(),
            fix: finding.fix,
            cause: 0,
            site: 0,
            section: section.unwrap_or_default(),
            extent,
            label: finding.label,
            path_in_site: file.context.path_in_site.clone(),
            excerpt,
        }
    }

    /// Notes a span for `locate_in`, on behalf of the diagnostic that is added next.
    fn locate_later(&mut self, FileSpan { file, span }: FileSpan, relation: Option<&'static str>) {
        let diagnostic = self.report.diagnostics.len();
        self.unlocated.entry(file).or_default().push(Unlocated { span, diagnostic, relation });
    }

    /// Whether some diagnostic points into this file, and still needs `locate_in`.
    pub fn points_into(&self, file: &FileId) -> bool {
        self.unlocated.contains_key(file)
    }

    /// Gives a line and a column to the spans that lie in this file.
    pub fn locate_in(&mut self, file: &FileId, source: &Source) {
        let Some(mut spans) = self.unlocated.remove(file) else { return };
        spans.sort_unstable_by_key(|unlocated| unlocated.span);
        let mut locator = source.locator();
        for Unlocated { span, diagnostic, relation } in spans {
            let (start, end) = locator.locate(span);
            let diagnostic = &mut self.report.diagnostics[diagnostic];
            let path = file.path().clone();
            match relation {
                Some(message) => {
                    let text = clip(span.of(&source.text), LONGEST_RELATED_TEXT);
                    let text = printable(&text).into_owned();
                    diagnostic.related = Box::new([Related { message, path, start, end, text }]);
                }
                None => {
                    diagnostic.path = path;
                    diagnostic.start = start;
                    diagnostic.end = end;
                    diagnostic.excerpt = Some(Excerpt::around(&source.text, span).into());
                }
            }
        }
    }
}

fn extent(finding: &Finding, url: Option<&str>, file: &File) -> Extent {
    let is_in_no_entry = || file.document.node_at(finding.span).is_none();
    match (&finding.about, url) {
        (_, Some(_)) if finding.is_site_wide => Extent::Unindexable,
        (_, None) if finding.is_site_wide => Extent::Site,
        (About::File, _) => Extent::File,
        (About::Entry, _) if is_in_no_entry() => Extent::File,
        // A finding that a file is a copy is identified by the file's first URL.
        (About::Url(_), _) if file.document.locs().next().map(|loc| loc.text()) == url => {
            Extent::File
        }
        _ => Extent::Url,
    }
}

/// A value that starts or ends with an invisible character looks right, so the message names it.
fn name_what_is_invisible(finding: &mut Finding, text: &str) {
    let marked = finding.span.of(text);
    let ends = [marked.chars().next(), marked.chars().next_back()];
    let name = ends.into_iter().flatten().filter(|end| !end.is_ascii()).find_map(name_invisible);
    if let Some(name) = name
        && !finding.message.contains("(U+")
    {
        finding.message = format!("{}; it holds {name}", finding.message).into();
    }
}
