//! Turns one response into the small record that is kept of it.

use crate::pages::Fingerprints;
use itertools::Itertools;
use memchr::memmem;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::error_page::{ErrorPage, without_url};
use crate::fetch::{Mount, Need, Response, hop, interpret};
use crate::model::limits::LINK_BYTES;
use crate::model::{Engine, FetchError};
use crate::pages::{Body, Directives, Hop, Html, PageLink, PageRecord, RedirectKind, ResponseKind};
use crate::parse::{self, Crawler, Link, PageNeeds, ParsedPage, Refresh};
use crate::source::clip;
use crate::value::url::starts_with_web_scheme;

use crate::value::url::Address;

/// What is taken from each page.
#[derive(Clone)]
pub struct Reader {
    /// The search engines whose directives count.
    pub engines: Vec<Engine>,
    /// Seconds since 1970.
    pub now: i64,
    pub parts: PageNeeds,
    pub needs_own_dates: bool,
    /// Whether each page's title and time are kept.
    pub is_for_table: bool,
}

pub struct ReadPage {
    pub record: PageRecord,
    /// The page, if its links may be followed.
    pub open: Option<OpenPage>,
    /// The site's error page, if the request was for `Need::PageOrError`.
    pub error_page: Option<ErrorPage>,
}

/// A page while its text is at hand.
pub struct OpenPage {
    pub page: ParsedPage,
    /// What its links are resolved against.
    pub base: Address,
    /// Whether its own `base` was past the limit, and so was skipped.
    pub has_overlong_base: bool,
}

impl OpenPage {
    /// Whether it is known where this link leads.
    pub fn can_resolve(&self, link: &str) -> bool {
        !self.has_overlong_base || starts_with_web_scheme(link)
    }

    fn resolve(&self, link: &str) -> Option<Address> {
        self.base.join(link).filter(|_| self.can_resolve(link))
    }
}

impl Reader {
    /// Requests one public URL and reads the response. `error_page` is the site's, once known.
    pub(super) fn read(
        &self,
        mount: &Mount,
        url: &Address,
        need: Need,
        error_page: Option<&ErrorPage>,
    ) -> ReadPage {
        let (place_url, response) = match mount
            .locate(url)
            .and_then(|place_url| Ok((mount.place.get(&place_url, need)?, place_url)))
        {
            Ok((response, place_url)) => (place_url, response),
            Err(error) => return ReadPage { record: error.into(), open: None, error_page: None },
        };
        if !mount.place.kind().is_server() {
            log::debug!("the folder answers {url} with {}", response.status);
        }
        let (record, open) =
            self.read_response(mount, url, &place_url, &response, need, error_page);
        let is_error_page = need == Need::PageOrError
            && (record.html().is_some() || record.error().is_some_and(FetchError::is_missing));
        let error_page = is_error_page.then(|| ErrorPage::of(&response, url)).flatten();
        ReadPage { record, open, error_page }
    }

    /// `place_url` is where the place has the public `url`.
    fn read_response(
        &self,
        mount: &Mount,
        url: &Address,
        place_url: &Address,
        response: &Response,
        need: Need,
        error_page: Option<&ErrorPage>,
    ) -> (PageRecord, Option<OpenPage>) {
        let milliseconds = response.milliseconds.filter(|_| self.is_for_table);
        let with = |kind, directives: Directives| PageRecord {
            status: Some(response.status),
            response: kind,
            directives: (!directives.is_empty()).then(|| directives.into()),
        };
        let record = |kind| with(kind, Directives { milliseconds, ..Directives::default() });
        match interpret(mount, place_url, response) {
            Err(error) => return (record(ResponseKind::Error(error.into())), None),
            Ok(Some(hop)) => return (record(ResponseKind::Redirect(hop.into())), None),
            Ok(None) if !need.is_page() => {
                return (record(ResponseKind::Content(read_media(&response.body))), None);
            }
            Ok(None) => {}
        }

        let crawler = Crawler { engines: &self.engines, now: self.now };
        let page = if is_html(response) {
            ParsedPage::read(
                &response.body,
                response.header("content-type"),
                &url.origin.text,
                &crawler,
                &self.parts,
            )
        } else {
            ParsedPage::default()
        };
        let has_overlong_base = page.base.as_ref().is_some_and(|base| base.len() > LINK_BYTES);
        let base =
            page.base.as_ref().filter(|_| !has_overlong_base).and_then(|base| url.join(base));
        let open = OpenPage { page, base: base.unwrap_or_else(|| url.clone()), has_overlong_base };
        let by_headers = response
            .headers("x-robots-tag")
            .map(|value| crawler.parse_directives(value))
            .collect_vec();
        let noindex = if by_headers.iter().any(|directive| directive.is_noindex) {
            Some(("its `X-Robots-Tag` header", response.robots_rule.clone()))
        } else {
            open.page.is_noindex.then_some(("a meta tag", None))
        };
        let (canonicals, has_canonical) = canonicals(url, response, &open);
        let own_date =
            if self.needs_own_dates { open.page.dates.latest(url, self.now) } else { None };
        let directives = Directives {
            noindex,
            canonicals,
            alternates: alternates(url, response, &open),
            own_date,
            title: self.is_for_table.then(|| title(&open.page)).flatten(),
            milliseconds,
            // A cut-off page gets no fingerprint, since a change may be in the unread part.
            content: if response.body.len() < Need::PAGE_BYTES {
                open.page.content
            } else {
                Fingerprints::default()
            },
        };
        let kind = match refresh(mount, url, response, &open) {
            Some(hop) => ResponseKind::Redirect(hop.into()),
            None => {
                let mut body = read_body(url, response, &open, has_canonical);
                if let Body::Html(html) = &mut body {
                    html.is_error_page = error_page
                        .is_some_and(|known| known.is_shown_by(response, &open.page.title, url));
                }
                ResponseKind::Content(body)
            }
        };

        let is_nofollow =
            open.page.is_nofollow || by_headers.iter().any(|directive| directive.is_nofollow);
        (with(kind, directives), if is_nofollow { None } else { Some(open) })
    }
}

