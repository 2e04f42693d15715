//! The site's own robots.txt, and those of the hosts that may vouch for its sitemaps.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Crawl, Visit};
use crate::Error;
use crate::model::{Context, Failure, File, Node, Robots};
use crate::parse::{self, Contents};
use crate::site::discover;
use crate::site::handle::Handle;
use crate::site::place::{Miss, Place};

impl Crawl<'_> {
    pub(super) fn read_robots(&mut self, handle: &Handle) -> Result<(), Error> {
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
    pub(super) fn read_submissions(&mut self) {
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
}
