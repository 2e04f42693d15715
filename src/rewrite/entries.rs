//! Takes each listed entry in turn, and keeps, replaces or drops it.

use foldhash::HashMap;

use super::fate::{Fate, Fates};
use super::parts::{Source, limit_images, merge};
use super::repair::NOT_A_PAGE;
use super::shards::{Shard, Shards};
use super::sources::Sources;
use super::tally::{Counts, Tally};
use super::xml::{self, Part};
use crate::Error;
use crate::model::{Kind, Node, Policy};
use crate::value::url::{Address, UrlKey, encode_for_sitemap};

/// The protocol requires a URL to have fewer characters than this.
const URL_LIMIT: usize = 2048;

pub struct Entries<'a> {
    fates: Fates<'a>,
    policy: &'a Policy,
    /// For each page of the survey, whether an entry for it has already been read or written.
    seen: Vec<bool>,
    /// The parts of a URL's repeated entries, such as those in a separate image sitemap.
    parts_of_repeats: HashMap<UrlKey, Vec<Part>>,
    /// For each unlisted page that an alternate names, the alternates to give it if it is added.
    alternates_of_unlisted: HashMap<UrlKey, Vec<Part>>,
    shards: Shards,
    tally: Tally,
}

impl<'a> Entries<'a> {
    pub fn new(fates: Fates<'a>, policy: &'a Policy) -> Self {
        let seen = vec![false; fates.survey.pages.len()];
        Self {
            fates,
            policy,
            seen,
            parts_of_repeats: HashMap::default(),
            alternates_of_unlisted: HashMap::default(),
            shards: Shards::default(),
            tally: Tally::default(),
        }
    }

    pub fn take_listed(&mut self, sources: &Sources, has_repeats: bool) -> Result<(), Error> {
        if has_repeats {
            self.for_each_entry(sources, Self::gather_if_repeat)?;
            self.seen.fill(false);
        }
        self.tally.repairs = self.for_each_entry(sources, Self::take)?;
        Ok(())
    }

    pub fn add(&mut self, url: &Address) {
        if !is_too_long(url) && self.mark_seen(url) {
            self.tally.added.add("linked and indexable", url.as_str());
            let alternates = self.alternates_of_unlisted.remove(&url.key()).unwrap_or_default();
            self.shards.add(url.as_str(), &alternates);
        }
    }

    pub fn finish(self) -> (Vec<Shard>, Tally) {
        (self.shards.finish(), self.tally)
    }

    fn for_each_entry(
        &mut self,
        sources: &Sources,
        take: fn(&mut Self, Node, &Source),
    ) -> Result<Counts, Error> {
        sources.for_each(|file| {
            let source = Source::new(file, &sources.repairer);
            file.document.locs().for_each(|loc| take(self, loc, &source));
            Ok(())
        })
    }

    /// Marks the URL as seen, and returns whether this is the first time.
    fn mark_seen(&mut self, url: &Address) -> bool {
        let page = self.fates.survey.pages.id(url.key());
        page.is_none_or(|page| !std::mem::replace(&mut self.seen[page.index()], true))
    }

    /// Whether an entry that leads to this page is the one to stand for it. Marks the page as seen.
    fn claim(&mut self, target: &Address) -> bool {
        !self.fates.is_listed(target) && self.mark_seen(target)
    }

    fn gather_if_repeat(&mut self, loc: Node, source: &Source) {
        let Some(url) = source.file.meant_url(loc) else { return };
        let is_first = self.mark_seen(&url);
        let page = match self.fates.of(&url) {
            Fate::Dropped(_) => return,
            Fate::Replaced(_, target) if self.claim(&target) => return,
            Fate::Replaced(_, target) if self.fates.are_aliases(&url, &target) => target,
            _ if is_first => return,
            _ => url,
        };
        let parts = source.parts(loc, &self.fates, &mut self.tally.parts_left_out);
        merge(self.parts_of_repeats.entry(page.key()).or_default(), parts);
    }

    fn take(&mut self, loc: Node, source: &Source) {
        let written = loc.text();
        let Some(url) = source.file.meant_url(loc) else {
            let reason = if loc.url().is_some() { "on another site" } else { "not a URL" };
            return self.tally.dropped.add(reason, written);
        };
        if !self.mark_seen(&url) {
            return self.tally.repeats.add("listed more than once", written);
        }
        let is_as_written = loc.url_fault().is_none() && loc.key() == Some(url.key());
        let mut new_key = url.key();
        let new_url = match self.fates.of(&url) {
            _ if is_too_long(&url) => {
                return self.tally.dropped.add("too long", written);
            }
            _ if self.policy.forbidden.is_match(url.as_str()) => {
                return self.tally.dropped.add("forbidden by the config", written);
            }
            Fate::Dropped(reason) => return self.tally.dropped.add(reason, written),
            _ if source.errors_in(loc).any(|(_, rule)| rule == NOT_A_PAGE) => {
                return self.tally.dropped.add("an error page, an asset or the like", written);
            }
            Fate::Kept(reason) if is_as_written => {
                self.tally.kept.add(reason, written);
                written.to_owned()
            }
            Fate::Kept(_) => {
                self.tally.replaced.add("by their full URL on the site", written);
                url.to_string()
            }
            Fate::Replaced(_, target) if is_too_long(&target) => {
                return self.tally.dropped.add("too long", written);
            }
            Fate::Replaced(_, target) if !self.claim(&target) => {
                return self.tally.dropped.add("leading to a page that is listed", written);
            }
            Fate::Replaced(reason, target) => {
                self.tally.replaced.add(reason, written);
                // A deleted page often redirects to the home page, which must not inherit its date
                // or other parts.
                if target.is_home_of(self.fates.survey.address.as_ref())
                    && !self.fates.are_aliases(&url, &target)
                {
                    return self.shards.add(target.as_str(), &[]);
                }
                new_key = target.key();
                target.to_string()
            }
        };
        let mut parts = source.parts(loc, &self.fates, &mut self.tally.parts_left_out);
        for key in [url.key(), new_key] {
            merge(&mut parts, self.parts_of_repeats.remove(&key).unwrap_or_default());
        }
        limit_images(&mut parts, &mut self.tally.parts_left_out);
        self.keep_for_unlisted_translations(&parts);
        parts.sort_by_key(|part| xml::rank(part.kind));
        self.shards.add(&new_url, &parts);
    }

    /// Remembers the alternates for each unlisted translation, which must link back if it is added.
    fn keep_for_unlisted_translations(&mut self, parts: &[Part]) {
        let alternates = || parts.iter().filter(|part| part.kind == Kind::Alternate);
        for target in alternates()
            .filter_map(|link| link.target)
            .filter(|&key| !self.fates.survey.listed.contains(key))
        {
            self.alternates_of_unlisted
                .entry(target)
                .or_insert_with(|| alternates().cloned().collect());
        }
    }
}

fn is_too_long(url: &Address) -> bool {
    encode_for_sitemap(url.as_str()).len() >= URL_LIMIT
}
