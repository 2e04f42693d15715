//! Files that are still to be read, and what it means when one leads nowhere.

use foldhash::HashSet;

use super::{Crawl, Visit};
use crate::Error;
use crate::diagnostic::Gap;
use crate::lint::Mention;
use crate::model::{
    Context, Document, FactKind, FaultKind, FetchError, FetchErrorKind, File, FileFormat, Node,
};
use crate::parse::Contents;
use crate::site::hosting::Deployment;
use crate::site::layout::FoundBy;
use crate::site::names;
use crate::site::place::Want;
use crate::source::{Source, Span, quote};
use crate::value::url::Address;

/// A file that is still to be read.
pub(super) struct Lead {
    /// The place's URL for it.
    pub url: Address,
    pub found: FoundBy,
    /// What names it. `to` is set once it is read.
    pub mention: Option<Mention>,
    pub is_named_at_root: bool,
    pub nesting: usize,
}

impl Lead {
    pub fn seed(url: Address, found: FoundBy) -> Self {
        Self { url, found, mention: None, is_named_at_root: false, nesting: 0 }
    }
}

impl Crawl<'_> {
    /// Queues the sitemaps that the file about to be added names, ahead of those that were only found.
    pub(super) fn add_leads(&mut self, file: &File, is_named_at_root: bool, nesting: usize) {
        let index = self.crawled.files.len();
        self.crawled.facts.resize_with(index + 1, Vec::new);
        let (mut leads, mut named) = (Vec::new(), HashSet::default());
        for (loc, public) in file.document.locs().filter_map(|loc| Some((loc, loc.address()?))) {
            if !named.insert(public.key()) {
                continue;
            }
            let lastmod = loc.lastmod().and_then(|node| Some((node.date()?, node.value_span())));
            let mention = Some(Mention { from: index, to: index, span: loc.value_span(), lastmod });
            if file.document.format == FileFormat::Robots
                && self.is_own_under_another_origin(&public)
            {
                self.crawled.facts[index].push(FactKind::NamedElsewhere.at(loc.value_span()));
            }
            match self.site.mount.locate(&public) {
                Ok(url) => leads.push(Lead {
                    url,
                    found: FoundBy::Named,
                    mention,
                    is_named_at_root,
                    nesting,
                }),
                Err(error) => {
                    self.coverage.note(Gap::Unread, public.as_str(), &error.cause);
                    let absence = self.lacks_any_file_for(&public).map(FactKind::SeemsAbsent);
                    self.crawled.facts[index].extend(absence.map(|kind| kind.at(loc.value_span())));
                }
            }
        }
        leads.into_iter().rev().for_each(|lead| self.leads.push_front(lead));
    }

    fn is_own_under_another_origin(&self, url: &Address) -> bool {
        let Some(address) = self
            .site
            .mount
            .address
            .as_ref()
            .filter(|address| self.site.is_address_given && !address.origin.is(&url.origin))
        else {
            return false;
        };
        let is_in_folder =
            || !self.site.is_served() && self.site.mount.has_file(names::split(url.path()).1);
        url.origin.is_twin_of(&address.origin) || is_in_folder()
    }

    /// With no address a URL maps to no path, but a whole folder can still lack every file of its name.
    fn lacks_any_file_for(&self, url: &Address) -> Option<String> {
        let (site, name) = (self.site, names::split(url.path()).1);
        let is_found = || {
            site.mount.has_file(name)
                || site.seeds.iter().any(|(seed, _)| names::split(seed.path()).1 == name)
        };
        (site.is_whole && site.mount.address.is_none() && !url.has_query() && !is_found())
            .then(|| format!("the folder has no file named {}", quote(name)))
    }

    pub(super) fn is_something_else(&self, lead: &Lead, document: &Document) -> bool {
        let is_prose = || {
            document.format == FileFormat::Text
                && document.locs().filter_map(Node::key).count() * 2 < document.size_hint()
        };
        // Crawlers try `sitemap.xml` whatever else there is, so it must be one unless others are named.
        let is_only_hope = lead.found == FoundBy::UsualName
            && names::split(lead.url.path()).1 == names::USUAL_NAMES[0]
            && self.by_hash.is_empty();
        let is_fallback = |kind: &FaultKind| {
            self.site.is_served()
                && (*kind == FaultKind::HtmlPage
                    || (*kind == FaultKind::EmptyFile && !is_only_hope))
        };
        lead.found.is_by_name()
            && (document.has_fault(is_fallback)
                || (!is_only_hope && (document.has_fault(FaultKind::is_no_sitemap) || is_prose())))
    }

    /// A sitemap that is not among a folder's files may be one that its host makes, or finds elsewhere.
    fn allow_for_the_host(&mut self, url: &Address, error: FetchError) -> FetchError {
        let Some(public) =
            self.site.mount.publish(url).filter(|_| error.is_missing() && !self.site.is_served())
        else {
            return error;
        };
        let deployment = self
            .deployment
            .get_or_insert_with(|| Deployment::new(&self.site.mount, self.settings.hosting));
        match deployment.mount.place.get(&public, Want::Start(0)) {
            Err(unknown) => unknown,
            Ok(answer)
                if answer.rule.is_some()
                    && answer.status < 400
                    && answer.header("content-type") != Some("text/html") =>
            {
                FetchErrorKind::Unknown
                    .because("it is no file, and a rule of the host answers for it")
            }
            Ok(_) => error,
        }
    }

    pub(super) fn error(&mut self, lead: &Lead, error: FetchError) {
        let error =
            if lead.mention.is_some() { self.allow_for_the_host(&lead.url, error) } else { error };
        let name = self.place.name(&lead.url);
        let public = self
            .site
            .mount
            .publish(&lead.url)
            .filter(|_| !self.site.is_served())
            .map_or(name.clone(), |url| url.to_string());
        let gap = if error.kind == FetchErrorKind::Unknown { Gap::Unread } else { Gap::Damaged };
        match (lead.mention, lead.found) {
            (Some(_), _) if error.is_inconclusive() => {
                self.coverage.note(gap, &public, &error.cause)
            }
            (Some(Mention { from, span, .. }), _)
                if !self.site.is_address_given && self.site.is_whole =>
            {
                self.coverage.note(gap, &public, &error.cause);
                self.crawled.facts[from].push(FactKind::SeemsAbsent(error.cause).at(span));
            }
            // A hook is handed only the files that changed.
            (Some(_), _) if !self.site.is_address_given => self.coverage.note(
                Gap::Unread,
                &public,
                &format!("{}; pass `--base-url` to make that an error", error.cause),
            ),
            (Some(Mention { from, span, .. }), _) => {
                self.coverage.note(gap, &public, &error.cause);
                self.crawled.facts[from].push(FactKind::Unreadable(error).at(span));
            }
            // A guess that missed says nothing yet: an index may still name that file.
            (None, FoundBy::UsualName) if error.kind == FetchErrorKind::Missing => return,
            (None, _) if error.kind == FetchErrorKind::Mislabelled => {
                self.add_unreadable(&lead.url, self.context_of(lead, &lead.url), error)
            }
            (None, found) if error.is_failure() => {
                // A server that fails at one guess would fail at the rest, and as slowly.
                self.leads.retain(|other| other.found != FoundBy::UsualName);
                if found == FoundBy::Given || self.by_hash.is_empty() {
                    self.add_unreadable(&lead.url, self.context_of(lead, &lead.url), error);
                } else {
                    self.coverage.note(Gap::Aside, &name, &error.cause);
                }
            }
            (None, FoundBy::UsualName) if self.site.is_served() => {
                self.coverage.note(Gap::Aside, &name, &error.cause);
                self.wrong_guesses.push((name.clone(), error));
            }
            (None, found) => {
                self.coverage.note(gap, &name, &error.cause);
                self.coverage.errors.extend(
                    (found == FoundBy::Given).then(|| Error::cannot("read", &name, &error.cause)),
                );
            }
        }
        if lead.found != FoundBy::UsualName {
            self.coverage.seen.insert(name);
        }
    }

    /// Adds a file with no text, for the finding that says why to sit in.
    pub(super) fn add_unreadable(&mut self, url: &Address, context: Context, error: FetchError) {
        self.coverage.note(Gap::Damaged, &context.path, &error.cause);
        let format =
            if names::is_robots(&context.path) { FileFormat::Robots } else { FileFormat::Unknown };
        let (document, contents) =
            (Document::new(Source::decode(&[]), format), &Contents::default());
        let file = &File::new(&document, &context);
        let index = self.add(
            &Visit {
                file,
                contents,
                place: self.place,
                url,
                found: FoundBy::Given,
                is_twin: false,
            },
            None,
        );
        self.crawled.facts[index].push(FactKind::Unreadable(error).at(Span::FILE));
    }
}
