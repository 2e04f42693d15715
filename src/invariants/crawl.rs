//! What must hold for a whole crawl, whatever URLs a site's files and headers hold.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::ThreadPool;

use crate::fetch::{Need, Place, PlaceKind, Response};
use crate::lint::Detail;
use crate::model::FetchError;
use crate::place::Memory;
use crate::site::{self, Input, Job, PageOptions};
use crate::value::url::Address;
use crate::{Format, Settings, Severity, release};

const ORIGIN: &str = "https://www.example.com";

/// Each `{}` takes one of the URLs under test.
const FILES: [(&str, &str); 9] = [
    (
        "robots.txt",
        "User-agent: *\nDisallow: {}\nSitemap: https://www.example.com/sitemap.xml\nSitemap: {}",
    ),
    (
        "sitemap.xml",
        "<?xml-stylesheet href='{}'?><urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9' \
         xmlns:x='http://www.w3.org/1999/xhtml' xmlns:i='http://www.google.com/schemas/sitemap-image/1.1'>\
         <url><loc>https://www.example.com/</loc><x:link rel='alternate' hreflang='de' href='{}'/></url>\
         <url><loc>https://www.example.com/a.html</loc><i:image><i:loc>{}</i:loc></i:image></url>\
         <url><loc>https://www.example.com/b/</loc></url><url><loc>https://www.example.com/moved</loc></url>\
         <url><loc>{}</loc></url><url><loc>https://www.example.com/{}</loc></url></urlset>",
    ),
    ("index.html", "<a href=a.html><a href=c.html><a href='{}'><area href='{}'><a href='/b/{}'>"),
    (
        "a.html",
        "<link rel=canonical href='{}'><link rel=alternate hreflang=de href='{}'><a href=d.html>",
    ),
    ("b/index.html", "<base href='{}'><a href='{}'><a href=../c.html><img src='{}'>"),
    ("c.html", "<meta http-equiv=refresh content='0;url={}'>"),
    (
        "d.html",
        r#"<script type=application/ld+json>{"@type":"Article","url":"{}","dateModified":"2024-05-06"}</script>D"#,
    ),
    ("_redirects", "/moved {} 301\n{} /a.html 301\n/b/* {} 200"),
    ("_headers", "/d.html\n  Link: <{}>; rel=canonical\n  Refresh: 0;url={}"),
];

/// What the server sends beside those files: a path, its status, and a header.
const HEADERS: [(&str, u16, &str, &str); 3] = [
    ("moved", 301, "location", "{}"),
    ("a.html", 200, "link", "<{}>; rel=alternate; hreflang=fr, <{}>; rel=canonical"),
    ("d.html", 200, "refresh", "0;url={}"),
];

static POOLS: LazyLock<[ThreadPool; 2]> = LazyLock::new(|| {
    [1, 16].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
});

#[derive(Clone)]
struct Server {
    responses: BTreeMap<String, Response>,
    connections: usize,
}

impl Place for Server {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Server { connections: self.connections }
    }

    fn get(&self, url: &Address, _: Need) -> Result<Response, FetchError> {
        let path = &url.path()[1..];
        let known = self.responses.get(path).or(self.responses.get(&format!("{path}index.html")));
        Ok(known.cloned().unwrap_or_else(|| Response::not_found("there is no such page".into())))
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}

/// Each line of the bytes is a URL. A crawl of a folder and of a server ends, and gives the same
/// report and the same list on 1 and 16 threads.
pub fn crawl(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut urls = text.split('\n').cycle();
    let mut fill = |template: &str| {
        let mut parts = template.split("{}");
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |filled, part| filled + urls.next().unwrap_or_default() + part)
    };
    let files = FILES.map(|(name, template)| (name.to_owned(), fill(template).into_bytes()));
    let success =
        |body: &Vec<u8>| Response { status: 200, body: body.clone(), ..Response::default() };
    let mut responses: BTreeMap<_, _> =
        files.iter().map(|(name, body)| (name.clone(), success(body))).collect();
    for (path, status, name, template) in HEADERS {
        let response = responses.entry(path.into()).or_default();
        response.status = status;
        response.headers.push((name.into(), fill(template)));
    }
    let folder = Memory::folder(files.map(|(name, body)| (name, body.into())));

    let [on_one, on_many] = POOLS.each_ref().map(|pool| {
        let server =
            Server { responses: responses.clone(), connections: pool.current_num_threads() };
        let inputs = [folder.input(), Input::new(server, ORIGIN.parse().unwrap(), Vec::new())];
        pool.install(|| inputs.map(report_and_list))
    });
    assert_eq!(on_one, on_many);
}

fn report_and_list(input: Input) -> String {
    let settings = Settings::default().min_severity(Severity::Hint);
    let pages = Some(PageOptions { crawls: true, ..PageOptions::default() });
    let job = Job { pages, ..Job::new(&settings, super::NOW) };
    let inputs = [input];
    let report = site::check(&inputs, &job, Detail::default(), None, Default::default()).report;
    assert!(!report.files.is_empty() || !report.is_complete());
    let mut out = Vec::new();
    report.write(Format::Json, &mut out).unwrap();
    release::list(&inputs, &job, |listed| serde_json::to_writer(&mut out, &listed).unwrap());
    String::from_utf8(out).unwrap()
}
