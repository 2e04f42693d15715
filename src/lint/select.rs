//! Gives each finding its URL and its severity, and leaves out those that the settings turn off.

use std::borrow::Cow;

use crate::config::FileSettings;
use crate::diagnostic::Severity;
use crate::model::{File, Node};
use crate::rules::{About, Finding};
use crate::source::{LONGEST_URL, Span, clip};
use crate::value::url::{AliasKey, page_stem, section_span};

pub struct Selected<'a> {
    /// Boxed, since each passes through several queues.
    pub finding: Box<Finding>,
    pub severity: Severity,
    pub url: Option<Cow<'a, str>>,
    /// The part of the URL that names its section of the site, such as `/blog/`.
    pub section: Option<Span>,
    pub value: Value,
}

/// What a finding is about: the span of an element or attribute, and for a finding about an
/// unlisted page also that page's key.
pub type Value = (Span, Option<AliasKey>);

/// The findings that the settings turn on, each with its severity and URL, in order of span and
/// rule.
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
            About::Url(url) | About::UnlistedPage(url) => Some(url.to_string().into()),
            About::Entry => node
                .and_then(Node::loc)
                .map(Node::text)
                .filter(|url| !url.is_empty())
                .map(|url| clip(url, LONGEST_URL)),
        };
        let severity = match file_settings.severity(finding.rule, url.as_deref())? {
            usual if finding.is_hint && usual == finding.rule.severity => {
                file_settings.shows_hints_of(finding.rule).then_some(Severity::Hint)?
            }
            severity => severity,
        };
        let section = url.as_deref().and_then(|url| section_span(url, site_path));
        Some(Selected {
            value: (
                node.map_or(finding.span, Node::span),
                unlisted_page(&finding).map(|page| AliasKey::new(page, "")),
            ),
            finding: Box::new(finding),
            severity,
            url,
            section,
        })
    }));
    selected.sort_by(|one, other| one.order().cmp(&other.order()));
    selected
}

/// The URL of the unlisted page that the finding is about, without a final slash, index file or
/// `.html`.
fn unlisted_page(finding: &Finding) -> Option<&str> {
    if let About::UnlistedPage(url) = &finding.about { Some(page_stem(url)) } else { None }
}

impl Selected<'_> {
    fn order(&self) -> (usize, Option<&str>, &'static str) {
        (self.finding.span.start(), unlisted_page(&self.finding), self.finding.rule.name)
    }

    pub fn is_before(&self, other: &Self) -> bool {
        self.order() <= other.order()
    }
}
