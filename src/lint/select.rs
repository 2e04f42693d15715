//! From all that the rules found to what is reported: severities, then the baseline, then yielding.

use std::borrow::Cow;

use crate::config::FileSettings;
use crate::diagnostic::Severity;
use crate::model::{File, Node};
use crate::rules::{About, Finding};
use crate::source::{LONGEST_URL, Span, clip};
use crate::value::url::section_span;

pub struct Selected<'a> {
    pub finding: Finding,
    pub severity: Severity,
    pub url: Option<Cow<'a, str>>,
    /// Where in the URL its section stands.
    pub section: Option<Span>,
    /// The element or attribute that it is about.
    value: Span,
}

/// A rule that was reported, and how severely.
pub type Reported = (&'static str, Severity);

/// The findings that the settings ask for, each with its severity and URL, in order of span and rule.
pub fn select<'a>(
    file: &'a File,
    file_settings: &FileSettings,
    findings: Vec<Finding>,
) -> Vec<Selected<'a>> {
    let site_path = file.context.address.as_ref().map_or("/", |address| address.path());
    let mut selected = Vec::with_capacity(findings.len());
    selected.extend(findings.into_iter().filter_map(|mut finding| {
        let node = file.document.node_at(finding.span);
        let url: Option<Cow<str>> = match &mut finding.about {
            About::File => None,
            About::Url(url) => Some(url.to_string().into()),
            About::Entry => node
                .and_then(Node::loc)
                .map(Node::text)
                .filter(|url| !url.is_empty())
                .map(|url| clip(url, LONGEST_URL)),
        };
        let severity = file_settings.severity(finding.rule, url.as_deref())?;
        let section = url.as_deref().and_then(|url| section_span(url, site_path));
        Some(Selected {
            value: node.map_or(finding.span, Node::span),
            finding,
            severity,
            url,
            section,
        })
    }));
    selected.sort_by_key(Selected::order);
    selected
}

/// Hands over the findings that yield to no other. They come in order of their spans, and
/// `sweeping` gathers those that stand for the whole site.
pub fn without_echoes<'a>(
    findings: impl Iterator<Item = Selected<'a>>,
    site_wide: &mut Vec<Reported>,
    mut take: impl FnMut(Selected<'a>),
) {
    let (mut findings, mut alike, mut reported) = (findings.peekable(), Vec::new(), Vec::new());
    while let Some(found) = findings.next() {
        let is_last = findings.peek().is_none_or(|next| next.value != found.value);
        let own = (found.finding.rule.name, found.severity);
        // A sweeping finding also stands for the later ones of its own rule.
        if !site_wide.contains(&own) {
            site_wide.extend(found.finding.is_site_wide.then_some(own));
            reported.extend(Some(own).filter(|own| !reported.contains(own)));
            alike.push(found);
        }
        if is_last {
            alike
                .drain(..)
                .filter(|found| {
                    !site_wide.iter().chain(&reported).any(|&other| found.yields_to(other))
                })
                .for_each(&mut take);
            reported.clear();
        }
    }
}

impl Selected<'_> {
    pub fn order(&self) -> (usize, &'static str) {
        (self.finding.span.start(), self.finding.rule.name)
    }

    fn yields_to(&self, (rule, severity): Reported) -> bool {
        severity >= self.severity
            && self.finding.rule.yields_to.iter().any(|other| other.name == rule)
    }
}
