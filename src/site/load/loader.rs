//! The queue of one site's sitemaps, and what becomes of each that arrives.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::downloads::{Downloads, Fetched, Status};
use super::{LoadedSite, Sitemap};
use crate::diagnostic::Gap;
use crate::fetch::{PlaceKind, names};
use crate::hosting::Deployment;
use crate::lint::Mention;
use crate::model::{
    Context, Document, FactKind, FaultKind, FetchError, FetchErrorKind, FileFormat, Node, Policy,
};
use crate::parse::Parsed;
use crate::parse::list::{self, Clues};
use crate::site::discover::{FoundBy, Site};
use crate::site::job::Job;
use crate::source::Span;
use crate::value::url::{Address, path_segment};

/// A server can make up sitemaps without end.
const MOST_FILES: usize = 100_000;
/// Small files would otherwise be requested far ahead of a limit that then ends the run.
const MOST_IN_WAVE: usize = 128;

/// A sitemap that is still to be read.
pub struct Queued {
    /// The place's URL for it.
    pub url: Address,
    pub found_by: FoundBy,
    /// What names it. `to` is set once it is read.
    pub mention: Option<Mention>,
    pub is_named_at_root: bool,
    /// How many indexes lead to it.
    pub depth: usize,
}

pub struct Loader<'a> {
    pub(super) site: &'a Site,
    pub(super) job: &'a Job<'a>,
    site_number: usize,
    /// What all the site's files have in common.
    pub(super) context: Context,
    pub(super) queue: VecDeque<Queued>,
    pub(super) downloads: Downloads<'a>,
    wave: Vec<Sitemap>,
    pub(super) loaded: LoadedSite,
    /// The context of each file so far, by its number.
    pub(super) files: Vec<Context>,
    numbers_by_name: HashMap<String, usize>,
    numbers_by_hash: HashMap<u64, usize>,
    /// The names that this site or an earlier one has dealt with.
    pub(super) seen: HashSet<String>,
    /// Whether an earlier site of the run has read one of the first sitemaps of this one.
    overlaps_earlier_site: bool,
    /// Each sitemap that another host's robots.txt names, with that host.
    pub(super) submissions: Vec<(Address, String)>,
    /// The indexes within indexes so far, and the sitemaps that they name.
    pub(super) nested_indexes: usize,
    pub(super) nested_sitemaps: usize,
    /// What the guesses at a sitemap's name got, when that was neither a sitemap nor a 404.
    pub(super) wrong_guesses: Vec<(String, FetchError)>,
    /// The sitemaps that robots.txt names outside the site.
    pub(super) outside_robots_lines: HashSet<String>,
    /// The folder as its host serves it, made when a sitemap is not among its files.
    pub(super) deployment: Option<Deployment>,
}

impl<'a> Loader<'a> {
    pub fn new(site: &'a Site, site_number: usize, job: &'a Job, seen: HashSet<String>) -> Self {
        let context = Context {
            policy: Arc::new(Policy {
                now: job.now,
                has_previous_release: job.previous().is_some(),
                ..job.settings.policy.clone()
            }),
            address: site.mount.address.clone(),
            is_address_given: site.is_address_given,
            is_served: site.is_served(),
            ..Context::default()
        };
        let queued = |(url, found_by): &(Address, FoundBy)| Queued {
            url: url.clone(),
            found_by: *found_by,
            mention: None,
            is_named_at_root: false,
            depth: 0,
        };
        let is_seen = |(url, _): &(Address, FoundBy)| seen.contains(&site.mount.place.name(url));
        let mut loader = Self {
            site,
            job,
            site_number,
            context,
            queue: site.seeds.iter().map(queued).collect(),
            downloads: Downloads::new(&site.mount),
            wave: Vec::new(),
            loaded: LoadedSite { coverage: site.coverage.clone(), ..LoadedSite::default() },
            files: Vec::new(),
            numbers_by_name: HashMap::default(),
            numbers_by_hash: HashMap::default(),
            overlaps_earlier_site: site.seeds.iter().any(is_seen),
            seen,
            submissions: Vec::new(),
            nested_indexes: 0,
            nested_sitemaps: 0,
            wrong_guesses: Vec::new(),
            outside_robots_lines: HashSet::default(),
            deployment: None,
        };
        match loader.read_robots() {
            Ok(()) => loader.read_submissions(),
            Err(error) => loader.abort(error),
        }
        loader
    }

