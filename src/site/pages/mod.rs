//! `--pages`: observes what a site's sitemaps name, in a folder or on a server.

pub mod base_path;
mod unlisted;

use foldhash::HashSet;
use itertools::Itertools;

use super::coverage::CoverageLog;
use super::hosting::Deployment;
use super::layout::Site;
use super::mount::Mount;
use super::observer::Observer;
use super::place::{PlaceKind, Want};
use super::{Job, Pages, infer};
use crate::Error;
use crate::diagnostic::Gap;
use crate::lint::{self, Digest};
use crate::model::{Body, Fact, FactKind, File, Kind, Node, PageRecord, Survey};
use crate::rules::Evidence;
use crate::source::{LONGEST_URL, Span, clip};
use crate::value::url::{Address, Key};

const MADE_UP_PATH: &str = "sitemaplint-asks-for-no-such-page";

/// What an entry may name besides its page. A thumbnail gives its size near its start, and of other
/// media the first bytes show whether a web page answers instead.
const EXTRAS: [(Kind, Want); 6] = [
    (Kind::Alternate, Want::Page),
    (Kind::Thumbnail, Want::Start(64 << 10)),
    (Kind::ImageLoc, Want::Start(64)),
    (Kind::ContentLoc, Want::Start(64)),
    (Kind::PlayerLoc, Want::Start(64)),
    (Kind::MediaUrl, Want::Start(64)),
];

/// Gathers the `Survey` of one site, a file at a time.
pub struct Surveyor<'a> {
    job: &'a Job<'a>,
    /// Where the pages are, before a host serves them.
    files: Mount,
    further_origins: Vec<Address>,
    /// One for each address that the site's files have, and nearly always one in all.
    pub deployments: Vec<Deployment>,
    observer: Observer<'a>,
    /// The pages that are still to be looked at, each once.
    pending: HashSet<Key>,
    is_sampled: bool,
    /// How many listed pages were looked at.
    pub looked_at: usize,
    /// The address, when only the pages showed it.
    pub inferred: Option<Address>,
}

impl<'a> Surveyor<'a> {
    pub fn new(
        site: &Site,
        pages: &Pages,
        job: &'a Job,
        digests: &[Digest],
    ) -> Result<Self, Error> {
        let (files, listings) =
            (pages.mount_for(site), || digests.iter().flat_map(|digest| &digest.pages));
        let listed: HashSet<_> = listings().map(|page| page.key).collect();
        // A stride would fall in step with a sitemap that alternates languages.
        let rank = |key: &Key| xxhash_rust::xxh3::xxh3_64_with_seed(&key.to_le_bytes(), pages.seed);
        let pending = pages.sample.map_or_else(
            || listed.clone(),
            |size| listed.iter().copied().k_smallest_by_key(size.min(listed.len()), rank).collect(),
        );
        let mut observer = Observer::new(files.place.kind(), job)?;
        observer.survey.listed = listed;
        observer.reader.keeps_alternates =
            digests.iter().flat_map(|digest| &digest.pages).any(|page| page.alternates.is_some())
                && job.needs(Evidence::PageAlternates);
        let further_origins =
            pages.from.as_ref().map_or(&site.further_origins, |from| &from.further_origins).clone();
        Ok(Self {
            job,
            files,
            further_origins,
            deployments: Vec::new(),
            observer,
            pending,
            is_sampled: pages.sample.is_some(),
            looked_at: 0,
            inferred: None,
        })
    }

    pub fn survey(&self) -> &Survey {
        &self.observer.survey
    }

