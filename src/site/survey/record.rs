//! From one answer to the small record that is kept of it.

use itertools::Itertools;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::model::{Body, Directives, FetchError, Hop, Html, PageRecord, RedirectKind, Response};
use crate::parse::{self, Crawler, Link, Page, Refresh};
use crate::site::Job;
use crate::site::fetch::{hop, interpret};
use crate::site::mount::Mount;
use crate::site::place::{Answer, Want};
use crate::value::url::Address;

pub struct Reader<'a> {
    crawler: Crawler<'a>,
    pub keeps_alternates: bool,
}

impl<'a> Reader<'a> {
    pub fn new(job: &Job<'a>) -> Self {
        Self {
            crawler: Crawler { engines: &job.settings.policy.engines, now: job.now },
            keeps_alternates: false,
        }
    }

    /// What the site answers at one public URL.
    pub fn record(&self, mount: &Mount, url: &Address, want: Want) -> PageRecord {
        let ask = || -> Result<PageRecord, FetchError> {
            let own = mount.locate(url)?;
            let answer = mount.place.get(&own, want)?;
            let (response, directives) = match interpret(mount, &own, &answer)? {
                Some(hop) => (Response::Redirect(hop.into()), None),
                None if want.is_page() => self.read_page(mount, url, &answer),
                None => (Response::Content(read_media(&answer.body)), None),
            };
            Ok(PageRecord { status: Some(answer.status), response, directives })
        };
        ask().unwrap_or_else(PageRecord::from)
    }

    fn read_page(
        &self,
        mount: &Mount,
        url: &Address,
        answer: &Answer,
    ) -> (Response, Option<Box<Directives>>) {
        let is_html = answer.media_type().is_none_or(|name| name.contains("html"));
        let page = if is_html { Page::read(&answer.body, &self.crawler) } else { Page::default() };
        let base =
            page.base.as_ref().and_then(|base| url.join(base)).unwrap_or_else(|| url.clone());
        let links = || answer.headers("link").flat_map(Link::all);

        let by_header =
            answer.headers("x-robots-tag").any(|value| self.crawler.is_kept_out_by(value));
        let noindex = by_header
            .then(|| ("its `X-Robots-Tag` header", answer.robots_rule.clone()))
            .or(page.is_noindex.then_some(("a meta tag", None)));
        let in_headers =
            links().filter(|link| link.is("canonical")).filter_map(|link| url.join(link.url));
        let canonicals =
            page.canonicals.iter().filter_map(|href| base.join(href)).chain(in_headers);
        let mut canonicals = canonicals
            .map(|own| if own.is_like(url) { url.to_string() } else { own.to_string() })
            .unique()
            .collect_vec();
        let has_canonical = !canonicals.is_empty();
        if canonicals == [url.as_str()] {
            canonicals = Vec::new();
        }
        let mut alternates = Vec::new();
        if self.keeps_alternates {
            let in_headers = links()
                .filter(|link| link.is("alternate"))
                .filter_map(|link| link.parameter("hreflang").zip(url.join(link.url)));
            let in_page =
                page.alternates.iter().filter_map(|(code, href)| Some((&**code, base.join(href)?)));
            alternates.extend(
                in_page.chain(in_headers).map(|(code, url)| (code.into(), url.as_str().into())),
            );
        }
        let has_news = noindex.is_some() || !canonicals.is_empty() || !alternates.is_empty();

        let in_header = answer
            .header("refresh")
            .and_then(Refresh::parse)
            .map(|refresh| (refresh, RedirectKind::RefreshHeader, url));
        let redirect = in_header
            .or(page.refresh.map(|refresh| (refresh, RedirectKind::RefreshTag, &base)))
            .and_then(|(refresh, kind, base)| {
                let hop = Hop {
                    is_permanent: Some(refresh.is_instant),
                    rule: None,
                    ..hop(mount, answer, kind, &base.join(&refresh.target?)?)
                };
                (!hop.location.is_like(url)).then(|| Response::Redirect(hop.into()))
            });
        let body = || match &answer.body[..] {
            body if body.trim_ascii().is_empty() && (is_html || answer.status == 204) => {
                Body::Empty
            }
            body if (!is_html || body.starts_with(b"<?xml") || body.starts_with(b"<urlset"))
                && parse::starts_like_sitemap(body) =>
            {
                Body::Sitemap
            }
            body if is_html => Body::Html(Html {
                hash: xxh3_64(body),
                likeness: likeness(body, url),
                has_canonical,
            }),
            body => read_media(body),
        };
        (
            redirect.unwrap_or_else(|| Response::Content(body())),
            has_news.then(|| Directives { noindex, canonicals, alternates }.into()),
        )
    }
}

/// A hash of the page, less each mention of its own path.
fn likeness(body: &[u8], url: &Address) -> u64 {
    let (path, mut hash, mut copied) = (url.path(), Xxh3::new(), 0);
    let is_whole = |end: usize| {
        body.get(end).is_none_or(|next| !next.is_ascii_alphanumeric() && !b"/.-_".contains(next))
    };
    for start in memchr::memmem::find_iter(body, path)
        .filter(|start| path.len() > 1 && is_whole(start + path.len()))
    {
        hash.update(&body[copied..start]);
        copied = start + path.len();
    }
    hash.update(&body[copied..]);
    hash.digest()
}

fn read_media(start: &[u8]) -> Body {
    let opens = |tag: &str| {
        start
            .trim_ascii_start()
            .get(..tag.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(tag.as_bytes()))
    };
    match imagesize::blob_size(start) {
        Ok(size) => Body::Picture { width: size.width as u32, height: size.height as u32 },
        Err(_) if opens("<!doctype html") || opens("<html") => Body::Html(Html::default()),
        Err(_) => Body::Other,
    }
}
