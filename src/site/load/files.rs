//! The files of one site that have been read, indexed by id, name and hash to spot repeats.

use foldhash::{HashMap, HashSet};

use super::downloads::Fetched;
use crate::model::Context;
use crate::site::discover::{FoundBy, FoundSite};
use crate::source::FileId;

pub struct ReadFiles {
    contexts: HashMap<FileId, Context>,
    first_sitemap: Option<FileId>,
    by_name: HashMap<String, FileId>,
    by_hash: HashMap<u64, FileId>,
    /// The names that this site or an earlier one has dealt with.
    pub seen: HashSet<String>,
    /// Whether an earlier site of the run has read one of the first sitemaps of this one.
    pub overlaps_earlier_site: bool,
}

impl ReadFiles {
    pub fn new(site: &FoundSite, seen: HashSet<String>) -> Self {
        Self {
            contexts: HashMap::default(),
            first_sitemap: None,
            by_name: HashMap::default(),
            by_hash: HashMap::default(),
            overlaps_earlier_site: site.seeds.iter().any(|(url, _)| seen.contains(&site.name(url))),
            seen,
        }
    }

    /// `hash` is that of its contents, or `None` when it could not be fetched.
    pub fn add_sitemap(&mut self, context: &Context, hash: Option<u64>) {
        self.first_sitemap.get_or_insert_with(|| context.id.clone());
        self.by_hash.extend(hash.map(|hash| (hash, context.id.clone())));
        self.contexts.insert(context.id.clone(), context.clone());
    }

    pub fn add_name(&mut self, name: String, file: &FileId) {
        self.by_name.insert(name, file.clone());
    }

    pub fn count(&self) -> usize {
        self.contexts.len()
    }

    pub fn context(&self, file: &FileId) -> Option<&Context> {
        self.contexts.get(file)
    }

    pub fn named(&self, name: &str) -> Option<FileId> {
        self.by_name.get(name).cloned()
    }

    /// Whether any sitemap was fetched.
    pub fn has_sitemap(&self) -> bool {
        !self.by_hash.is_empty()
    }

    /// The first sitemap, even if it could not be fetched.
    pub fn first_sitemap(&self) -> Option<&Context> {
        self.context(self.first_sitemap.as_ref()?)
    }

    /// The earlier file with the same bytes, if this one is only another way to get it.
    pub fn original_of(
        &self,
        fetched: &Fetched,
        context: &Context,
        found_by: FoundBy,
    ) -> Option<FileId> {
        let original = self.by_hash.get(&fetched.hash)?;
        let [own_name, other_name] =
            [&context.id, original].map(|file| file.path().trim_end_matches(".gz"));
        let is_alias = own_name == other_name || (found_by.is_by_name() && context.is_served);
        (is_alias && !fetched.parsed.contents().bytes.is_empty()).then(|| original.clone())
    }
}
