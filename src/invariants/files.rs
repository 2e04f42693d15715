//! What must hold for hosts' files and for lists of URLs.

use crate::Settings;
use crate::config::Hosting;
use crate::diagnostic::Gap;
use crate::lint::Detail;
use crate::parse::list::{Layout, ListContext};
use crate::place::Memory;
use crate::site::{self, Job, PageOptions};

/// Whatever a host's files say, every listed page is looked at or named as not checked.
pub fn hosts(bytes: &[u8]) {
    let sitemap = ["/", "/a", "/a/", "/d/a.html", "/news/2020/x?id=7"]
        .map(|path| format!("https://www.example.com{path}\n"))
        .concat();
    let host_files = ["_redirects", "_headers", "_routes.json", "netlify.toml", "vercel.json"]
        .map(|name| (name, bytes));
    let others = [("sitemap.txt", sitemap.as_bytes()), ("index.html", b"Home"), ("a.html", b"A")];
    let input = Memory::folder(
        host_files.into_iter().chain(others).map(|(name, bytes)| (name.into(), bytes.into())),
    )
    .input();
    for &hosting in Hosting::ALL {
        let settings = Settings {
            hosting: Some(hosting),
            ..Settings::default().base_url("https://www.example.com/").unwrap()
        };
        let job = Job { pages: Some(PageOptions::default()), ..Job::new(&settings, super::NOW) };
        let report = site::check(
            std::slice::from_ref(&input),
            &job,
            Detail::default(),
            None,
            Default::default(),
        )
        .report;
        let unchecked = report.summary.not_checked.iter().filter(|item| item.gap == Gap::Page);
        assert_eq!(report.summary.pages + unchecked.count(), 5);
        assert!(
            report
                .diagnostics()
                .iter()
                .all(|found| found.path() == "sitemap.txt" || found.rule() == "invalid-host-file")
        );
    }
}

/// A list reads the same with a byte order mark, and gives no URL that it does not hold.
pub fn lists(bytes: &[u8]) {
    let read = |bytes: &[u8]| {
        let mut urls = Vec::new();
        let context = ListContext::default();
        Layout::of(bytes, &context)
            .ok()?
            .read(bytes, &context, &mut |row| urls.push(row.written.to_owned()))
            .ok()
            .map(|_| urls)
    };
    let text = String::from_utf8_lossy(bytes);
    let urls = read(bytes);
    if text.as_bytes() == bytes && !text.starts_with('\u{feff}') {
        assert_eq!(read(format!("\u{feff}{text}").as_bytes()), urls);
        assert!(text.contains(['"', '\\']) || urls.iter().flatten().all(|url| text.contains(url)));
    }
}
