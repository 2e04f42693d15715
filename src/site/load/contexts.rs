//! What the rules are told about each file of a site.

use std::sync::Arc;

use super::queue::Queued;
use crate::config::Settings;
use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::names::{self, ROBOTS};
use crate::fetch::read_robots;
use crate::model::{Context, Node, Policy, Robots};
use crate::site::discover::FoundSite;
use crate::site::job::Job;
use crate::source::FileId;
use crate::value::url::{Address, path_segment};

pub struct Contexts<'a> {
    site: &'a FoundSite,
    settings: &'a Settings,
    /// What all the site's files have in common.
    common: Context,
    /// Each sitemap that another host's robots.txt names, with that host.
    submissions: Vec<(Address, String)>,
}

impl<'a> Contexts<'a> {
    pub fn new(site: &'a FoundSite, job: &'a Job) -> Self {
        let common = Context {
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
        Self { site, settings: job.settings, common, submissions: Vec::new() }
    }

    pub fn set_robots(&mut self, rules: Option<Arc<Robots>>) {
        self.common.robots = rules;
    }

    /// Another host lets a sitemap list its URLs by naming that sitemap in its own robots.txt.
    pub fn read_submissions(&mut self, coverage: &mut CoverageLog) {
        for origin in &self.site.further_origins {
            let url = origin.with_path_and_query(&format!("/{ROBOTS}"));
            match read_robots(&self.site.mount, &url) {
                Ok(robots) => {
                    let named = robots.document().locs().filter_map(Node::address);
                    self.submissions.extend(named.map(|named| (named, url.origin.host.clone())));
                }
                Err(error) if error.is_missing() => {}
                Err(error) => coverage.note(Gap::Skipped, url.as_str(), &error.cause),
            }
        }
    }

    pub fn of_robots(&self, url: &Address) -> Context {
        Context {
            id: FileId::new(&self.site.name(url)),
            path_in_site: format!("{}{ROBOTS}", self.site.prefix).into(),
            ..self.common.clone()
        }
    }

    /// `url` is where the sitemap's redirects ended, and `parent` the file that names it.
    pub fn of_sitemap(&self, queued: &Queued, url: &Address, parent: Option<&Context>) -> Context {
        let mut context = Context {
            id: FileId::new(&self.site.name(url)),
            path_in_site: self.site.path_in_site(url).into(),
            location: self.site.mount.publish(url),
            is_named_at_root: queued.is_named_at_root,
            ..self.common.clone()
        };
        if let Some(own) = self.settings.base_url_of(context.path())
            && Some(own) != self.common.address.as_ref()
        {
            let name = path_segment(names::split(context.path()).1.as_bytes());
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
        if let Some(parent) = parent {
            context.submitting_hosts.extend_from_slice(&parent.submitting_hosts);
        }
        context
    }
}
