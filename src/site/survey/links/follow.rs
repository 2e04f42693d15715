//! Asks for the URLs that pages name and no sitemap lists, within `--max-pages` and robots.txt.

use crate::fetch::{Mount, Want};
use crate::pages::MOST_HOPS;
use crate::site::job::Pages;
use crate::site::survey::graph::Node;
use crate::site::survey::listed::ListedPages;
use crate::site::survey::requests::Requests;
use crate::value::url::{Address, is_archive};

/// How many unlisted URLs a server is asked for by default, in one step and in a crawl.
const MOST_IN_A_STEP: usize = 200;
const MOST_IN_A_CRAWL: usize = 10_000;

/// A link to one of these is known to lead to no page.
const DOWNLOADS: &str = "7z apk atom avi avif bmp bz2 css csv deb dmg doc docx eot epub exe gif gz ico ics \
    iso jpeg jpg m4a mov mp3 mp4 msi odp ods odt ogg otf pdf png ppt pptx rar rpm rss svg tar tgz tif tiff \
    ttf txt wav webm webp whl woff woff2 xls xlsx xml xz zip";

pub struct Follower<'a, 'job> {
    requests: &'a mut Requests<'job>,
    mount: &'a Mount,
    /// How many more URLs may be asked for.
    allowance: usize,
    pub limit: usize,
    /// Whether some URL was left because of the limit.
    pub is_cut_short: bool,
}

impl<'a, 'job> Follower<'a, 'job> {
    pub fn new(requests: &'a mut Requests<'job>, mount: &'a Mount, pages: &Pages) -> Self {
        let usual = match (mount.place.kind().is_server(), pages.crawls) {
            (false, _) => usize::MAX,
            (true, false) => MOST_IN_A_STEP,
            (true, true) => MOST_IN_A_CRAWL,
        };
        let limit = pages.most_unlisted.unwrap_or(usual);
        Self { requests, mount, allowance: limit, limit, is_cut_short: false }
    }

    /// Asks for the URLs, and for where they redirect as far as `may_ask` allows.
    pub fn ask(&mut self, mut urls: Vec<Address>, may_ask: impl Fn(&Address) -> bool) {
        for _ in 0..=MOST_HOPS {
            urls.retain(|url| may_ask(url) && !self.requests.survey.is_blocked(url));
            let mut wave = self.requests.not_yet_asked(urls);
            self.is_cut_short |= wave.len() > self.allowance;
            wave.truncate(self.allowance);
            self.allowance -= wave.len();
            urls = self.requests.ask_once(self.mount, wave, Want::PAGE);
        }
    }

    /// Turns the reading of links off, so that no more than one step is taken.
    pub fn read_no_more_links(&mut self) {
        if let Some(graph) = &mut self.requests.graph {
            graph.reads_links = false;
        }
    }

    /// Asks for each linked URL, and then for those that the answers add. A single step only looks
    /// for omitted pages, and so spares the URLs that cannot be one.
    pub fn follow_links(&mut self, address: &Address, listed: &ListedPages, is_crawl: bool) {
        let is_wanted = |node: &&Node| {
            let is_spared = || {
                listed.has(&node.tail)
                    || listed.is_filtered_view(&node.tail)
                    || is_archive(&node.tail)
            };
            !is_download(&node.tail) && (is_crawl || !is_spared())
        };
        let mut next = 0;
        while let Some(graph) = &self.requests.graph
            && next < graph.nodes.len()
        {
            let records = &self.requests.survey.records;
            // Where a redirect was not followed to the end, its last target has a number too.
            let new = graph.nodes[next..]
                .iter()
                .filter(|node| node.is_linked && !records.contains_key(&node.key));
            let urls: Vec<_> = new.filter(is_wanted).map(|node| graph.url_of(node)).collect();
            next = graph.nodes.len();
            self.ask(urls.clone(), |url| url.below(address).is_some());
            self.follow_respelled(&urls, listed);
        }
    }

    /// A page that is linked as `/a` and calls itself `/a/` is that page.
    fn follow_respelled(&mut self, asked: &[Address], listed: &ListedPages) {
        let Requests { graph: Some(graph), survey, .. } = &mut *self.requests else { return };
        let mut respelled = Vec::new();
        for url in asked {
            let record = survey.records.get(&url.key());
            if let Some([canonical]) = record.map(|record| &record.directives().canonicals[..])
                && let Ok(canonical) = canonical.url.parse::<Address>()
                && graph.covers(&canonical)
                && listed.spelling(&canonical.normal_tail()) == listed.spelling(&url.normal_tail())
                && let Some(number) = graph.number_of(url.key())
            {
                graph.add_redirect(number, &canonical);
                respelled.push(canonical);
            }
        }
        self.ask(respelled, |_| true);
    }
}

fn is_download(tail: &str) -> bool {
    let path = tail.split_once('?').map_or(tail, |(path, _)| path);
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        DOWNLOADS.split_whitespace().any(|known| known.eq_ignore_ascii_case(extension))
    })
}
