//! Takes one site's sitemaps from its queue, and decides what becomes of each.

use foldhash::HashSet;

use super::children;
use super::contexts::Contexts;
use super::downloads::{Downloads, Fetched, Status};
use super::failure::{NamedFailures, gap_for};
use super::files::ReadFiles;
use super::gaps::note_file;
use super::guesses::{self, WrongGuesses};
use super::list;
use super::queue::{Queue, Queued};
use super::robots::{self, SitemapLines};
use super::sitemap::{LoadedSite, Sitemap};
use crate::Error;
use crate::diagnostic::Gap;
use crate::fetch::{PlaceKind, RobotsTxt, read_robots};
use crate::lint::Mention;
use crate::model::{Context, FactKind, FetchError, FetchErrorKind, FileFormat};
use crate::parse::Parsed;
use crate::parse::list::is_list;
use crate::site::discover::{FoundBy, FoundSite};
use crate::site::job::{Job, Purpose};
use crate::source::{FileId, Span};
use crate::value::url::Address;

/// A server can make up sitemaps without end.
const MOST_FILES: usize = 100_000;
/// Small files would otherwise be requested far ahead of a limit that then ends the run.
const MOST_IN_WAVE: usize = 128;

pub struct Loader<'a> {
    site: &'a FoundSite,
    job: &'a Job<'a>,
    queue: Queue,
    downloads: Downloads<'a>,
    contexts: Contexts<'a>,
    files: ReadFiles,
    failures: NamedFailures<'a>,
    wrong_guesses: WrongGuesses,
    robots_lines: Option<SitemapLines>,
    wave: Vec<Sitemap>,
    loaded: LoadedSite,
}

impl<'a> Loader<'a> {
    /// `seen` are the names of the files that earlier sites dealt with.
    pub fn new(site: &'a FoundSite, job: &'a Job, seen: HashSet<String>) -> Self {
        let mut loader = Self {
            site,
            job,
            queue: Queue::of_seeds(site),
            downloads: Downloads::new(&site.mount),
            contexts: Contexts::new(site, job),
            files: ReadFiles::new(site, seen),
            failures: NamedFailures::new(site, job.settings.hosting),
            wrong_guesses: WrongGuesses::default(),
            robots_lines: None,
            wave: Vec::new(),
            loaded: LoadedSite {
                robots: site.needs_all_sitemaps.then(RobotsTxt::default),
                ..Default::default()
            },
        };
        match loader.read_robots() {
            Ok(()) => loader.contexts.read_submissions(&mut loader.loaded.coverage),
            Err(error) => loader.abort(error),
        }
        loader
    }

