//! A document with its context, and whether each URL's origin belongs to the site.

use crate::value::url::{Address, Problem};
use foldhash::HashMap;

use super::{
    BlockingLine, Context, Document, FaultKind, Fetcher, FileFormat, Namespace, Node, Syntax,
};
use crate::source::{FileSpan, Span, quote};
use crate::value::url::{HostClass, Origin, Url};

/// What a rule looks at.
pub struct File<'a> {
    pub document: &'a Document<'a>,
    pub context: &'a Context,
    /// The origin that the file's URLs should have.
    pub home: Option<&'a Origin>,
    /// Whether edits may be written to it. A cut-off file would look whole once it was tidied.
    pub is_fixable: bool,
    numbered_folders: std::sync::OnceLock<HashMap<String, usize>>,
}

/// How a URL's origin relates to the site. The first variant that fits applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OriginStatus {
    /// On the address that the user gave, or on an allowed host.
    Allowed,
    Local,
    Foreign,
    Own,
}

impl<'a> File<'a> {
    pub fn new(document: &'a Document<'a>, context: &'a Context) -> Self {
        let is_damaged = |kind: &FaultKind| {
            matches!(kind, FaultKind::NotUtf8 | FaultKind::Syntax(Syntax::CutOff))
        };
        let is_fixable = !context.is_served && !document.has_fault(is_damaged);
        let mut file = Self {
            document,
            context,
            home: None,
            is_fixable,
            numbered_folders: Default::default(),
        };
        file.home = match &context.address {
            Some(address) if context.is_address_given => Some(&address.origin),
            _ => file.commonest_origin(),
        };
        file
    }

