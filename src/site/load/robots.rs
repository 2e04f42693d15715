//! The site's own robots.txt, and those of the hosts that may vouch for its sitemaps.

use std::sync::Arc;

use super::downloads::Status;
use super::loader::Loader;
use crate::Error;
use crate::diagnostic::Gap;
use crate::fetch::names::ROBOTS;
use crate::fetch::{Answer, Want, follow_redirects};
use crate::model::{Context, FaultKind, FetchError, FetchErrorKind, Node, Robots, limits};
use crate::parse::{self, Contents, Parsed};
use crate::site::discover::FoundBy;
use crate::value::url::Address;

const WANT: Want = Want::Robots;

impl Loader<'_> {
    /// Fails when the server cannot be reached at all.
    pub(super) fn read_robots(&mut self) -> Result<(), Error> {
        let site = self.site;
        let Some(url) = &site.robots else { return Ok(()) };
        let context = Context {
            path: self.name(url).into(),
            path_in_site: format!("{}{ROBOTS}", site.prefix).into(),
            ..self.context.clone()
        };
        let first_answer = site.mount.place.get(url, WANT);
        let parsed = match self.parse_robots(url, first_answer) {
            Ok(parsed) => parsed,
            Err(error) => return self.fail_robots(url, context, error),
        };
        let robots = self.sitemap(parsed, context, url.clone(), FoundBy::UsualName);
        let (document, context) = (robots.parsed.document(), &robots.context);
        let is_template =
            !context.is_served && document.has_fault(|kind| *kind == FaultKind::Template);
        if site.has_robots_at_top() && !is_template {
            let groups = parse::robots::groups(document.text());
            let rules = Robots::new(context.path.clone(), &groups, &context.policy.engines);
            self.context.robots = Some(Arc::new(rules));
        }
        if document.has_fault(|kind| *kind == FaultKind::RobotsAsHtml) {
            let path = &context.path;
            self.loaded
                .coverage
                .assume(format!("Found an HTML page at {path}, in place of a robots.txt"));
        }
        self.loaded.coverage.note_file(document, context);
        let number = self.number(&robots);
        // A server's robots.txt is only consulted when the user named one of its sitemaps.
        if site.is_whole || !site.is_served() {
            self.queue_children(document, number, true, 0);
        } else {
            let named: Vec<_> = document.locs().filter_map(Node::address).collect();
            for queued in &mut self.queue {
                let public = site.mount.publish(&queued.url);
                queued.is_named_at_root = public.is_some_and(|public| named.contains(&public));
            }
        }
        self.push(robots);
        Ok(())
    }

    /// Another host lets a sitemap list its URLs by naming that sitemap in its own robots.txt.
    pub(super) fn read_submissions(&mut self) {
        for origin in &self.site.further_origins {
            let Some(url) = origin.join(&format!("/{ROBOTS}")) else { continue };
            match self.parse_robots(&url, self.site.mount.place.get(&url, WANT)) {
                Ok(robots) => {
                    let named = robots.document().locs().filter_map(Node::address);
                    self.submissions.extend(named.map(|named| (named, url.origin.host.clone())));
                }
                Err(error) if error.is_missing() => {}
                Err(error) => self.loaded.coverage.note(Gap::Aside, url.as_str(), &error.cause),
            }
        }
    }

    fn parse_robots(
        &self,
        url: &Address,
        first_answer: Result<Answer, FetchError>,
    ) -> Result<Parsed, FetchError> {
        let answer = follow_redirects(&self.site.mount, url, first_answer?, WANT)?;
        Ok(Parsed::robots(Contents::unpack_start(answer.body, limits::ROBOTS_BYTES)))
    }

    fn fail_robots(
        &mut self,
        url: &Address,
        context: Context,
        error: FetchError,
    ) -> Result<(), Error> {
        // robots.txt alone may be what stalls, so the server gets a second chance to answer.
        if error.is_unanswered()
            && let Some((first, _)) = self.site.seeds.first()
        {
            self.downloads.fetch(vec![first.clone()])?;
            if let Status::Failed(second) = self.downloads.status(first)
                && second.status.is_none()
            {
                return Err(Error::cannot("reach", &self.site.mount.root, second.cause));
            }
        }
        if error.is_inconclusive() {
            let gap = match error.kind {
                // Crawlers take this for an absent file, which is what a storage bucket means by it.
                FetchErrorKind::Refused => Gap::Aside,
                _ if self.site.is_whole || !self.site.is_served() => Gap::Unread,
                _ => Gap::Rules,
            };
            self.loaded.coverage.note(gap, &context.path, &error.cause);
        } else if !error.is_missing() && error.kind != FetchErrorKind::Loop {
            self.add_unreadable(url, context, error);
        }
        Ok(())
    }
}
