//! What a rule is, and what it gives.

mod findings;

use crate::diagnostic::Harm;
use crate::diagnostic::{Safety, Severity};
use crate::model::{Chunk, Engine, Fact, Fault, File, Kind, Node};
use crate::pages::{Audit, Observation, Survey};
pub use findings::{About, Finding, Findings};

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub checks: &'static [Check],
    pub page: &'static str,
    /// The safest fix that it offers.
    pub fix: Option<Safety>,
    /// When there are any, the rule runs only if one of them is chosen.
    pub engines: &'static [Engine],
    /// An engine that takes the fault more seriously than the others do.
    pub stricter: Option<(Engine, Severity)>,
    pub needs: &'static [Evidence],
    /// The name of the older rule that this one is a graver form of. Turning that one off turns this
    /// one off, and a baseline that accepts that one for a URL accepts this one.
    pub milder: Option<&'static str>,
    /// The rules that name the same fault better. Where one of them is reported for a value, and is
    /// no less severe, this rule's finding is dropped.
    pub yields_to: &'static [&'static Rule],
    /// Whether an update may write its findings to a baseline.
    pub is_acceptable: bool,
    /// Whether its checks of nodes may find anything in a chunk. Where it says no, they are skipped.
    pub may_apply: fn(&Chunk, &File) -> bool,
    /// With `--pages`, whether what a node's URL answered shows the finding about it to be wrong.
    pub is_cleared: Option<fn(Node, &Seen, &File) -> bool>,
    pub harm: Harm,
}

/// What costs time or requests to find out, and so is only gathered for a rule that needs it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The pages of a folder that no sitemap lists.
    UnlistedPages,
    /// The hreflang links whose target no sitemap lists.
    UnlistedAlternates,
    /// What a made-up URL answers.
    CatchAll,
    /// Whether the pages are where a mistake in the base path would put them.
    BasePath,
    /// Whether a sitemap's stylesheet exists.
    Stylesheet,
    /// What the canonicals and alternates that pages name answer.
    PageLinks,
    /// What the links of the home page and the listed pages lead to.
    Links,
    /// Every path of links from the home page, which only `--crawl` follows.
    Crawl,
    /// The dates that each page states for itself.
    OwnDates,
    /// Whether each page has changed since the release that `--previous` names.
    Previous,
}

impl Evidence {
    /// That which a run may lack even though it looks at every listed page.
    pub const OPTIONAL: [Self; 3] = [Self::Links, Self::Crawl, Self::Previous];
}

/// What one URL answered, beside what the rest of the site did.
pub struct Seen<'a> {
    pub observation: Observation<'a>,
    pub survey: &'a Survey,
    pub audit: &'a Audit<'a>,
}

impl<'a> std::ops::Deref for Seen<'a> {
    type Target = Observation<'a>;

    fn deref(&self) -> &Self::Target {
        &self.observation
    }
}

pub type NodeCheck = fn(Node, &File, &mut Findings);

/// What a rule looks at. No check fails, and none sees another's findings.
pub enum Check {
    /// Each element or attribute of these kinds.
    Node(&'static [Kind], NodeCheck),

    /// Each element or attribute whose kind passes the test.
    Where(fn(Kind) -> bool, NodeCheck),
    /// Each sitemap as a whole.
    Sitemap(fn(&File, &mut Findings)),
    /// robots.txt as a whole.
    Robots(fn(&File, &mut Findings)),
    /// Each fault that the parser met.
    Fault(fn(&Fault, &File, &mut Findings)),
    /// Each fact that the rest of the site showed.
    Fact(fn(&Fact, &File, &mut Findings)),
    /// With `--pages`, what each URL of these kinds answered.
    Observed(&'static [Kind], fn(Node, &Seen, &File, &mut Findings)),
}

impl Check {
    /// What it does with each node of this kind.
    pub fn of_node(&self, kind: Kind) -> Option<NodeCheck> {
        match *self {
            Self::Node(kinds, check) if kinds.contains(&kind) => Some(check),
            Self::Where(needs, check) if needs(kind) => Some(check),
            _ => None,
        }
    }
}

impl Rule {
    const fn new(name: &'static str, severity: Severity, checks: &'static [Check]) -> Self {
        Self {
            name,
            severity,
            checks,
            page: "",
            fix: None,
            engines: &[],
            stricter: None,
            needs: &[],
            milder: None,
            yields_to: &[],
            is_acceptable: true,
            may_apply: |_, _| true,
            is_cleared: None,
            harm: Harm::Untidy,
        }
    }

    pub const fn error(name: &'static str, checks: &'static [Check]) -> Self {
        Self::new(name, Severity::Error, checks)
    }

    pub const fn warning(name: &'static str, checks: &'static [Check]) -> Self {
        Self::new(name, Severity::Warning, checks)
    }

    pub const fn hint(name: &'static str, checks: &'static [Check]) -> Self {
        Self::new(name, Severity::Hint, checks)
    }

    pub const fn page(self, page: &'static str) -> Self {
        Self { page, ..self }
    }

    pub const fn fix(self, safety: Safety) -> Self {
        Self { fix: Some(safety), ..self }
    }

    pub const fn only(self, engines: &'static [Engine]) -> Self {
        Self { engines, ..self }
    }

    pub const fn stricter(self, engine: Engine, severity: Severity) -> Self {
        Self { stricter: Some((engine, severity)), ..self }
    }

    pub const fn needs(self, evidence: &'static [Evidence]) -> Self {
        Self { needs: evidence, ..self }
    }

    pub const fn graver_form_of(self, milder: &'static str) -> Self {
        Self { milder: Some(milder), ..self }
    }

    pub const fn yields_to(self, rules: &'static [&'static Rule]) -> Self {
        Self { yields_to: rules, ..self }
    }

    pub const fn only_if(self, may_apply: fn(&Chunk, &File) -> bool) -> Self {
        Self { may_apply, ..self }
    }

    pub const fn cleared_by(self, is_cleared: fn(Node, &Seen, &File) -> bool) -> Self {
        Self { is_cleared: Some(is_cleared), ..self }
    }

    pub const fn harm(self, harm: Harm) -> Self {
        Self { harm, ..self }
    }

    pub const fn never_accepted(self) -> Self {
        Self { is_acceptable: false, ..self }
    }

    /// Whether the rest of the site may clear its findings or make them yield, so that they cannot be
    /// reported at a file's first reading.
    pub fn waits_for_the_site(&self) -> bool {
        self.is_cleared.is_some()
            || self
                .yields_to
                .iter()
                .any(|other| other.needs_the_site() || other.waits_for_the_site())
    }

    pub(super) fn needs_the_site(&self) -> bool {
        self.checks.iter().any(|check| matches!(check, Check::Fact(_) | Check::Observed(..)))
    }

    /// The page's first paragraph, on one line.
    pub fn summary(&self) -> String {
        self.page.split("\n\n").nth(1).unwrap_or_default().replace('\n', " ")
    }

    /// The page's "Why it matters", on one line.
    pub fn reason(&self) -> String {
        self.page.split("\n\n").nth(3).unwrap_or_default().replace('\n', " ")
    }
}