    /// The files that have arrived, in order. It is empty once the site has no more.
    pub fn next_wave(&mut self) -> Vec<Sitemap> {
        while let Some(queued) = self.queue.pop_front() {
            let name = self.name(&queued.url);
            if self.skips(&queued, &name) {
                continue;
            }
            match self.downloads.status(&queued.url) {
                Status::Arrived(url) => self.arrive(&queued, name, url),
                Status::Failed(error) => self.fail(&queued, name, error),
                Status::Pending(url) => {
                    self.queue.push_front(queued);
                    if !self.wave.is_empty() {
                        break;
                    }
                    let urls = [url].into_iter().chain(self.pending_after_first()).collect();
                    if let Err(error) = self.downloads.fetch(urls) {
                        self.abort(error);
                    }
                }
            }
        }
        std::mem::take(&mut self.wave)
    }

    pub fn finish(mut self) -> (LoadedSite, HashSet<String>) {
        if !self.overlaps_earlier_site && self.loaded.coverage.errors.is_empty() {
            let error = self.no_sitemap_found();
            self.loaded.coverage.errors.extend(error);
        }
        self.name_the_sitemap_that_is_there();
        (self.loaded, self.seen)
    }

    fn abort(&mut self, error: crate::Error) {
        self.loaded.coverage.errors.push(error);
        self.queue.clear();
    }

    pub(super) fn name(&self, url: &Address) -> String {
        self.site.mount.place.name(url)
    }

    pub(super) fn has_sitemap(&self) -> bool {
        !self.numbers_by_hash.is_empty()
    }

    /// What else to request with the first in the queue. It stops at a file that is waiting for its
    /// turn, so that waiting files never pile up.
    fn pending_after_first(&self) -> Vec<Address> {
        let mut urls = Vec::new();
        for queued in self.queue.iter().take(MOST_IN_WAVE).skip(1) {
            let name = self.name(&queued.url);
            let is_dealt_with =
                self.numbers_by_name.contains_key(&name) || self.seen.contains(&name);
            if is_dealt_with || is_last_resort(queued) || self.is_excluded(queued, &name) {
                continue;
            }
            match self.downloads.status(&queued.url) {
                Status::Pending(url) => urls.push(url),
                Status::Failed(_) => {}
                Status::Arrived(_) => break,
            }
        }
        urls
    }

    /// Deals with a sitemap that needs no request, and says whether this is one.
    fn skips(&mut self, queued: &Queued, name: &str) -> bool {
        if let Some(&number) = self.numbers_by_name.get(name) {
            self.record_mention(queued, number);
        } else if self.seen.contains(name) || (is_last_resort(queued) && self.has_sitemap()) {
            // There is nothing to record.
        } else if self.is_excluded(queued, name) {
            self.loaded.coverage.note(Gap::Excluded, name, "it is excluded");
        } else if self.files.len() >= MOST_FILES {
            self.give_up(name);
        } else {
            return false;
        }
        true
    }

    fn is_excluded(&self, queued: &Queued, name: &str) -> bool {
        queued.found_by != FoundBy::Given && self.job.settings.excludes(name)
    }

    /// `url` is where the redirects from `name` ended.
    fn arrive(&mut self, queued: &Queued, name: String, url: Address) {
        let final_name = self.name(&url);
        let number = match self.downloads.take(&final_name) {
            Some(fetched) => self.accept(queued, url, fetched),
            None => self.numbers_by_name.get(&final_name).copied(),
        };
        let Some(number) = number else { return };
        self.record_mention(queued, number);
        if final_name != name && !queued.found_by.is_by_name() {
            let (file, span) = match queued.mention {
                Some(mention) => (mention.from, mention.span),
                None => (number, Span::FILE),
            };
            self.loaded.facts[file].push(FactKind::Redirected(final_name.clone()).at(span));
        }
        self.numbers_by_name.extend([(name, number), (final_name, number)]);
    }

    /// Gives the file's number, or that of the file which it copies, or `None` when it is no sitemap.
    fn accept(
        &mut self,
        queued: &Queued,
        url: Address,
        mut fetched: Box<Fetched>,
    ) -> Option<usize> {
        let context =
            Context { was_unpacked: fetched.was_unpacked, ..self.context_of(queued, &url) };
        if let Some(original) = self.original_of(queued, &fetched, &context) {
            let copy = self.sitemap(fetched.parsed, context, url, queued.found_by);
            self.wave.push(Sitemap { is_copy: true, ..copy });
            return Some(original);
        }
        let may_be_list = queued.found_by == FoundBy::Given && !context.is_served;
        if may_be_list && list::is_export(&fetched.parsed.contents().bytes, &Clues::of(&context)) {
            fetched.parsed = Parsed::list(fetched.parsed.into_contents(), &Clues::of(&context));
            self.loaded.coverage.note_list(fetched.parsed.document(), &context, self.job);
        }
        let document = fetched.parsed.document();
        if self.is_wrong_guess(queued, document) {
            self.note_wrong_guess(document, &context);
            self.downloads.put_back(context.path.to_string(), fetched);
            return None;
        }
        self.loaded.coverage.note_file(document, &context);
        if self.site.mount.place.kind() != PlaceKind::Stream {
            self.seen.insert(context.path.to_string());
        }
        let repeatable_hash = fetched.is_repeatable.then_some(fetched.hash);
        let sitemap = self.sitemap(fetched.parsed, context, url, queued.found_by);
        let number = self.number(&sitemap);
        self.numbers_by_hash.insert(fetched.hash, number);
        let document = sitemap.parsed.document();
        if document.format == FileFormat::Index && !document.is_index_of_pages() {
            self.queue_children_of_index(&sitemap, number, queued);
        }
        self.push(Sitemap { repeatable_hash, ..sitemap });
        Some(number)
    }

