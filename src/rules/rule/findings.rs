use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use itertools::Itertools;

use super::Rule;
use crate::diagnostic::{Edit, Fix, Safety};
use crate::source::{FileSpan, Span};

/// A fault in words, before it has a position and a severity.
pub struct Finding {
    pub rule: &'static Rule,
    pub span: Span,
    pub message: Box<str>,
    pub help: Cow<'static, str>,
    pub label: &'static str,
    /// With the rule and the label, it tells one cause from another.
    pub shape: u64,
    pub fix: Option<Fix>,
    pub related: Option<Box<(&'static str, FileSpan)>>,
    pub about: About,
    /// Whether it stands for the whole site, so that rules which yield to it do so everywhere.
    pub is_site_wide: bool,
    /// A baseline that accepts this rule for the URL accepts the finding too.
    pub milder: Option<&'static str>,
    /// The place in another file where it is to be shown.
    pub elsewhere: Option<Box<FileSpan>>,
    /// Whether it is only a hint, although its rule is graver.
    pub is_hint: bool,
    /// Whether the fault is in what a URL answered, and not in the file's text.
    pub is_about_response: bool,
}

/// Whose URL a finding carries, for overrides and baselines to go by.
pub enum About {
    /// That of the entry that holds the span, if one does.
    Entry,
    /// None: the span is only the first sign of a fault in the whole file.
    File,
    Url(Arc<str>),
    /// A page that the file lacks. Findings about one such page may yield to each other.
    UnlistedPage(Arc<str>),
}

/// Where one rule puts what it finds.
pub struct Findings<'a> {
    pub rule: &'static Rule,
    pub list: &'a mut Vec<Finding>,
}

impl Findings<'_> {
    /// The message says what is wrong, and the help what to do. Both are lower case, with no full stop.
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
            milder: rule.milder,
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

    /// Findings of one rule are one cause only if they agree in this, such as a wrong host or name.
    pub fn like(&mut self, shape: impl Hash) -> &mut Self {
        self.shape = foldhash::fast::FixedState::default().hash_one(shape);
        self
    }

    /// The same for a value's pattern of digits, letters and signs.
    pub fn patterned(&mut self, value: &str) -> &mut Self {
        let class = |byte: u8| match byte {
            b'0'..=b'9' => b'0',
            b'a'..=b'z' | b'A'..=b'Z' | 0x80.. => b'a',
            sign => sign,
        };
        self.like(
            value
                .bytes()
                .take(64)
                .map(class)
                .dedup()
                .fold(0_u64, |hash, class| hash.wrapping_mul(131).wrapping_add(class.into())),
        )
    }

    /// The edits are in order and apart. With none, the finding has no fix.
    pub fn fix(&mut self, safety: Safety, edits: impl IntoIterator<Item = Edit>) -> &mut Self {
        debug_assert!(self.rule.fix.is_some_and(|safest| safest <= safety), "{}", self.rule.name);
        let edits: Box<[Edit]> = edits.into_iter().collect();
        self.fix = (!edits.is_empty()).then_some(Fix { safety, edits });
        self
    }

    /// For a form of the fault that does no harm. A level that the user gave the rule still holds.
    pub fn hint(&mut self) -> &mut Self {
        self.is_hint = true;
        self
    }

    /// One finding for a cause that would otherwise give one for each URL.
    pub fn site_wide(&mut self) -> &mut Self {
        self.is_site_wide = true;
        self
    }

    /// For a rule that is a graver form of another one for each finding.
    pub fn graver_form_of(&mut self, milder: &'static str) -> &mut Self {
        self.milder = Some(milder);
        self
    }

    /// For a fault that this file suffers from, and that is fixed in another.
    pub fn shown_at(&mut self, spot: FileSpan) -> &mut Self {
        self.elsewhere = Some(Box::new(spot));
        self
    }

    /// For a URL that is in no entry.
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
