//! Reads a site's robots.txt and sitemaps, following indexes, each file once.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use foldhash::{HashMap, HashSet};

use super::handle::{Handle, Stored, display, read_file};
use super::place::{Miss, Place, Sought};
use super::plan::{self, Found, Site};
use super::{Input, discover};
use crate::Error;
use crate::config::Settings;
use crate::diagnostic::NotChecked;
use crate::engine::Reference;
use crate::model::{
    Context, Document, Fact, FactKind, Failure, FaultKind, File, Format, Node, Policy, Robots,
    Verdict, limits,
};
use crate::parse::{self, Contents};
use crate::source::{Source, Span};
use crate::value::date::{self, Date};
use crate::value::url::Address;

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

struct Lead {
    handle: Handle,
    found: Found,
    /// The file and the place in it that name this one.
    referrer: Option<(usize, Span, Option<(Date, Span)>)>,
    is_named_at_root: bool,
    nesting: usize,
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
        let crawled = crawl(&site, settings, &mut trail, &mut visit);
        for ((context, _), facts) in crawled.files.iter().zip(crawled.facts) {
            for fact in facts {
                if let FactKind::Unreadable(failure) = fact.kind {
                    trail.skip(
                        &context.path,
                        &format!(
                            "it, or a sitemap that it names, could not be read: {}",
                            Miss::Failed(failure).cause()
                        ),
                    );
                    trail.is_incomplete = true;
                }
            }
        }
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

    fn read_robots(&mut self, handle: &Handle) -> Result<(), Error> {
        let context = Context { path: handle.name().into(), ..self.context.clone() };
        let contents = match (self.fetch(handle, parse::robots::MOST_BYTES), &self.site.place) {
            (Ok((_, bytes)), _) => Contents::unpack(bytes),
            (Err(Miss::Failed(Failure::Missing(_))), _) => return Ok(()),
            (Err(Miss::Unchecked(reason)), _) => {
                self.trail.skip(&context.path, &reason);
                return Ok(());
            }
            (Err(Miss::Failed(failure)), Place::Server { client, root }) => {
                // robots.txt alone may be what stalls, so the place gets a second chance to answer.
                if !client.has_answered.load(Ordering::Relaxed)
                    && let Some((Handle::Remote(seed), _)) = self.site.seeds.first()
                    && let Err(miss) = client.get(seed)
                    && !client.has_answered.load(Ordering::Relaxed)
                {
                    return Err(Error::cannot("reach", root, miss.cause()));
                }
                self.add_unreadable(handle, context, failure);
                return Ok(());
            }
            (Err(miss), _) => return Err(Error::cannot("read", &context.path, miss.cause())),
        };
        let document = parse::robots::document(&contents);
        if self.site.has_robots_at_top() {
            let groups = parse::robots::groups(document.text());
            self.context.robots =
                Some(Arc::new(Robots::new(context.path.clone(), &groups, &context.policy.engines)));
        }
        let file = File::new(&document, &context);
        if self.site.is_whole {
            self.add_leads(&file, true, 0);
        } else {
            let named: Vec<_> = document.locs().filter_map(Node::address).collect();
            for lead in &mut self.leads {
                let location = self
                    .site
                    .address
                    .as_ref()
                    .and_then(|address| self.site.place.publish(address, &lead.handle));
                lead.is_named_at_root = location.is_some_and(|location| named.contains(&location));
            }
        }
        self.add(
            &Visit {
                file: &file,
                handle,
                contents: &contents,
                is_found_by_name: false,
                is_twin: false,
            },
            contents.hash(),
        );
        Ok(())
    }

