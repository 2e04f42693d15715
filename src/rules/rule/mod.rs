//! The definition of a rule, and of the findings that it reports.

mod findings;

use crate::diagnostic::{Harm, Safety, Severity};
use crate::model::{Chunk, Engine, Fact, Fault, File, Kind, Node};
use crate::pages::{Audit, Observation, Survey};
pub use findings::{About, Finding, Findings};

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub checks: &'static [Check],
    /// The rule's documentation, in Markdown.
    pub page: &'static str,
    /// The safest fix that it offers.
    pub fix: Option<Safety>,
    /// If this is not empty, the rule runs only when one of these engines is chosen.
    pub engines: &'static [Engine],
    /// An engine that takes the fault more seriously than the others do.
    pub stricter: Option<(Engine, Severity)>,
    pub needs: &'static [Evidence],
    /// The name of an older, milder rule for the same fault. Turning the milder rule off turns this
    /// rule off too, and a baseline that accepts the milder rule for a URL accepts both.
    pub milder_rule: Option<&'static str>,
    /// More specific rules for the same fault. This rule's finding is dropped when one of them
    /// reports the same value, or the whole site, at the same or a higher severity.
    pub yields_to: &'static [&'static Rule],
    /// Whether updating a baseline may add this rule's findings to it.
    pub is_acceptable: bool,
    /// Whether the rule's node checks can find anything in a chunk. If not, they skip the chunk.
    pub may_apply: fn(&Chunk, &File) -> bool,
    /// With `--pages`, whether the response to a node's URL disproves the finding about that node.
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
    /// The response to a made-up URL.
    CatchAll,
    /// Whether the pages are where a mistake in the base path would put them.
    BasePath,
    /// Whether a sitemap's stylesheet exists.
    Stylesheet,
    /// The responses to the canonical and alternate URLs that pages name.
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
    /// The evidence that a run may lack even though it requests every listed page.
    pub const OPTIONAL: [Self; 3] = [Self::Links, Self::Crawl, Self::Previous];
}

/// The response to one URL, together with what is known about the rest of the site.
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
    /// With `--pages`, the response to the URL of each node of these kinds.
    Observed(&'static [Kind], fn(Node, &Seen, &File, &mut Findings)),
}

impl Check {
    /// The function that this check runs on nodes of this kind, if any.
    pub fn of_node(&self, kind: Kind) -> Option<NodeCheck> {
        match *self {
            Self::Node(kinds, check) if kinds.contains(&kind) => Some(check),
            Self::Where(applies_to, check) if applies_to(kind) => Some(check),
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
            milder_rule: None,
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

    pub const fn only_for_engines(self, engines: &'static [Engine]) -> Self {
        Self { engines, ..self }
    }

    pub const fn stricter(self, engine: Engine, severity: Severity) -> Self {
        Self { stricter: Some((engine, severity)), ..self }
    }

    pub const fn needs(self, evidence: &'static [Evidence]) -> Self {
        Self { needs: evidence, ..self }
    }

    pub const fn graver_form_of(self, milder_rule: &'static str) -> Self {
        Self { milder_rule: Some(milder_rule), ..self }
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

    /// Whether facts or responses from the rest of the site may drop this rule's findings. If so,
    /// the findings cannot be reported at a file's first reading.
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

    /// The first paragraph of the rule's documentation, on one line.
    pub fn summary(&self) -> String {
        self.page.split("\n\n").nth(1).unwrap_or_default().replace('\n', " ")
    }

    /// The "Why it matters" paragraph of the rule's documentation, on one line.
    pub fn reason(&self) -> String {
        self.page.split("\n\n").nth(3).unwrap_or_default().replace('\n', " ")
    }
}
