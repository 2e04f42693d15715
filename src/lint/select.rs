//! Gives each finding its URL and its severity, and leaves out those that the settings turn off.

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
    pub value: Span,
}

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

impl Selected<'_> {
    fn order(&self) -> (usize, &'static str) {
        (self.finding.span.start(), self.finding.rule.name)
    }

    pub fn is_before(&self, other: &Self) -> bool {
        self.order() <= other.order()
    }
}
