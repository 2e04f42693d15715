//! Reads a site's robots.txt and sitemaps, following indexes, each file once.

mod leads;
mod robots;

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;

use super::coverage::CoverageLog;
use super::fetch::download;
use super::hosting::Deployment;
use super::layout::{FoundBy, Site};
use super::place::{Answer, Place, PlaceKind};
use super::stored::Stored;
use super::{Input, Job, names, plan};
use crate::Error;
use crate::config::Settings;
use crate::diagnostic::Gap;
use crate::lint::Mention;
use crate::model::{
    Context, Fact, FactKind, FaultKind, FetchError, FetchErrorKind, File, FileFormat, Policy,
    limits,
};
use crate::parse::{self, Contents};
use crate::source::{Span, count};
use crate::value::url::{Address, path_segment};
use leads::Lead;

/// A server can make up indexes without end.
const MOST_FILES: usize = 100_000;
const MOST_NESTING: usize = 4;
/// How many indexes within indexes a server may send, and how many sitemaps they may name in all.
const MOST_NESTED_INDEXES: usize = 100;
const MOST_NESTED_SITEMAPS: usize = 2000;

/// One file, while its tree is in memory.
pub struct Visit<'a> {
    pub file: &'a File<'a>,
    pub contents: &'a Contents,
    pub place: &'a dyn Place,
    /// The place's URL for it.
    pub url: &'a Address,
    pub found: FoundBy,
    /// Whether it only repeats a file that was visited, as `sitemap.xml.gz` may `sitemap.xml`.
    pub is_twin: bool,
}

/// What is left of a site once it is read. The lists are in the order of the visits.
#[derive(Default)]
pub struct Crawled {
    pub files: Vec<(Context, Stored)>,
    pub facts: Vec<Vec<Fact>>,
    pub mentions: Vec<Mention>,
}

struct Crawl<'a> {
    site: &'a Site,
    place: &'a dyn Place,
    settings: &'a Settings,
    coverage: &'a mut CoverageLog,
    visit: &'a mut dyn FnMut(&Visit),
    /// What all the site's files have in common.
    context: Context,
    /// Each sitemap that another host's robots.txt names, with that host.
    submissions: Vec<(Address, String)>,
    leads: VecDeque<Lead>,
    by_name: HashMap<String, usize>,
    by_hash: HashMap<u64, usize>,
    crawled: Crawled,
    /// The indexes within indexes so far, and the sitemaps that they name.
    nested: (usize, usize),
    /// What the guesses at a sitemap's name got, when that was neither a sitemap nor a 404.
    wrong_guesses: Vec<(String, FetchError)>,
    /// The folder as its host serves it, made when a sitemap is not among its files.
    deployment: Option<Deployment>,
}

/// Shows the visitor every sitemap of these inputs. One that cannot be read goes on the trail.
pub fn walk(inputs: &[Input], job: &Job, mut visit: impl FnMut(&Visit)) -> CoverageLog {
    let mut coverage = CoverageLog::default();
    for input in inputs {
        for site in plan::sites(input, job.settings, &mut coverage) {
            crawl(&site, job, &mut coverage, &mut visit);
        }
    }
    coverage
}

pub fn crawl(
    site: &Site,
    job: &Job,
    coverage: &mut CoverageLog,
    visit: &mut dyn FnMut(&Visit),
) -> Crawled {
    let (place, settings) = (&*site.mount.place, job.settings);
    let context = Context {
        policy: Arc::new(Policy { now: job.now, ..settings.policy.clone() }),
        address: site.mount.address.clone(),
        is_address_given: site.is_address_given,
        is_served: site.is_served(),
        ..Context::default()
    };
    let leads = site.seeds.iter().map(|(url, found)| Lead::seed(url.clone(), *found)).collect();
    let skipped = coverage.not_checked.len();
    let was_seen = site.seeds.iter().any(|(url, _)| coverage.seen.contains(&place.name(url)));
    let (submissions, by_name, by_hash, crawled) = Default::default();
    let mut crawl = Crawl {
        site,
        place,
        settings,
        coverage,
        visit,
        context,
        submissions,
        leads,
        by_name,
        by_hash,
        crawled,
        nested: (0, 0),
        wrong_guesses: Vec::new(),
        deployment: None,
    };
    if let Err(error) =
        crawl.run().and_then(|()| if was_seen { Ok(()) } else { crawl.require_a_sitemap(skipped) })
    {
        crawl.coverage.errors.push(error);
    }
    crawl.crawled
}

