//! A site's own robots.txt, as a file to check and as the way to its sitemaps.

use super::children;
use super::gaps::note_file;
use super::queue::Queue;
use super::sitemap::{LoadedSite, Sitemap};
use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::RobotsTxt;
use crate::model::Node;
use crate::model::{
    Context, FactKind, FaultKind, FetchError, FetchErrorKind, FileFormat, remark_on_meant,
};
use crate::parse::Parsed;
use crate::site::discover::{FoundBy, FoundSite};
use crate::source::{FileId, Span};
use crate::value::url::Address;

/// The `Sitemap:` lines, until it is known which sitemaps the site has.
pub struct SitemapLines {
    file: FileId,
    /// The sitemaps that are outside the site's folder or server, each with the reason.
    out_of_reach: Vec<(Address, String)>,
    /// The first `Sitemap:` line, if all of them name sitemaps of another site.
    foreign: Option<Span>,
}

/// Takes the rules of a robots.txt that has arrived, and queues the sitemaps that it names.
pub fn accept(
    file: &Sitemap,
    site: &FoundSite,
    queue: &mut Queue,
    loaded: &mut LoadedSite,
) -> SitemapLines {
    let document = file.parsed.document();
    let context = &file.context;
    let mut robots =
        RobotsTxt::new(document, context.id.clone(), &context.policy.engines, &site.mount);
    robots.rules = robots.rules.filter(|_| site.has_robots_at_top());
    if document.has_fault(|kind| *kind == FaultKind::RobotsAsHtml) {
        let path = context.path();
        loaded.coverage.assume(format!("Found an HTML page at {path}, in place of a robots.txt"));
    }
    note_file(&mut loaded.coverage, document, context);

    let mut lines =
        SitemapLines { file: context.id.clone(), out_of_reach: Vec::new(), foreign: None };
    if site.needs_all_sitemaps || !site.is_served() {
        let children = children::of(file, None, site, &mut loaded.facts);
        queue.put_first(children.queued);
        lines.out_of_reach = children.out_of_reach;
        let address = context.given_address().filter(|address| address.origin.is_on_public_web());
        let is_foreign =
            |loc: Node| loc.origin().zip(address).is_some_and(|(own, site)| !own.is(&site.origin));
        lines.foreign = document
            .locs()
            .next()
            .filter(|_| document.locs().all(is_foreign))
            .map(Node::value_span);
    } else {
        // The user named one sitemap of a server, so those in robots.txt are not queued.
        for queued in &mut queue.waiting {
            let public = site.mount.publish(&queued.url);
            queued.is_named_at_root = public.is_some_and(|url| robots.sitemaps.contains(&url));
        }
    }
    loaded.robots = Some(robots);
    lines
}

/// Records why robots.txt could not be fetched. If that is the site's fault, gives a file with no
/// text to hold the finding.
pub fn fail(
    url: &Address,
    context: Context,
    error: FetchError,
    site: &FoundSite,
    loaded: &mut LoadedSite,
) -> Option<Sitemap> {
    let is_unknown = loaded.robots.insert(RobotsTxt::of_failure(&error)).is_unknown;
    if error.is_inconclusive() {
        let gap = match error.kind {
            FetchErrorKind::Refused => Gap::Skipped,
            _ if site.needs_all_sitemaps || !site.is_served() => Gap::Unread,
            _ => Gap::Rules,
        };
        loaded.coverage.note(gap, context.path(), &error.cause);
        return None;
    }
    if !is_unknown {
        return None;
    }
    loaded.coverage.note(Gap::Damaged, context.path(), &error.cause);
    loaded.facts.add(&context.id, FactKind::unreadable(error).at(Span::FILE));
    let file = Sitemap::new(site, Parsed::absent(FileFormat::Robots), context, url);
    Some(Sitemap { found_by: FoundBy::UsualName, ..file })
}

impl SitemapLines {
    /// Gives a note on each line that is out of reach. Where no line led to a sitemap, these notes
    /// and the facts name the one that was probably meant.
    pub fn close(self, first_sitemap: Option<&Context>, loaded: &mut LoadedSite) -> CoverageLog {
        let has_good_line = loaded.mentions.iter().any(|mention| mention.from.file == self.file);
        let likeliest = first_sitemap
            .filter(|_| !has_good_line)
            .map(|sitemap| sitemap.location.as_ref().map_or(&**sitemap.path(), Address::as_str));
        let facts = loaded.facts.of_mut(&self.file);
        if let Some(line) = self.foreign.filter(|_| likeliest.is_some() && facts.is_empty()) {
            facts.push(FactKind::NamedElsewhere { meant: None }.at(line));
        }
        for fact in facts {
            if let FactKind::Unreadable { meant, .. }
            | FactKind::SeemsAbsent { meant, .. }
            | FactKind::NamedElsewhere { meant } = &mut fact.kind
            {
                *meant = likeliest.map(Into::into);
            }
        }
        let mut coverage = CoverageLog::default();
        for (url, cause) in self.out_of_reach {
            coverage.note(Gap::Unread, url.as_str(), &(cause + &remark_on_meant(likeliest)));
        }
        coverage
    }
}