    /// Another host lets a sitemap list its URLs by naming that sitemap in its own robots.txt.
    fn read_submissions(&mut self) {
        let allowed = self.settings.http.allowed_origins.iter().filter(|_| self.context.is_served);
        for url in allowed.filter_map(|origin| origin.join(&format!("/{}", discover::ROBOTS))) {
            if let Ok((_, bytes)) =
                self.fetch(&Handle::Remote(url.clone()), parse::robots::MOST_BYTES)
            {
                let contents = Contents::unpack(bytes);
                let document = parse::robots::document(&contents);
                self.submissions.extend(
                    document
                        .locs()
                        .filter_map(Node::address)
                        .map(|named| (named, url.origin.host.clone())),
                );
            }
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
                let (file, span) =
                    lead.referrer.map_or((index, Span::FILE), |(file, span, _)| (file, span));
                self.crawled.facts[file].push(FactKind::Redirected(final_name).at(span));
            }
        }
    }

    /// A file that was only found by its name may be a link out of the folder, or no file at all.
    fn stays_inside(&self, lead: &Lead) -> Result<(), Miss> {
        match (&self.site.place, &lead.handle, lead.found) {
            (Place::Folder(folder), Handle::Disk(path), Found::UsualName | Found::Searched) => {
                let names: Vec<_> =
                    path.strip_prefix(&folder.root).unwrap_or(path).iter().collect();
                folder
                    .find(&names)?
                    .map(drop)
                    .ok_or_else(|| Miss::Unchecked("it is not a regular file".into()))
            }
            _ => Ok(()),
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

    fn is_something_else(&self, lead: &Lead, document: &Document) -> bool {
        let is_no_sitemap = |kind: &FaultKind| {
            matches!(kind, FaultKind::HtmlPage | FaultKind::UnknownRoot | FaultKind::NoUrls)
        };
        let is_prose = || {
            document.format == Format::Text
                && document.locs().filter_map(Node::key).count() * 2 < document.size_hint()
        };
        // Crawlers try `sitemap.xml` whatever else there is, so it must be one unless others are named.
        let is_only_hope = lead.found == Found::UsualName
            && lead.handle.name().ends_with(discover::USUAL_NAMES[0])
            && self.by_hash.is_empty();
        let is_guess = matches!(lead.found, Found::UsualName | Found::Searched) && !is_only_hope;
        is_guess && (document.has_fault(is_no_sitemap) || is_prose())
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
            .flat_map(|&(file, ..)| &self.crawled.files[file].0.submitting_hosts);
        context.submitting_hosts =
            submitted.map(|(_, host)| host).chain(inherited).cloned().collect();
        context
    }

    /// Queues the sitemaps that the file about to be added names, ahead of those that were only found.
    fn add_leads(&mut self, file: &File, is_named_at_root: bool, nesting: usize) {
        let index = self.crawled.files.len();
        self.crawled.facts.resize_with(index + 1, Vec::new);
        let (mut leads, mut named) = (Vec::new(), HashSet::default());
        for (loc, url) in file.document.locs().filter_map(|loc| Some((loc, loc.address()?))) {
            if !named.insert(url.key()) {
                continue;
            }
            let lastmod = loc.lastmod().and_then(|node| Some((node.date()?, node.value_span())));
            let referrer = Some((index, loc.value_span(), lastmod));
            let lead =
                |handle| Lead { handle, found: Found::Named, referrer, is_named_at_root, nesting };
            match self.site.place.locate(self.site.address.as_ref(), &url, Sought::File) {
                Ok(handle) => leads.push(lead(handle)),
                Err(Miss::Failed(failure))
                    if !self.site.is_address_given
                        || file.verdict(&url.origin) == Verdict::Local =>
                {
                    self.miss(
                        &lead(Handle::Remote(url)),
                        Miss::Unchecked(format!(
                            "{}; pass `--base-url` to make that an error",
                            Miss::Failed(failure).cause()
                        )),
                    );
                }
                Err(miss) => self.miss(&lead(Handle::Remote(url)), miss),
            }
        }
        leads.into_iter().rev().for_each(|lead| self.leads.push_front(lead));
    }

    fn miss(&mut self, lead: &Lead, miss: Miss) {
        let name = lead.handle.name();
        let is_remote = matches!(lead.handle, Handle::Remote(_));
        match (miss, lead.referrer, lead.found) {
            (Miss::Failed(failure), Some((file, span, _)), _) if is_remote => {
                self.crawled.facts[file].push(FactKind::Unreadable(failure).at(span))
            }
            (Miss::Failed(Failure::Missing(_)), _, Found::UsualName) => {}
            (Miss::Failed(failure @ Failure::Broken(_)), ..) if is_remote => {
                // A server that fails at one guess would fail at the rest, and as slowly.
                self.leads.retain(|other| other.found != Found::UsualName);
                if lead.found == Found::Given || self.by_hash.is_empty() {
                    self.add_unreadable(&lead.handle, self.context_of(lead, &lead.handle), failure);
                } else {
                    self.trail.skip(&name, Miss::Failed(failure).cause());
                }
            }
            (Miss::Unchecked(reason), _, found) if found != Found::Given => {
                self.trail.is_incomplete |= found == Found::Named;
                self.trail.skip(&name, &reason);
            }
            (miss, ..) => {
                self.trail.skip(&name, miss.cause());
                self.trail.errors.push(Error::cannot("read", &name, miss.cause()));
            }
        }
        self.trail.seen.insert(name);
    }

    /// Adds a file with no text, for the finding that says why to sit in.
    fn add_unreadable(&mut self, handle: &Handle, context: Context, failure: Failure) {
        let contents = Contents::default();
        let format =
            if context.path.ends_with(discover::ROBOTS) { Format::Robots } else { Format::Unknown };
        let document = Document::new(Source::decode(&[]), format);
        let index = self.add(
            &Visit {
                file: &File::new(&document, &context),
                handle,
                contents: &contents,
                is_found_by_name: false,
                is_twin: false,
            },
            0,
        );
        self.crawled.facts[index].push(FactKind::Unreadable(failure).at(Span::FILE));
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
        self.crawled.references.extend(lead.referrer.map(|(from, span, lastmod)| Reference {
            from,
            to,
            span,
            lastmod,
        }));
    }
}