    /// Observes the pages that one file lists and that are still pending, and gives them.
    pub fn observe_pages<'f>(
        &mut self,
        file: &File<'f>,
        coverage: &mut CoverageLog,
    ) -> Vec<Node<'f>> {
        let is_own = |&loc: &Node| file.own_url(loc).is_some() && loc.request_key().is_some();
        let locs = || file.document.locs().filter(|_| file.document.format.lists_pages());
        let is_chosen =
            |loc: &Node| loc.key().map_or(!self.is_sampled, |key| self.pending.remove(&key));
        let (pages, others): (Vec<_>, Vec<_>) = locs().filter(is_chosen).partition(is_own);
        for loc in others {
            let reason = if loc.url().is_some() {
                "it is not on the site's origin"
            } else {
                "it is not a URL that can be requested"
            };
            coverage.note(Gap::Page, &clip(loc.text(), LONGEST_URL), reason);
        }
        if pages.is_empty() {
            return pages;
        }
        if self.files.address.is_none() {
            self.inferred = infer::from_pages(&self.files, &infer::urls(locs().filter(is_own)));
            self.files.address = self.inferred.clone();
        }
        let Some(mount) = self.mount_for(file, coverage) else {
            coverage.note(
                Gap::Page,
                &format!("the pages of {}", file.context.path),
                "the site's address is not known; pass `--base-url`",
            );
            return Vec::new();
        };
        self.observer.observe(
            &mount,
            pages.iter().filter_map(|loc| loc.address()).collect(),
            Want::Page,
        );
        if let Some(error) = self.observer.unreachable(&mount) {
            coverage.errors.push(error);
            self.pending.clear();
            self.observer.survey.records.clear();
            return Vec::new();
        }
        pages.iter().for_each(|&loc| self.tally(loc, file, coverage));
        pages
    }

    fn tally(&mut self, loc: Node, file: &File, coverage: &mut CoverageLog) {
        let survey = &mut self.observer.survey;
        let Some((&key, record)) =
            loc.request_key().and_then(|key| survey.records.get_key_value(&key))
        else {
            return;
        };
        match record.error() {
            Some(error) if error.is_inconclusive() => {
                coverage.note(Gap::Page, &clip(loc.text(), LONGEST_URL), &error.cause)
            }
            _ => self.looked_at += 1,
        }
        if let std::collections::hash_map::Entry::Vacant(first) = survey.first_listings.entry(key) {
            first.insert(file.spot(loc.value_span()));
            survey.answered += usize::from(record.body().is_some());
            if let Some(Body::Html(html)) = record.body()
                && !html.has_canonical
            {
                survey.bodies.entry(html.hash).or_insert((0, key)).0 += 1;
            }
        }
    }

    /// Observes the media and alternates of these pages, as far as some rule wants to know.
    pub fn observe_extras(&mut self, file: &File, pages: &[Node], coverage: &mut CoverageLog) {
        let Some(mount) = pages.first().and_then(|_| self.mount_for(file, coverage)) else {
            return;
        };
        let file_settings = self.job.settings.for_file(&file.context.path);
        for (kind, want) in EXTRAS.into_iter().filter(|&(kind, _)| {
            file.document.all(kind).next().is_some() && lint::observes(kind, &file_settings)
        }) {
            let nodes = pages
                .iter()
                .flat_map(|loc| loc.entry().descendants())
                .filter(|node| node.kind() == kind)
                .map(Node::url_node);
            let is_named = |node: &Node| {
                node.origin().is_some_and(|origin| {
                    mount
                        .address
                        .iter()
                        .chain(&self.further_origins)
                        .any(|named| named.origin.is(origin))
                })
            };
            let is_new = |node: &Node| {
                node.request_key().is_some_and(|key| {
                    !self.survey().listed.contains(&key)
                        && !self.survey().records.contains_key(&key)
                })
            };
            let urls = nodes
                .filter(is_named)
                .filter(is_new)
                .filter_map(Node::address)
                .unique_by(Address::key)
                .collect_vec();
            self.observer.observe(&mount, urls.clone(), want);
            for url in urls {
                if let Some(error) = self
                    .survey()
                    .records
                    .get(&url.key())
                    .and_then(PageRecord::error)
                    .filter(|error| error.is_inconclusive())
                {
                    coverage.note(Gap::Aside, url.as_str(), &error.cause);
                }
            }
        }
    }

    pub fn stylesheet(&mut self, file: &File, coverage: &mut CoverageLog) -> Option<Fact> {
        let span = file.document.stylesheet.filter(|_| self.job.needs(Evidence::Stylesheet))?;
        let mount = self.mount_for(file, coverage)?;
        let url = file
            .context
            .location
            .as_ref()
            .or(mount.address.as_ref())?
            .join(&span.of(file.text()).replace("&amp;", "&"))?;
        self.observer.observe(&mount, vec![url.clone()], Want::Start(0));
        let error = self
            .survey()
            .observation(url.key())?
            .last()
            .error()
            .filter(|error| error.is_missing())?;
        Some(FactKind::StylesheetMissing(error.clone()).at(span))
    }

    /// What shows only once every page was asked for. `file` is the sitemap that the facts sit in.
    pub fn about_the_site(&mut self, file: &File, wants_unlisted: bool) -> Vec<Fact> {
        let mut facts = Vec::from_iter(self.catch_all());
        let faults = self.deployments.first().into_iter().flat_map(|deployment| &deployment.faults);
        facts.extend(
            faults.map(|(line, problem)| FactKind::HostFile(line.clone(), problem.clone())),
        );
        let is_folder = self.files.place.kind() == PlaceKind::Folder;
        let found_none = self.survey().answered == 0 && self.looked_at > 1;
        if is_folder
            && found_none
            && self.survey().records.values().all(|record| record.hop().is_none())
            && !infer::has_pages(&self.files)
        {
            facts.push(FactKind::NoPages(self.files.place.name(&self.files.root)));
        }
        if let Some(deployment) = self.deployments.first().filter(|_| is_folder && wants_unlisted) {
            facts.extend(unlisted::pages(&self.files, &deployment.mount, &self.observer, file));
        }
        facts.into_iter().map(|kind| kind.at(Span::FILE)).collect()
    }

    /// Asks once for a URL that cannot exist.
    pub fn catch_all(&mut self) -> Option<FactKind> {
        let mount = self
            .deployments
            .first()
            .filter(|_| self.survey().answered > 0 && self.job.needs(Evidence::CatchAll))?
            .mount
            .clone();
        let url = mount.address.as_ref()?.descend(MADE_UP_PATH);
        self.observer.observe(&mount, vec![url.clone()], Want::Page);
        // A redirect that only adds a slash or a language still ends on the catch-all.
        let seen = self.survey().observation(url.key()).filter(|seen| {
            seen.target().is_none_or(|target| target.path().contains(MADE_UP_PATH))
        })?;
        let Body::Html(html) = seen.body()? else { return None };
        self.observer.survey.catch_all = Some(html);
        Some(FactKind::CatchAll(url.to_string()))
    }

    fn mount_for(&mut self, file: &File, coverage: &mut CoverageLog) -> Option<Mount> {
        let address = file.context.address.as_ref().or(self.files.address.as_ref())?;
        if let Some(known) =
            self.deployments.iter().find(|known| known.mount.address.as_ref() == Some(address))
        {
            return Some(known.mount.clone());
        }
        let deployment = Deployment::new(
            &Mount { address: Some(address.clone()), ..self.files.clone() },
            self.job.settings.hosting,
        );
        coverage.assume(deployment.assumption.clone());
        Some(self.deployments.push_mut(deployment).mount.clone())
    }
}
