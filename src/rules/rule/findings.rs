use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use itertools::Itertools;

use super::Rule;
use crate::diagnostic::{Edit, Fix, Safety};
use crate::source::{FileSpan, Span};

/// A problem that a rule found, before it is given a line, a column and a severity.
pub struct Finding {
    pub rule: &'static Rule,
    pub span: Span,
    pub message: Box<str>,
    pub help: Cow<'static, str>,
    pub label: &'static str,
    /// Findings with the same rule, label and `shape` are grouped as one cause. Set by `group_by`.
    pub shape: u64,
    pub fix: Option<Fix>,
    pub related: Option<Box<(&'static str, FileSpan)>>,
    pub about: About,
    /// Whether the finding is about the whole site. Rules that yield to its rule are then silenced
    /// on the whole site, and so are later findings of its own rule.
    pub is_site_wide: bool,
    /// The name of a milder rule. A baseline that accepts the milder rule for the URL accepts this
    /// finding too.
    pub milder_rule: Option<&'static str>,
    /// Where to show the finding, if that is in another file.
    pub elsewhere: Option<Box<FileSpan>>,
    /// Whether the finding is only a hint, although its rule is more severe.
    pub is_hint: bool,
    /// Whether the fault is in the response to a URL, and not in the file's text.
    pub is_about_response: bool,
}

/// Which URL a finding is about. Overrides and baselines match on this URL.
pub enum About {
    /// The URL of the entry that contains the span, if there is such an entry.
    Entry,
    /// No URL: the fault is in the whole file, and the span is only its first occurrence.
    File,
    Url(Arc<str>),
    /// A page that no sitemap lists. Findings about the same page may yield to each other.
    UnlistedPage(Arc<str>),
}

/// Where one rule puts what it finds.
pub struct Findings<'a> {
    pub rule: &'static Rule,
    pub list: &'a mut Vec<Finding>,
}

impl Findings<'_> {
    /// The message says what is wrong, and the help says what to do. Both are lower case, with no
    /// full stop.
    pub fn add(
        &mut self,
        span: Span,
        message: impl Into<Box<str>>,
        help: impl Into<Cow<'static, str>>,
    ) -> &mut Finding {
        let message = message.into();
        let help = help.into();
        let rule = self.rule;
        let about = About::Entry;
        self.list.push_mut(Finding {
            rule,
            span,
            message,
            help,
            label: "",
            shape: 0,
            fix: None,
            related: None,
            about,
            is_site_wide: false,
            milder_rule: rule.milder_rule,
            elsewhere: None,
            is_hint: false,
            is_about_response: false,
        })
    }

    /// For a fault that is reported once for the file, at whichever entry shows it first.
    pub fn add_about_file(
        &mut self,
        span: Span,
        message: impl Into<Box<str>>,
        help: impl Into<Cow<'static, str>>,
    ) -> &mut Finding {
        let finding = self.add(span, message, help);
        finding.about = About::File;
        finding
    }
}

impl Finding {
    pub fn label(&mut self, label: &'static str) -> &mut Self {
        self.label = label;
        self
    }

    /// Groups a rule's findings into separate causes by this value, such as the wrong host or name.
    pub fn group_by(&mut self, shape: impl Hash) -> &mut Self {
        self.shape = foldhash::fast::FixedState::default().hash_one(shape);
        self
    }

    /// Calls `group_by` with the value's pattern of digits, letters and punctuation, so that values in
    /// the same format are one cause.
    pub fn patterned(&mut self, value: &str) -> &mut Self {
        let class = |byte: u8| match byte {
            b'0'..=b'9' => b'0',
            b'a'..=b'z' | b'A'..=b'Z' | 0x80.. => b'a',
            sign => sign,
        };
        self.group_by(
            value
                .bytes()
                .take(64)
                .map(class)
                .dedup()
                .fold(0_u64, |hash, class| hash.wrapping_mul(131).wrapping_add(class.into())),
        )
    }

    /// The edits must be sorted and must not overlap. With no edits, the finding has no fix.
    pub fn fix(&mut self, safety: Safety, edits: impl IntoIterator<Item = Edit>) -> &mut Self {
        debug_assert!(self.rule.fix.is_some_and(|safest| safest <= safety), "{}", self.rule.name);
        let edits: Box<[Edit]> = edits.into_iter().collect();
        self.fix = (!edits.is_empty()).then_some(Fix { safety, edits });
        self
    }

    /// Lowers a harmless form of the fault to a hint, unless the user changed the rule's level.
    pub fn hint(&mut self) -> &mut Self {
        self.is_hint = true;
        self
    }

    /// Reports the finding once for the whole site, instead of once for each URL.
    pub fn site_wide(&mut self) -> &mut Self {
        self.is_site_wide = true;
        self
    }

    /// Like `Rule::graver_form_of`, for a milder rule that differs from finding to finding. It
    /// affects only baselines.
    pub fn graver_form_of(&mut self, milder_rule: &'static str) -> &mut Self {
        self.milder_rule = Some(milder_rule);
        self
    }

    /// Shows the finding in another file, where the fault has to be fixed.
    pub fn shown_at(&mut self, spot: FileSpan) -> &mut Self {
        self.elsewhere = Some(Box::new(spot));
        self
    }

    /// Sets the finding's URL, when it cannot be taken from the entry at the span.
    pub fn about(&mut self, url: &str) -> &mut Self {
        self.about = About::Url(url.into());
        self
    }

    pub fn about_unlisted_page(&mut self, url: &str) -> &mut Self {
        self.about = About::UnlistedPage(url.into());
        self
    }

    pub fn related(
        &mut self,
        message: &'static str,
        spot: impl Into<Option<FileSpan>>,
    ) -> &mut Self {
        self.related = spot.into().map(|spot| Box::new((message, spot)));
        self
    }
}