    pub fn text(&self) -> &'a str {
        self.document.text()
    }

    pub fn origin_status(&self, origin: &Origin) -> OriginStatus {
        let is_given = self.context.is_address_given;
        let is_home = self.home.is_some_and(|home| {
            // If the user gave no address, a URL that differs only in its scheme is not foreign. A
            // milder rule reports it.
            home.is(origin) || (!is_given && home.authority() == origin.authority())
        });
        match origin.class {
            _ if (is_given && is_home) || self.is_allowed(origin) => OriginStatus::Allowed,
            HostClass::Local if !self.is_on_given_host(origin) => OriginStatus::Local,
            _ if !is_home => OriginStatus::Foreign,

            _ => OriginStatus::Own,
        }
    }

    /// The node's URL, unless it is local or foreign: nothing of the site's applies to those.
    pub fn own_url(&self, node: Node<'a>) -> Option<Url<'a>> {
        node.url().filter(|url| {
            !matches!(self.origin_status(url.origin), OriginStatus::Local | OriginStatus::Foreign)
        })
    }

    /// The URL on the site that the node was meant to be, even if it is relative, has a local or
    /// placeholder host, or differs from the site in its scheme or `www.`.
    pub fn meant_url(&self, node: Node<'a>) -> Option<Address> {
        if self.own_url(node).is_some() {
            return node.address();
        }
        let site = self.context.address.as_ref()?;
        let Some(origin) = node.origin() else {
            node.url_fault()
                .filter(|fault| fault.problem == Problem::Relative && node.text().contains('/'))?;
            let with_scheme =
                format!("{}://{}", site.origin.scheme(), node.text().trim_start_matches("//"))
                    .parse::<Address>();
            if let Some(url) = with_scheme
                .ok()
                .filter(|url| url.origin.is(&site.origin) || url.origin.is_alias_of(&site.origin))
            {
                return url.moved_to(&site.origin);
            }
            let url = site.join(node.text()).filter(|url| url.origin.is(&site.origin))?;
            return Some(if url.below(site).is_some() {
                url
            } else {
                site.descend(&url.normal_path_and_query()[1..])
            });
        };
        let is_meant = origin.is_alias_of(&site.origin)
            || matches!(origin.class, HostClass::Local | HostClass::Placeholder);
        node.address().filter(|_| is_meant)?.moved_to(&site.origin)
    }

    /// The node's origin and the file's home origin, if the file may not list the node's origin.
    pub fn foreign_origin(&self, node: Node<'a>) -> Option<(&'a Origin, &'a Origin)> {
        node.origin()
            .filter(|origin| {
                matches!(self.origin_status(origin), OriginStatus::Foreign | OriginStatus::Local)
            })
            .zip(self.home)
    }

    /// Whether the chunk lists a URL that is not on the file's home origin, or whose host seems to
    /// have a path glued on.
    pub fn has_odd_origin(&self, chunk: &super::Chunk) -> bool {
        chunk.origins().any(|origin| {
            !self.home.is_some_and(|home| home.is(origin)) || origin.host_before_glue().is_some()
        })
    }

    /// The line of robots.txt that keeps a crawler from this URL.
    pub fn blocked(
        &self,
        origin: &Origin,
        normal_path_and_query: &str,
        fetcher: Fetcher,
    ) -> Option<BlockingLine> {
        // A robots.txt applies only to its own origin.
        let site = self.context.address.as_ref().map(|address| &address.origin).or(self.home)?;
        if !site.is(origin) {
            return None;
        }
        self.context.robots.as_ref()?.blocks(normal_path_and_query, fetcher)
    }

    /// Whether this is a news sitemap. Some generators declare every namespace, so the news
    /// namespace counts only if it is the only extension.
    pub fn is_for_news(&self) -> bool {
        let extensions = self.document.root.as_ref().map(|root| &root.extensions[..]);
        let name = self.context.file_name().replace("sitemap", " ").replace("google", " ");
        name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == "news")
            || extensions == Some(&[Namespace::News])
    }

    /// How many listed pages in this folder have a number for a name, not counting HTTP statuses
    /// such as 404.
    pub fn numbered_pages_in(&self, folder: &str) -> usize {
        let tally = || {
            let mut folders = HashMap::default();
            for (folder, name) in self
                .document
                .locs()
                .filter_map(|loc| loc.url()?.path().trim_end_matches('/').rsplit_once('/'))
            {
                let number = name.split('.').next().and_then(|stem| stem.parse::<u64>().ok());
                *folders.entry(folder.to_owned()).or_default() +=
                    usize::from(number.is_some_and(|number| {
                        !matches!(number, 200 | 400 | 401 | 403 | 404 | 410 | 500 | 502 | 503)
                    }));
            }
            folders
        };
        self.numbered_folders.get_or_init(tally).get(folder).copied().unwrap_or_default()
    }

    /// The text at a span, as messages show it.
    pub fn quote(&self, span: Span) -> String {
        quote(span.of(self.text()))
    }

    /// Like `quote`, but gives the file's path when the span is `Span::FILE`.
    pub fn quote_or_name(&self, span: Span) -> String {
        if span == Span::FILE { quote(self.context.path()) } else { self.quote(span) }
    }

    /// A span of this file, for a finding's `related`.
    pub fn file_span(&self, span: Span) -> FileSpan {
        self.context.id.at(span)
    }

    fn is_on_given_host(&self, origin: &Origin) -> bool {
        self.context.is_address_given && self.home.is_some_and(|home| home.host == origin.host)
    }

    fn is_allowed(&self, origin: &Origin) -> bool {
        let context = self.context;
        // An index that is kept on another host lists its children there.
        let is_beside_index = self.document.format == FileFormat::Index
            && context.is_address_given
            && context.location.as_ref().is_some_and(|location| location.origin.is(origin));
        is_beside_index
            || context.policy.allowed_hosts.contains(&origin.host)
            || context.submitting_hosts.contains(&origin.host)
    }

    /// Guesses the home origin from the listed URLs. It prefers a real host, then the inferred
    /// address, then the origin with most URLs, and takes `https` if the host has both.
    fn commonest_origin(&self) -> Option<&'a Origin> {
        let may_be_home = |origin: &Origin| origin.is_on_public_web() && !self.is_allowed(origin);
        let first = self.document.locs().filter_map(Node::origin).find(|own| may_be_home(own))?;
        if self.document.origins().all(|origin| origin.is(first)) {
            return Some(first);
        }
        let mut tally: HashMap<&str, (&Origin, usize, usize)> = HashMap::default();
        for (order, (urls, origin)) in self.document.listed_origins().into_iter().enumerate() {
            if may_be_home(origin) {
                tally.entry(&origin.text).or_insert((origin, 0, order)).1 += urls;
            }
        }
        let inferred = self.context.address.as_ref().map(|address| &address.origin.host);
        let hosts: foldhash::HashSet<_> =
            tally.values().map(|(origin, ..)| &*origin.host).collect();
        let is_glued = |origin: &Origin| {
            (1..origin.host.len())
                .filter_map(|end| origin.host.get(..end))
                .any(|start| hosts.contains(start) && origin.is_glued_to(start))
        };
        let best = tally.values().max_by_key(|&&(origin, urls, order)| {
            let is_real = (!is_glued(origin), origin.class != HostClass::Placeholder);
            (is_real, inferred == Some(&origin.host), urls, std::cmp::Reverse(order))
        })?;
        let secure = tally.get(&*format!("https://{}", best.0.authority()));
        Some(secure.unwrap_or(best).0)
    }
}