/// As a browser's tab shows it.
fn title(page: &ParsedPage) -> Option<Box<str>> {
    const LONGEST: usize = 500;
    let title = page.title.split_ascii_whitespace().join(" ");
    (!title.is_empty()).then(|| clip(&title, LONGEST).into())
}

fn is_html(response: &Response) -> bool {
    response.media_type().is_none_or(|name| name.contains("html"))
}

fn header_links<'a>(response: &'a Response, relation: &'a str) -> impl Iterator<Item = Link<'a>> {
    response.headers("link").flat_map(Link::all).filter(move |link| link.is(relation))
}

/// The distinct canonical URLs, unless the page's own is the only one, and whether there is any.
fn canonicals(url: &Address, response: &Response, open: &OpenPage) -> (Vec<PageLink>, bool) {
    let in_page = open.page.canonicals.iter().filter_map(|href| Some((open.resolve(href)?, false)));
    let in_headers =
        header_links(response, "canonical").filter_map(|link| Some((url.join(link.url)?, true)));
    let all = in_page.chain(in_headers).collect_vec();
    if all.iter().all(|(canonical, _)| canonical.is_same_static_file(url)) {
        return (Vec::new(), !all.is_empty());
    }
    let link = |(canonical, is_in_header): &(Address, bool)| {
        PageLink::new(
            if canonical.is_same_static_file(url) { url } else { canonical },
            "",
            *is_in_header,
        )
    };
    (all.iter().map(link).unique_by(|link| link.key).collect(), true)
}

fn alternates(
    url: &Address,
    response: &Response,
    open: &OpenPage,
) -> Option<std::sync::Arc<[PageLink]>> {
    let mut links = Vec::new();
    for (language, href) in &open.page.alternates {
        links.extend(open.resolve(href).map(|target| PageLink::new(&target, language, false)));
    }
    for link in header_links(response, "alternate") {
        if let (Some(language), Some(target)) = (link.parameter("hreflang"), url.join(link.url)) {
            links.push(PageLink::new(&target, language, true));
        }
    }
    if links.is_empty() { None } else { Some(links.into()) }
}

/// Where a `Refresh` header or tag sends the visitor, unless it only reloads the page.
fn refresh(mount: &Mount, url: &Address, response: &Response, open: &OpenPage) -> Option<Hop> {
    let in_header = response.header("refresh").and_then(Refresh::parse);
    let (refresh, kind) = match &in_header {
        Some(refresh) => (refresh, RedirectKind::RefreshHeader),
        None => (open.page.refresh.as_ref()?, RedirectKind::RefreshTag),
    };
    let target = refresh.target.as_ref()?;
    let target = if in_header.is_some() { url.join(target) } else { open.resolve(target) }?;
    let hop = Hop {
        is_permanent: Some(refresh.is_instant),
        rule: None,
        ..hop(mount, response, kind, &target)
    };
    if hop.location.is_same_static_file(url) { None } else { Some(hop) }
}

fn read_body(url: &Address, response: &Response, open: &OpenPage, has_canonical: bool) -> Body {
    let body = &response.body[..];
    let is_html = is_html(response);
    let may_be_sitemap = !is_html || body.starts_with(b"<?xml") || body.starts_with(b"<urlset");
    if body.trim_ascii().is_empty() && (is_html || response.status == 204) {
        Body::Empty
    } else if may_be_sitemap && parse::starts_like_sitemap(body) {
        Body::Sitemap
    } else if is_html {
        let is_cut_off = body.len() >= Need::PAGE_BYTES;
        let without_path = without_url(body, url);
        Body::Html(Html {
            hash: xxh3_64(body),
            hash_without_path: xxh3_64(&without_path),
            main_hash: xxh3_64_with_seed(
                main_part(&without_path),
                xxh3_64(open.page.title.as_bytes()),
            ),
            role: open.page.role(url.path()),
            has_overlong_base: open.has_overlong_base,
            is_error_page: false,
            has_canonical,
            is_cut_off,
        })
    } else {
        read_media(body)
    }
}

/// The page's `main` if that has text, or else what follows its head, or else all of it.
fn main_part(html: &[u8]) -> &[u8] {
    let body = memmem::find(html, b"</head>").map_or(html, |end| &html[end..]);
    let main = memmem::find(body, b"<main").zip(memmem::rfind(body, b"</main>"));
    let has_text = |main: &&[u8]| {
        memchr::memchr_iter(b'>', main)
            .any(|end| !matches!(main[end + 1..].trim_ascii_start(), [] | [b'<', ..]))
    };
    main.and_then(|(start, end)| body.get(start..end)).filter(has_text).unwrap_or(body)
}

fn read_media(start: &[u8]) -> Body {
    match imagesize::blob_size(start) {
        Ok(size) => Body::Picture { width: size.width as u32, height: size.height as u32 },
        Err(_) if parse::starts_like_html(start) => Body::Html(Html::default()),
        Err(_) => Body::Other,
    }
}
