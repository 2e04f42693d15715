//! What it means when a sitemap that an index or robots.txt names cannot be fetched.

use super::sitemap::LoadedSite;
use crate::config::Hosting;
use crate::diagnostic::Gap;
use crate::fetch::Need;
use crate::hosting::Deployment;
use crate::model::{FactKind, FetchError, FetchErrorKind};
use crate::site::discover::FoundSite;
use crate::site::job::CAN_SURVEY;
use crate::source::FileId;
use crate::source::FileSpan;
use crate::source::GIVE_THE_ADDRESS;
use crate::value::url::Address;
use foldhash::{HashMap, HashSet};

pub struct NamedFailures<'a> {
    site: &'a FoundSite,
    hosting: Option<Hosting>,
    /// The folder as its host serves it, made when a sitemap is not among its files.
    deployment: Option<Deployment>,
    /// For each file, how many of the sitemaps that it names got a 404 from a server.
    not_found: HashMap<FileId, usize>,
}

impl<'a> NamedFailures<'a> {
    pub fn new(site: &'a FoundSite, hosting: Option<Hosting>) -> Self {
        Self { site, hosting, deployment: None, not_found: HashMap::default() }
    }

    /// The finding goes where the sitemap is named.
    pub fn record(
        &mut self,
        url: &Address,
        named_at: &FileSpan,
        error: FetchError,
        loaded: &mut LoadedSite,
    ) {
        let site = self.site;
        let public = if site.is_served() { None } else { site.mount.publish(url) };
        let error = match &public {
            Some(url) if CAN_SURVEY && error.is_missing() => {
                self.reason_host_may_serve(url).unwrap_or(error)
            }
            _ => error,
        };
        let target = public.map_or_else(|| site.name(url), |url| url.to_string());
        if error.is_inconclusive() {
            return loaded.coverage.note(gap_for(&error), &target, &error.cause);
        }
        if !site.is_address_given && !site.needs_all_sitemaps {
            // A pre-commit hook is handed only the files that changed.
            let reason = format!("{}; {GIVE_THE_ADDRESS} to make that an error", error.cause);
            return loaded.coverage.note(Gap::Unread, &target, &reason);
        }
        loaded.coverage.note(Gap::Damaged, &target, &error.cause);
        if site.is_served() && error.kind == FetchErrorKind::Missing && error.status == Some(404) {
            *self.not_found.entry(named_at.file.clone()).or_default() += 1;
        }
        let fact = if site.is_address_given {
            FactKind::unreadable(error)
        } else {
            FactKind::SeemsAbsent { cause: error.cause, meant: None }
        };
        loaded.facts.add(&named_at.file, fact.at(named_at.span));
    }

    /// Marks the facts of each index that names several missing sitemaps and no readable one.
    pub fn close(self, loaded: &mut LoadedSite) {
        let with_a_child: HashSet<_> =
            loaded.mentions.iter().map(|mention| &mention.from.file).collect();
        for (index, _) in self
            .not_found
            .iter()
            .filter(|(index, missing)| **missing > 1 && !with_a_child.contains(index))
        {
            for fact in loaded.facts.of_mut(index) {
                if let FactKind::Unreadable { is_like_all_others, .. } = &mut fact.kind {
                    *is_like_all_others = true;
                }
            }
        }
    }

    /// The host may generate or redirect a sitemap that is not among the folder's files. Gives the
    /// reason why the sitemap may exist after all, if there is one.
    fn reason_host_may_serve(&mut self, public: &Address) -> Option<FetchError> {
        let deployment =
            self.deployment.get_or_insert_with(|| Deployment::new(&self.site.mount, self.hosting));
        let response = match deployment.mount.place.get(public, Need::Start(0)) {
            Ok(response) => response,
            Err(unknown) => return Some(unknown),
        };
        let is_served_by_rule = response.rule.is_some()
            && response.status < 400
            && response.header("content-type") != Some("text/html");
        is_served_by_rule.then(|| {
            FetchErrorKind::Unknown.because("it is no file, and a rule of the host answers for it")
        })
    }
}

pub fn gap_for(error: &FetchError) -> Gap {
    if error.kind == FetchErrorKind::Unknown { Gap::Unread } else { Gap::Damaged }
}
