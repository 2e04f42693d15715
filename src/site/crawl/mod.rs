//! Reads a site's robots.txt and sitemaps, following indexes, each file once.

mod leads;
mod robots;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::handle::{Handle, Stored, display, read_file};
use super::place::{Miss, Place};
use super::plan::{self, Found, Site};
use super::{Input, discover};
use crate::Error;
use crate::config::Settings;
use crate::diagnostic::NotChecked;
use crate::engine::Reference;
use crate::model::{Context, Fact, FactKind, Failure, File, Format, Policy, limits};
use crate::parse::{self, Contents};
use crate::source::Span;
use crate::value::date;
use crate::value::url::Address;
use leads::Lead;

/// A server can make up indexes without end.
const MOST_FILES: usize = 100_000;
const MOST_NESTING: usize = 4;

/// One file, while its tree is in memory.
pub struct Visit<'a> {
    pub file: &'a File<'a>,
    pub handle: &'a Handle,
    pub contents: &'a Contents,
    pub is_found_by_name: bool,
    /// Whether it only repeats a file that was visited, as `sitemap.xml.gz` may `sitemap.xml`.
    pub is_twin: bool,
}

/// What a run could not do, across all its sites.
#[derive(Default)]
pub struct Trail {
    pub errors: Vec<Error>,
    /// Files that the site should have and does not give. To `check` these are findings.
    pub failures: Vec<Error>,
    pub not_checked: Vec<NotChecked>,
    /// Whether a sitemap that is known to exist went unread, so that its URLs are unaccounted for.
    pub is_incomplete: bool,
    seen: HashSet<String>,
}

/// What is left of a site once it is read. The lists are in the order of the visits.
#[derive(Default)]
pub struct Crawled {
    pub files: Vec<(Context, Stored)>,
    pub facts: Vec<Vec<Fact>>,
    pub references: Vec<Reference>,
}

struct Crawl<'a> {
    site: &'a Site,
    settings: &'a Settings,
    trail: &'a mut Trail,
    visit: &'a mut dyn FnMut(&Visit),
    /// What all the site's files have in common.
    context: Context,
    submissions: Vec<(Address, String)>,
    leads: VecDeque<Lead>,
    by_name: HashMap<String, usize>,
    by_hash: HashMap<u64, usize>,
    crawled: Crawled,
}

/// Shows the visitor every sitemap of these inputs. One that cannot be read goes on the trail.
pub fn walk(inputs: &[Input], settings: &Settings, mut visit: impl FnMut(&Visit)) -> Trail {
    let mut trail = Trail::default();
    for site in plan::sites(inputs, settings, &mut trail.errors) {
        crawl(&site, settings, &mut trail, &mut visit);
    }
    trail
}

pub fn crawl(
    site: &Site,
    settings: &Settings,
    trail: &mut Trail,
    visit: &mut dyn FnMut(&Visit),
) -> Crawled {
    let context = Context {
        policy: Arc::new(Policy {
            now: settings.now.unwrap_or_else(date::now),
            ..settings.policy.clone()
        }),
        address: site.address.clone(),
        is_address_given: site.is_address_given,
        is_served: matches!(site.place, Place::Server { .. }),
        ..Context::default()
    };
    let seed = |(handle, found): &(Handle, Found)| Lead {
        handle: handle.clone(),
        found: *found,
        referrer: None,
        is_named_at_root: false,
        nesting: 0,
    };
    let (submissions, by_name, by_hash, crawled) = Default::default();
    let (leads, skipped) = (site.seeds.iter().map(seed).collect(), trail.not_checked.len());
    let was_seen = site.seeds.iter().any(|(handle, _)| trail.seen.contains(&handle.name()));
    let mut crawl = Crawl {
        site,
        settings,
        trail,
        visit,
        context,
        submissions,
        leads,
        by_name,
        by_hash,
        crawled,
    };
    if let Err(error) =
        crawl.run().and_then(|()| if was_seen { Ok(()) } else { crawl.require_a_sitemap(skipped) })
    {
        crawl.trail.errors.push(error);
    }
    crawl.crawled
}

impl Trail {
    fn fail(&mut self, target: &str, failure: &Failure) {
        self.failures.push(Error::cannot("read", target, failure.cause()));
        self.is_incomplete = true;
    }
    pub fn skip(&mut self, target: &str, reason: &str) {
        self.not_checked.push(NotChecked { target: target.to_owned(), reason: reason.to_owned() });
    }
}