    /// The files that have arrived, in order. It is empty once the site has no more.
    pub fn next_wave(&mut self) -> Vec<Sitemap> {
        while let Some(queued) = self.queue.waiting.pop_front() {
            let name = self.site.name(&queued.url);
            if self.handle_without_request(&queued, &name) {
                continue;
            }
            match self.downloads.status(&queued.url) {
                Status::Arrived(url) => self.handle_arrival(&queued, name, &url),
                Status::Failed(error) => self.fail(&queued, name, error),
                Status::Pending(url) => {
                    self.queue.waiting.push_front(queued);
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

    /// Also gives the names of the files that this site and earlier ones dealt with.
    pub fn finish(self) -> (LoadedSite, HashSet<String>) {
        let Self { site, files, mut loaded, .. } = self;
        let first_sitemap = files.first_sitemap();
        self.failures.close(&mut loaded);
        let lines = self.robots_lines.map(|lines| lines.close(first_sitemap, &mut loaded));
        let mut search = lines.unwrap_or_default();
        search.append(std::mem::replace(&mut loaded.coverage, site.coverage.clone()));
        let has_found_nothing = first_sitemap.is_none() && !files.overlaps_earlier_site;
        if site.needs_all_sitemaps && has_found_nothing && search.errors.is_empty() {
            let error = self.wrong_guesses.no_sitemap_found(site, &search.not_checked);
            loaded.has_no_sitemap = error.is_some() && self.wrong_guesses.refusal().is_none();
            search.errors.extend(error);
        }
        loaded.coverage.append(search);
        (loaded, files.seen)
    }

    fn abort(&mut self, error: Error) {
        self.loaded.coverage.errors.push(error);
        self.queue.waiting.clear();
    }

    /// Fails when the server cannot be reached at all.
    fn read_robots(&mut self) -> Result<(), Error> {
        let site = self.site;
        let Some(url) = &site.robots else { return Ok(()) };
        let context = self.contexts.of_robots(url);
        match read_robots(&site.mount, url) {
            Ok(parsed) => {
                let file = Sitemap::new(site, parsed, context, url);
                let lines = robots::accept(&file, site, &mut self.queue, &mut self.loaded);
                self.robots_lines = Some(lines);
                self.contexts
                    .set_robots(self.loaded.robots.as_ref().and_then(|own| own.rules.clone()));
                self.wave.push(Sitemap { found_by: FoundBy::UsualName, ..file });
            }
            Err(error) => {
                if error.is_without_response() {
                    self.require_a_response()?;
                }
                self.wave.extend(robots::fail(url, context, error, site, &mut self.loaded));
            }
        }
        Ok(())
    }

    /// robots.txt alone may be what stalls, so the server gets a second chance with a sitemap.
    fn require_a_response(&mut self) -> Result<(), Error> {
        let Some((first, _)) = self.site.seeds.first() else { return Ok(()) };
        self.downloads.fetch(vec![first.clone()])?;
        match self.downloads.status(first) {
            Status::Failed(error) if error.status.is_none() => {
                Err(Error::cannot("reach", &self.site.mount.root, error.cause))
            }
            _ => Ok(()),
        }
    }

    /// The URLs to request along with the first in the queue. It stops at a file that has arrived
    /// but is not yet taken, so that such files never pile up.
    fn pending_after_first(&self) -> Vec<Address> {
        // A server does not tell a file's size beforehand. A rewrite has little memory to spare, and
        // its crawl takes far longer than one sitemap after another.
        if self.job.purpose == Purpose::Rewrite {
            return Vec::new();
        }
        let mut urls = Vec::new();
        for queued in self.queue.waiting.iter().take(MOST_IN_WAVE).skip(1) {
            let name = self.site.name(&queued.url);
            let is_dealt_with =
                self.files.named(&name).is_some() || self.files.seen.contains(&name);
            if is_dealt_with || queued.is_last_resort() || self.is_excluded(queued, &name) {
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

    /// Handles a sitemap that needs no request, and says whether it did.
    fn handle_without_request(&mut self, queued: &Queued, name: &str) -> bool {
        let is_needless = queued.is_last_resort() && self.files.has_sitemap();
        if let Some(file) = self.files.named(name) {
            self.record_mention(queued, &file);
        } else if self.files.seen.contains(name) {
            self.loaded.has_skipped_sitemap = true;
        } else if is_needless {
            // There is nothing to record.
        } else if self.is_excluded(queued, name) {
            self.loaded.coverage.note(Gap::Excluded, name, "it is excluded");
        } else if self.files.count() >= MOST_FILES {
            self.queue.give_up(name, &mut self.loaded.coverage);
        } else {
            return false;
        }
        true
    }

    fn is_excluded(&self, queued: &Queued, name: &str) -> bool {
        queued.found_by != FoundBy::Given && self.job.settings.excludes(name)
    }

    /// `url` is where the redirects from `name` ended.
    fn handle_arrival(&mut self, queued: &Queued, name: String, url: &Address) {
        let final_name = self.site.name(url);
        let file = match self.downloads.take(&final_name) {
            Some(fetched) => self.accept(queued, url, fetched),
            None => self.files.named(&final_name),
        };
        let Some(file) = file else { return };
        self.record_mention(queued, &file);
        if final_name != name && !queued.found_by.is_by_name() {
            let place = queued.named_at.clone().unwrap_or_else(|| file.at(Span::FILE));
            let fact = FactKind::Redirected(final_name.clone()).at(place.span);
            self.loaded.facts.add(&place.file, fact);
        }
        self.files.add_name(name, &file);
        self.files.add_name(final_name, &file);
    }

    /// Gives the file, or the one that it copies, or `None` when it is no sitemap.
    fn accept(
        &mut self,
        queued: &Queued,
        url: &Address,
        mut fetched: Box<Fetched>,
    ) -> Option<FileId> {
        let site = self.site;
        let found_by = queued.found_by;
        let context =
            Context { was_unpacked: fetched.was_unpacked, ..self.context_of(queued, url) };
        if let Some(original) = self.files.original_of(&fetched, &context, found_by) {
            log::debug!(
                "{} is left out: it has the same bytes as {}",
                context.path(),
                original.path()
            );
            let copy = Sitemap::new(site, fetched.parsed, context, url);
            self.wave.push(Sitemap { found_by, is_copy: true, ..copy });
            return Some(original);
        }
        let coverage = &mut self.loaded.coverage;
        let may_be_list = found_by == FoundBy::Given && !context.is_served;
        let bytes = &fetched.parsed.contents().bytes;
        let mut layout = None;
        if may_be_list && is_list(bytes, &list::context_of(&context)) {
            (fetched.parsed, layout) =
                list::read(fetched.parsed.into_contents(), &context, self.job, coverage);
        }
        let document = fetched.parsed.document();
        if guesses::is_wrong(queued, document, site, self.files.has_sitemap()) {
            self.wrong_guesses.add_file(document, &context, coverage);
            self.downloads.put_back(context.path().to_string(), fetched);
            return None;
        }
        log::debug!("reading {}, which {}", context.path(), found_by.in_words());
        note_file(coverage, document, &context);
        if site.mount.place.kind() != PlaceKind::Stream {
            self.files.seen.insert(context.path().to_string());
        }
        self.files.add_sitemap(&context, Some(fetched.hash));
        let file = context.id.clone();
        let repeatable_hash = fetched.is_repeatable.then_some(fetched.hash);
        let sitemap = Sitemap::new(site, fetched.parsed, context, url);
        self.queue_children(&sitemap, queued);
        self.wave.push(Sitemap { found_by, repeatable_hash, layout, ..sitemap });
        Some(file)
    }

    fn queue_children(&mut self, sitemap: &Sitemap, queued: &Queued) {
        let document = sitemap.parsed.document();
        if document.format != FileFormat::Index || document.is_index_of_pages() {
            return;
        }
        if queued.depth > 0 && self.site.is_served() {
            self.queue.count_nested_index(document.size_hint());
        }
        let LoadedSite { coverage, facts, .. } = &mut self.loaded;
        if self.queue.may_descend(sitemap.context.path(), queued.depth, coverage) {
            let children = children::of(sitemap, Some(queued), self.site, facts);
            self.queue.put_first(children.queued);
            for (url, cause) in children.out_of_reach {
                coverage.note(Gap::Unread, url.as_str(), &cause);
            }
        }
    }

    fn fail(&mut self, queued: &Queued, name: String, error: FetchError) {
        match &queued.named_at {
            Some(named_at) => self.failures.record(&queued.url, named_at, error, &mut self.loaded),
            None => self.fail_unnamed(queued, &name, error),
        }
        // A failed guess is not marked as seen, since an index may still name that file.
        if queued.found_by != FoundBy::UsualName {
            self.files.seen.insert(name);
        }
    }

    /// The user named the file, or it was guessed or found by its name.
    fn fail_unnamed(&mut self, queued: &Queued, name: &str, error: FetchError) {
        let is_guess = queued.found_by == FoundBy::UsualName;
        let coverage = &mut self.loaded.coverage;
        if is_guess && error.kind == FetchErrorKind::Missing {
            if error.redirect.is_some() {
                self.wrong_guesses.add_failure(name, error);
            }
            return;
        }
        if error.is_failure() {
            // A server that fails at one guess would fail at the rest, and each would say the same.
            self.queue.waiting.retain(|other| other.found_by != FoundBy::UsualName);
            if queued.found_by != FoundBy::Given && self.files.has_sitemap() {
                return coverage.note(Gap::Skipped, name, &error.cause);
            }
        }
        if error.is_failure() || error.kind == FetchErrorKind::Mislabelled {
            self.add_unreadable(queued, error);
        } else if is_guess && self.site.is_served() {
            coverage.note(Gap::Skipped, name, &error.cause);
            self.wrong_guesses.add_failure(name, error);
        } else {
            coverage.note(gap_for(&error), name, &error.cause);
            if queued.found_by == FoundBy::Given {
                coverage.errors.push(Error::cannot("read", name, &error.cause));
            }
        }
    }

    /// Adds a file with no text, to hold the finding that says why it is unreadable.
    fn add_unreadable(&mut self, queued: &Queued, error: FetchError) {
        let context = self.context_of(queued, &queued.url);
        self.loaded.coverage.note(Gap::Damaged, context.path(), &error.cause);
        let fact = FactKind::unreadable(error).at(Span::FILE);
        self.loaded.facts.add(&context.id, fact);
        self.files.add_sitemap(&context, None);
        let parsed = Parsed::absent(FileFormat::Unknown);
        self.wave.push(Sitemap::new(self.site, parsed, context, &queued.url));
    }

    fn context_of(&self, queued: &Queued, url: &Address) -> Context {
        let parent = queued.named_at.as_ref().and_then(|place| self.files.context(&place.file));
        self.contexts.of_sitemap(queued, url, parent)
    }

    fn record_mention(&mut self, queued: &Queued, file: &FileId) {
        if let Some(from) = queued.named_at.clone() {
            self.loaded.mentions.push(Mention { from, to: file.clone(), lastmod: queued.lastmod });
        }
    }
}
