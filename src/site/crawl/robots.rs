//! The site's own robots.txt, and those of the hosts that may vouch for its sitemaps.

use std::sync::Arc;

use super::{Crawl, Visit};
use crate::Error;
use crate::diagnostic::Gap;
use crate::model::{Context, FaultKind, FetchError, FetchErrorKind, File, Node, Robots, limits};
use crate::parse::{self, Contents};
use crate::site::fetch::{download, follow};
use crate::site::layout::FoundBy;
use crate::site::names::ROBOTS;
use crate::site::place::Want;
use crate::value::url::Address;

impl Crawl<'_> {
    pub(super) fn read_robots(&mut self, url: &Address) -> Result<(), Error> {
        let context = Context {
            path: self.place.name(url).into(),
            path_in_site: format!("{}{ROBOTS}", self.site.prefix).into(),
            ..self.context.clone()
        };
        let (mount, most) = (&self.site.mount, limits::ROBOTS_BYTES);
        let first = self
            .site
            .robots_answer
            .clone()
            .unwrap_or_else(|| mount.place.get(url, Want::File(most)));
        let contents = match first.and_then(|answer| follow(mount, url, answer, most)) {
            Ok((_, answer)) => Contents::unpack(answer.body),
            Err(error) => return self.miss_robots(url, context, error),
        };
        let document = parse::robots::document(&contents);
        let is_source =
            !context.is_served && document.has_fault(|kind| *kind == FaultKind::Template);
        if self.site.has_robots_at_top() && !is_source {
            let groups = parse::robots::groups(document.text());
            self.context.robots =
                Some(Arc::new(Robots::new(context.path.clone(), &groups, &context.policy.engines)));
        }
        let file = &File::new(&document, &context);
        self.coverage.cover(file);
        if self.site.is_whole {
            self.add_leads(file, true, 0);
        } else {
            let named: Vec<_> = document.locs().filter_map(Node::address).collect();
            for lead in &mut self.leads {
                lead.is_named_at_root =
                    self.site.mount.publish(&lead.url).is_some_and(|own| named.contains(&own));
            }
        }
        self.add(
            &Visit {
                file,
                contents: &contents,
                place: self.place,
                url,
                found: FoundBy::UsualName,
                is_twin: false,
            },
            None,
        );
        Ok(())
    }

    fn miss_robots(
        &mut self,
        url: &Address,
        context: Context,
        error: FetchError,
    ) -> Result<(), Error> {
        // robots.txt alone may be what stalls, so the place gets a second chance to answer.
        if error.is_unanswered()
            && let Some((seed, _)) = self.site.seeds.first()
            && let Err(second) = self.place.get(seed, Want::Start(0))
            && second.status.is_none()
        {
            return Err(Error::cannot("reach", &self.site.mount.root, second.cause));
        }
        if error.is_inconclusive() {
            // Crawlers take a refusal for an absent file. In a folder, they will get what we could not.
            self.coverage.note(
                if self.site.is_served() { Gap::Aside } else { Gap::Unread },
                &context.path,
                &error.cause,
            );
        } else if !error.is_missing() && error.kind != FetchErrorKind::Loop {
            self.add_unreadable(url, context, error);
        }
        Ok(())
    }

    /// Another host lets a sitemap list its URLs by naming that sitemap in its own robots.txt.
    pub(super) fn read_submissions(&mut self) {
        for url in
            self.site.further_origins.iter().filter_map(|origin| origin.join(&format!("/{ROBOTS}")))
        {
            if let Ok((_, answer)) = download(&self.site.mount, &url, limits::ROBOTS_BYTES) {
                let contents = Contents::unpack(answer.body);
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
}