    /// The earlier file with the same bytes, if this one is only another way to get it.
    fn original_of(&self, queued: &Queued, fetched: &Fetched, context: &Context) -> Option<usize> {
        let &number = self.numbers_by_hash.get(&fetched.hash)?;
        let [own_name, other_name] =
            [context, &self.files[number]].map(|file| file.path.trim_end_matches(".gz"));
        let is_alias =
            own_name == other_name || (queued.found_by.is_by_name() && context.is_served);
        (is_alias && !fetched.parsed.contents().bytes.is_empty()).then_some(number)
    }

    /// Whether a file that was picked only for its name turns out to be something else.
    fn is_wrong_guess(&self, queued: &Queued, document: &Document) -> bool {
        if !queued.found_by.is_by_name() {
            return false;
        }
        if self.site.is_served() && document.has_fault(|kind| *kind == FaultKind::HtmlPage) {
            return true;
        }
        // Crawlers try `sitemap.xml` whatever else there is, so it must be one unless others are named.
        let is_usual_name = queued.found_by == FoundBy::UsualName
            && names::split(queued.url.path()).1 == names::USUAL_NAMES[0];
        if is_usual_name && !self.has_sitemap() {
            return false;
        }
        let is_empty_answer =
            self.site.is_served() && document.has_fault(|kind| *kind == FaultKind::EmptyFile);
        let is_prose = document.format == FileFormat::Text
            && document.locs().filter_map(Node::key).count() * 2 < document.size_hint();
        is_empty_answer || is_prose || document.has_fault(FaultKind::is_no_sitemap)
    }

    fn note_wrong_guess(&mut self, document: &Document, context: &Context) {
        if !context.is_served {
            return self.loaded.coverage.note(Gap::Aside, &context.path, "it is not a sitemap");
        }
        // A server that answers every path with its home page is not worth a note for each guess.
        let cause = if document.has_fault(|kind| *kind == FaultKind::HtmlPage) {
            "a web page answers in its place"
        } else {
            "it is not a sitemap"
        };
        self.wrong_guesses.push((context.path.to_string(), FetchErrorKind::Missing.because(cause)));
    }

    pub(super) fn context_of(&self, queued: &Queued, url: &Address) -> Context {
        let mut context = Context {
            path: self.name(url).into(),
            path_in_site: self.site.path_in_site(url).into(),
            location: self.site.mount.publish(url),
            is_named_at_root: queued.is_named_at_root,
            ..self.context.clone()
        };
        if let Some(own) = self.job.settings.base_url_of(&context.path)
            && Some(own) != self.context.address.as_ref()
        {
            let name = path_segment(names::split(&context.path).1.as_bytes());
            context.location = Some(own.descend(&name));
            context.address = Some(own.clone());
            context.is_address_given = true;
            context.robots = None;
        }
        for (named, host) in &self.submissions {
            if Some(named) == context.location.as_ref() {
                context.submitting_hosts.push(host.clone());
            }
        }
        if let Some(mention) = queued.mention {
            context.submitting_hosts.extend_from_slice(&self.files[mention.from].submitting_hosts);
        }
        context
    }

    pub(super) fn sitemap(
        &self,
        parsed: Parsed,
        context: Context,
        url: Address,
        found_by: FoundBy,
    ) -> Sitemap {
        let (site, place) = (self.site_number, self.site.mount.place.clone());
        Sitemap {
            parsed,
            context,
            site,
            place,
            url,
            found_by,
            repeatable_hash: None,
            is_copy: false,
        }
    }

    /// Gives the file the next number. It must be the next one that is pushed.
    pub(super) fn number(&mut self, sitemap: &Sitemap) -> usize {
        self.files.push(sitemap.context.clone());
        self.loaded.facts.push(Vec::new());
        self.files.len() - 1
    }

    pub(super) fn push(&mut self, sitemap: Sitemap) {
        self.wave.push(sitemap);
    }

    fn record_mention(&mut self, queued: &Queued, to: usize) {
        self.loaded.mentions.extend(queued.mention.map(|mention| Mention { to, ..mention }));
    }
}

/// The guess that is only made when nothing else was found.
fn is_last_resort(queued: &Queued) -> bool {
    queued.found_by == FoundBy::UsualName && queued.url.has_query()
}
