//! Files that were tried only for their names, and the error when none is a sitemap.

use super::queue::Queued;
use crate::Error;
use crate::diagnostic::{CoverageLog, Gap, NotChecked};
use crate::fetch::names;
use crate::model::Redirect;
use crate::model::{Context, Document, FaultKind, FetchError, FetchErrorKind, FileFormat, Node};
use crate::site::discover::{FoundBy, FoundSite};

/// How many reasons the error for a site with no sitemap gives.
const MOST_REASONS: usize = 3;

const RENDERED_ADVICE: &str = "\n  build the site first; if a server renders its sitemap, start that and run \
    `sitemaplint check http://localhost:PORT/ --base-url ADDRESS --pages`";

const REDIRECT_ADVICE: &str =
    "\n  exempt the sitemap from the rule that redirects it, as one for languages does";

/// What a server gave for each guess, when that was neither a sitemap nor a 404.
#[derive(Default)]
pub struct WrongGuesses(Vec<(String, FetchError)>);

/// Whether a file that was picked only for its name turns out to be something else.
pub fn is_wrong(queued: &Queued, document: &Document, site: &FoundSite, has_sitemap: bool) -> bool {
    if !queued.found_by.is_by_name() {
        return false;
    }
    if site.is_served() && document.has_fault(|kind| *kind == FaultKind::HtmlPage) {
        return true;
    }
    // Crawlers always try `sitemap.xml`, so it is checked as a sitemap unless another was found.
    let is_usual_name = queued.found_by == FoundBy::UsualName
        && names::split(queued.url.path()).1 == names::USUAL_NAMES[0];
    if is_usual_name && !has_sitemap {
        return false;
    }
    let is_empty_response =
        site.is_served() && document.has_fault(|kind| *kind == FaultKind::EmptyFile);
    let is_prose = document.format == FileFormat::Text
        && document.locs().filter_map(Node::key).count() * 2 < document.size_hint();
    is_empty_response || is_prose || document.has_fault(FaultKind::is_no_sitemap)
}

impl WrongGuesses {
    pub fn add_failure(&mut self, name: &str, error: FetchError) {
        self.0.push((name.to_owned(), error));
    }

    pub fn add_file(&mut self, document: &Document, context: &Context, coverage: &mut CoverageLog) {
        if !context.is_served {
            return coverage.note(Gap::Skipped, context.path(), "it is not a sitemap");
        }
        // A server that sends its home page for every path is not worth a note for each guess.
        let cause = if document.has_fault(|kind| *kind == FaultKind::HtmlPage) {
            "a web page answers in its place"
        } else {
            "it is not a sitemap"
        };
        self.add_failure(context.path(), FetchErrorKind::Missing.because(cause));
    }

    /// A guess that the server refused, so that it may still be a sitemap.
    pub fn refusal(&self) -> Option<&(String, FetchError)> {
        self.0.iter().find(|(_, error)| error.is_refusal())
    }

    /// The error for a whole site in which no sitemap was found. There is none when a note of the
    /// search says that one may have gone unread.
    pub fn no_sitemap_found(&self, site: &FoundSite, notes: &[NotChecked]) -> Option<Error> {
        if notes.iter().any(|item| item.gap.hides_urls()) {
            return None;
        }
        if let Some((name, error)) = self.refusal() {
            return Some(Error::cannot("read", name, &error.cause));
        }
        let mut message =
            names::no_sitemap_message(&site.name(&site.mount.root), !site.is_served());
        let of_guesses = self.0.iter().map(|(name, error)| (name, &error.cause));
        let of_notes = notes.iter().map(|item| (&item.target, &item.reason));
        for (name, reason) in of_guesses.chain(of_notes).take(MOST_REASONS) {
            message += &format!("\n  {name}: {reason}");
        }
        if !site.is_served() {
            message += RENDERED_ADVICE;
        } else if self.0.iter().any(|(_, error)| error.redirect == Some(Redirect::KeepsTheName)) {
            message += REDIRECT_ADVICE;
        }
        Some(Error::new(message))
    }
}