impl Crawl<'_> {
    fn run(&mut self) -> Result<(), Error> {
        if let Some(url) = &self.site.robots {
            self.read_robots(url)?;
        }
        self.read_submissions();
        while let Some(lead) = self.leads.pop_front() {
            self.follow(&lead);
        }
        Ok(())
    }

    fn require_a_sitemap(&self, skipped: usize) -> Result<(), Error> {
        let has_sitemap =
            self.crawled.files.iter().any(|(context, _)| !names::is_robots(&context.path));
        let notes = &self.coverage.not_checked[skipped..];
        if !self.site.is_whole || has_sitemap || notes.iter().any(|item| item.gap.hides_urls()) {
            return Ok(());
        }
        if let Some((name, error)) =
            self.wrong_guesses.iter().find(|(_, error)| error.kind == FetchErrorKind::Refused)
        {
            return Err(Error::cannot("read", name, &error.cause));
        }
        let place =
            names::looked_in(&self.place.name(&self.site.mount.root), !self.site.is_served());
        let reasons = self
            .wrong_guesses
            .iter()
            .map(|(name, error)| (name, &error.cause))
            .chain(notes.iter().map(|item| (&item.target, &item.reason)));
        Err(Error::new(
            reasons.take(3).fold(place, |text, (name, why)| format!("{text}\n  {name}: {why}")),
        ))
    }

    fn follow(&mut self, lead: &Lead) {
        let name = self.place.name(&lead.url);
        if let Some(&known) = self.by_name.get(&name) {
            return self.refer(lead, known);
        }
        let is_last_resort = lead.found == FoundBy::UsualName && lead.url.has_query();
        if self.coverage.seen.contains(&name) || (is_last_resort && !self.by_hash.is_empty()) {
            return;
        }
        if lead.found != FoundBy::Given && self.settings.excludes(&name) {
            return self.coverage.note(Gap::Excluded, &name, "it is excluded");
        }
        if self.crawled.files.len() >= MOST_FILES {
            return self.give_up(&name);
        }
        let (url, answer) = match download(&self.site.mount, &lead.url, limits::BYTES) {
            Ok(downloaded) => downloaded,
            Err(error) => return self.error(lead, error),
        };
        let final_name = self.place.name(&url);
        let known = self.by_name.get(&final_name).copied();
        if let Some(index) = known.or_else(|| self.read(lead, &url, answer)) {
            self.refer(lead, index);
            self.by_name.extend([(name.clone(), index), (final_name.clone(), index)]);
            if final_name != name && !lead.found.is_by_name() {
                let (file, span) = lead
                    .mention
                    .map_or((index, Span::FILE), |mention| (mention.from, mention.span));
                self.crawled.facts[file].push(FactKind::Redirected(final_name).at(span));
            }
        }
    }

    /// The file's number, or that of its twin, or `None` when it is no sitemap.
    fn read(&mut self, lead: &Lead, url: &Address, answer: Answer) -> Option<usize> {
        let context = Context {
            was_unpacked: answer
                .header("content-encoding")
                .is_some_and(|name| name.contains("gzip")),
            ..self.context_of(lead, url)
        };
        let contents = Contents::unpack(answer.body);
        let (document, hash) = rayon::join(|| parse::sitemap(&contents), || contents.hash());
        let file = File::new(&document, &context);
        let visit = Visit {
            file: &file,
            contents: &contents,
            place: self.place,
            url,
            found: lead.found,
            is_twin: false,
        };
        if let Some(&twin) = self.by_hash.get(&hash).filter(|_| !contents.bytes.is_empty()) {
            let twin_name = self.crawled.files[twin].0.path.trim_end_matches(".gz");
            if twin_name == context.path.trim_end_matches(".gz")
                || (lead.found.is_by_name() && context.is_served)
            {
                (self.visit)(&Visit { is_twin: true, ..visit });
                return Some(twin);
            }
        }
        if self.is_something_else(lead, &document) {
            // A server that answers every path with its home page is not worth a note for each guess.
            if !context.is_served {
                self.coverage.note(Gap::Aside, &context.path, "it is not a sitemap");
            } else {
                let what = if document.has_fault(|kind| *kind == FaultKind::HtmlPage) {
                    "a web page answers in its place"
                } else {
                    "it is not a sitemap"
                };
                self.wrong_guesses
                    .push((context.path.to_string(), FetchErrorKind::Missing.because(what)));
            }
            return None;
        }
        self.coverage.cover(&file);
        if document.format == FileFormat::Index && self.may_descend(lead, &file) {
            let is_at_root = context
                .location
                .as_ref()
                .map(Address::folder)
                .is_some_and(|folder| Some(folder) == context.address);
            self.add_leads(&file, lead.is_named_at_root || is_at_root, lead.nesting + 1);
        }
        if self.place.kind() != PlaceKind::Stream {
            self.coverage.seen.insert(context.path.to_string());
        }
        let index = self.add(&visit, answer.is_repeatable.then_some(hash));
        self.by_hash.insert(hash, index);
        Some(index)
    }

    /// Whether the sitemaps that an index names are to be read.
    fn may_descend(&mut self, lead: &Lead, index: &File) -> bool {
        if lead.nesting > 0 && self.context.is_served {
            self.nested = (self.nested.0 + 1, self.nested.1 + index.document.size_hint());
        }
        if self.nested.0 > MOST_NESTED_INDEXES || self.nested.1 > MOST_NESTED_SITEMAPS {
            self.give_up(&index.context.path);
            return false;
        }
        if lead.nesting == MOST_NESTING {
            self.coverage.note(
                Gap::Unread,
                &index.context.path,
                "the sitemaps that it names are nested too deep",
            );
        }
        lead.nesting < MOST_NESTING
    }

    fn give_up(&mut self, name: &str) {
        let reason = format!(
            "the indexes seem to go on without end, so the run gave up here, with {} still to read",
            count(self.leads.len(), "more sitemap")
        );
        self.coverage.note(Gap::Damaged, name, &reason);
        self.leads.clear();
    }

    fn context_of(&self, lead: &Lead, url: &Address) -> Context {
        let mut context = Context {
            path: self.place.name(url).into(),
            path_in_site: self.site.path_in_site(url).into(),
            location: self.site.mount.publish(url),
            is_named_at_root: lead.is_named_at_root,
            ..self.context.clone()
        };
        if let Some(own) = self
            .settings
            .base_url_of(&context.path)
            .filter(|&own| Some(own) != self.context.address.as_ref())
        {
            context.location =
                Some(own.descend(&path_segment(names::split(&context.path).1.as_bytes())));
            (context.address, context.is_address_given, context.robots) =
                (Some(own.clone()), true, None);
        }
        let submitted =
            self.submissions.iter().filter(|(named, _)| Some(named) == context.location.as_ref());
        let inherited = lead
            .mention
            .iter()
            .flat_map(|mention| &self.crawled.files[mention.from].0.submitting_hosts);
        context.submitting_hosts =
            submitted.map(|(_, host)| host).chain(inherited).cloned().collect();
        context
    }

    /// `hash` is that of a file which the place can give again.
    fn add(&mut self, visit: &Visit, hash: Option<u64>) -> usize {
        (self.visit)(visit);
        let stored = hash.map_or_else(
            || Stored::copy_of(visit.contents),
            |hash| Stored::InPlace { url: visit.url.clone(), hash },
        );
        self.crawled.files.push((visit.file.context.clone(), stored));
        self.crawled.facts.resize_with(self.crawled.files.len(), Vec::new);
        self.crawled.files.len() - 1
    }

    fn refer(&mut self, lead: &Lead, to: usize) {
        self.crawled.mentions.extend(lead.mention.map(|mention| Mention { to, ..mention }));
    }
}