impl Crawl<'_> {
    fn run(&mut self) -> Result<(), Error> {
        if let Some(handle) = &self.site.robots {
            self.read_robots(handle)?;
        }
        self.read_submissions();
        while let Some(lead) = self.leads.pop_front() {
            self.follow(lead);
        }
        Ok(())
    }

    fn require_a_sitemap(&self, skipped: usize) -> Result<(), Error> {
        let has_sitemap =
            self.crawled.files.iter().any(|(context, _)| !context.path.ends_with(discover::ROBOTS));
        let names_a_missing_one =
            self.crawled.facts.iter().flatten().any(|fact| fact.span != Span::FILE);
        let place = match &self.site.place {
            _ if !self.site.is_whole || has_sitemap || names_a_missing_one => return Ok(()),
            Place::Folder(folder) => discover::looked_in(&display(&folder.root), true),
            Place::Server { root, .. } => discover::looked_in(root.as_str(), false),
            Place::Nowhere => return Ok(()),
        };
        let reasons = self.trail.not_checked[skipped..]
            .iter()
            .take(3)
            .map(|item| format!("\n  {}: {}", item.target, item.reason));
        Err(Error::new(place + &reasons.collect::<String>()))
    }

    /// The bytes, and where they were found once redirects were followed.
    fn fetch(&self, handle: &Handle, most_bytes: usize) -> Result<(Handle, Vec<u8>), Miss> {
        match (handle, &self.site.place) {
            (Handle::Remote(url), Place::Server { client, .. }) => {
                client.download(url, most_bytes).map(|(url, bytes)| (Handle::Remote(url), bytes))
            }
            (Handle::Remote(_), _) => Err(Miss::Unchecked("no server was named".into())),
            (Handle::Disk(path), _) => read_file(path)
                .map(|bytes| (handle.clone(), bytes))
                .map_err(|cause| Miss::broken(cause.to_string())),
            (Handle::Memory { bytes, .. }, _) => Ok((handle.clone(), bytes.to_vec())),
        }
    }

    fn follow(&mut self, lead: Lead) {
        let name = lead.handle.name();
        if let Some(&known) = self.by_name.get(&name) {
            return self.refer(&lead, known);
        }
        if self.trail.seen.contains(&name) {
            return;
        }
        if lead.found != Found::Given && self.settings.excludes(&name) {
            self.trail.is_incomplete = true;
            return self.trail.skip(&name, "it is excluded");
        }
        if self.crawled.files.len() >= MOST_FILES || lead.nesting > MOST_NESTING {
            return self.miss(
                &lead,
                Miss::Unchecked(
                    "the indexes that lead to it are too many, or nested too deep".into(),
                ),
            );
        }
        let (handle, bytes) =
            match self.stays_inside(&lead).and_then(|()| self.fetch(&lead.handle, limits::BYTES)) {
                Ok(fetched) => fetched,
                Err(miss) => return self.miss(&lead, miss),
            };
        let final_name = handle.name();
        let known = self.by_name.get(&final_name).copied();
        if let Some(index) = known.or_else(|| self.read(&lead, &handle, bytes)) {
            self.refer(&lead, index);
            self.by_name.extend([(name.clone(), index), (final_name.clone(), index)]);
            if final_name != name && matches!(lead.found, Found::Given | Found::Named) {
                let (file, span) = lead
                    .referrer
                    .map_or((index, Span::FILE), |reference| (reference.from, reference.span));
                self.crawled.facts[file].push(FactKind::Redirected(final_name).at(span));
            }
        }
    }

    /// The file's number, or that of its twin, or `None` when it is no sitemap.
    fn read(&mut self, lead: &Lead, handle: &Handle, bytes: Vec<u8>) -> Option<usize> {
        let (name, contents) = (handle.name(), Contents::unpack(bytes));
        let (document, hash) = rayon::join(|| parse::sitemap(&contents), || contents.hash());
        let is_found_by_name = matches!(lead.found, Found::UsualName | Found::Searched);
        if let Some(&twin) = self.by_hash.get(&hash).filter(|_| !contents.bytes.is_empty()) {
            let twin_name = self.crawled.files[twin].0.path.trim_end_matches(".gz");
            if twin_name == name.trim_end_matches(".gz")
                || (is_found_by_name && self.context.is_served)
            {
                let context = self.context_of(lead, handle);
                (self.visit)(&Visit {
                    file: &File::new(&document, &context),
                    handle,
                    contents: &contents,
                    is_found_by_name,
                    is_twin: true,
                });
                return Some(twin);
            }
        }
        if self.is_something_else(lead, &document) {
            // A server that answers every path with its home page is not worth a note for each guess.
            if !self.context.is_served {
                self.trail.skip(&name, "it is not a sitemap");
            }
            return None;
        }
        let context = self.context_of(lead, handle);
        let file = File::new(&document, &context);
        if document.format == Format::Index {
            let is_at_root = context
                .location
                .as_ref()
                .zip(context.address.as_ref())
                .is_some_and(|(own, address)| own.folder() == *address);
            self.add_leads(&file, lead.is_named_at_root || is_at_root, lead.nesting + 1);
        }
        if !matches!(handle, Handle::Memory { .. }) {
            self.trail.seen.insert(name);
        }
        let index = self.add(
            &Visit { file: &file, handle, contents: &contents, is_found_by_name, is_twin: false },
            hash,
        );
        self.by_hash.insert(hash, index);
        Some(index)
    }

    fn context_of(&self, lead: &Lead, handle: &Handle) -> Context {
        let mut context = Context {
            path: handle.name().into(),
            is_named_at_root: lead.is_named_at_root,
            ..self.context.clone()
        };
        context.location =
            self.site.address.as_ref().and_then(|address| self.site.place.publish(address, handle));
        if let Some(own) = self
            .settings
            .base_url_of(&context.path)
            .filter(|&own| Some(own) != self.site.address.as_ref())
        {
            let name = Path::new(&*context.path).file_name().and_then(|name| name.to_str());
            (context.location, context.address) = (Some(own.child(name)), Some(own.clone()));
            (context.is_address_given, context.robots) = (true, None);
        }
        let submitted =
            self.submissions.iter().filter(|(named, _)| Some(named) == context.location.as_ref());
        let inherited = lead
            .referrer
            .iter()
            .flat_map(|reference| &self.crawled.files[reference.from].0.submitting_hosts);
        context.submitting_hosts =
            submitted.map(|(_, host)| host).chain(inherited).cloned().collect();
        context
    }

    fn add(&mut self, visit: &Visit, hash: u64) -> usize {
        (self.visit)(visit);
        self.crawled
            .files
            .push((visit.file.context.clone(), Stored::new(visit.handle, visit.contents, hash)));
        self.crawled.facts.resize_with(self.crawled.files.len(), Vec::new);
        self.crawled.files.len() - 1
    }

    fn refer(&mut self, lead: &Lead, to: usize) {
        self.crawled
            .references
            .extend(lead.referrer.map(|reference| Reference { to, ..reference }));
    }
}
