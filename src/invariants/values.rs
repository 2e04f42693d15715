//! What must hold for the grammars of values, for robots.txt and for a page's head.

use crate::model::{Engine, Fetcher, Robots};
use crate::parse::{self, Crawler, ParsedPage};
use crate::source::FileId;
use crate::source::{is_unprintable, printable};
use crate::value::date::{self, Date};
use crate::value::decimal::Decimal;
use crate::value::language::Hreflang;
use crate::value::url::{Address, Mark, Origins, Scanned, Url, normalize};

/// Our grammars accept nothing that the lenient libraries reject, and agree with them on what both
/// accept.
pub fn values(text: &str) {
    assert_eq!(Date::parse(text), Date::by_grammar(text));
    url(text);
    assert_eq!(printable(text) == text, !text.contains(is_unprintable));
    match Date::parse(text) {
        Ok(_) => {
            assert!(text.is_ascii() && date::respell(text).is_none_or(|same| same.text == text))
        }
        Err(fault) => assert!(text.get(fault.span.range()).is_some()),
    }
    if let Some(respelled) = date::respell(text) {
        assert!(Date::parse(&respelled.text).is_ok());
    }
    if let Some(decimal) = Decimal::parse(text) {
        let float: f64 = text.parse().unwrap();
        assert!(!decimal.is_within(0, 1) || (0.0..=1.0).contains(&float));
        assert!(decimal.is_within(0, 1) || float <= 0.0 || float >= 1.0);
    }
    if let Some(meant) = Hreflang::meant(text) {
        assert!(Hreflang::parse(&meant).is_valid());
    }
}

fn url(text: &str) {
    let scan = |origins: &mut Origins| {
        Scanned::new(text, origins).map(|scanned| (scanned.key(), scanned.origin(origins).clone()))
    };
    let fresh = scan(&mut Origins::default());
    // Origins that were met before are matched by a shortcut, which must change nothing.
    let mut known = Origins::default();
    for earlier in ["https://www.example.com/", "https://www.example", "http://a", text] {
        let _ = Scanned::new(earlier, &mut known);
    }
    assert_eq!(scan(&mut known), fresh);
    match fresh {
        Ok((_, origin)) => {
            // The marks let most URLs skip these scans.
            let scanned = Scanned::new(text, &mut known).unwrap();
            let url = Url::new(text, &scanned, &known);
            assert_eq!(url.character_fault().is_some(), scanned.has(Mark::Forbidden));
            assert_eq!(url::Url::parse(text).unwrap().origin().ascii_serialization(), origin.text);
            assert_eq!(Some(url.path()), url.after_origin().split(['?', '#']).next());
            assert_eq!(
                url.extension(),
                url.file_name().rsplit_once('.').map(|(_, extension)| extension)
            );
            let path_and_query = url.after_origin().strip_prefix('/').unwrap_or(url.after_origin());
            assert_eq!(url.normal_path_and_query(), format!("/{}", normalize(path_and_query)));
        }
        Err(fault) => assert!(text.get(fault.span.range()).is_some()),
    }
    assert_eq!(normalize(&normalize(text)), normalize(text));
    if let Ok(address) = text.parse::<Address>() {
        assert!(address.below(&address.folder()).is_some());
    }
}

/// The line that is blamed for blocking a path is a `Disallow` that blocks it by itself.
pub fn robots(bytes: &[u8]) {
    let contents = parse::Contents::unpack(bytes.to_vec());
    let document = parse::robots::document(&contents);
    let text = document.text();
    assert!(document.nodes().all(|node| text.get(node.value_span().range()).is_some()));
    let read = |text: &str| {
        Robots::new(FileId::new("robots.txt"), &parse::robots::groups(text), &Engine::ALL)
    };
    let robots = read(text);
    for path in text.split_whitespace().filter(|word| word.starts_with('/')).take(20).map(normalize)
    {
        if let Some(blocking) = robots.blocks(&path, Fetcher::Pages) {
            assert!(
                read(&format!("User-agent: *\n{}", blocking.line.span.of(text)))
                    .blocks(&path, Fetcher::Pages)
                    .is_some()
            );
        }
    }
}

/// Appending to a page never removes its `noindex` or its canonical links, and no URL read from it
/// is empty.
pub fn head(bytes: &[u8]) {
    let crawler = Crawler { engines: &[], now: super::NOW };
    let parts = crate::parse::PageNeeds { links: true, content: Some(Default::default()) };
    let page = ParsedPage::read(bytes, None, "", &crawler, &parts);
    let longer = ParsedPage::read(&[bytes, b"<meta>"].concat(), None, "", &crawler, &parts);
    assert!(
        longer.is_noindex >= page.is_noindex && longer.canonicals.starts_with(&page.canonicals)
    );
    assert!(
        page.canonicals
            .iter()
            .chain(&page.refresh.and_then(|refresh| refresh.target))
            .all(|url| !url.is_empty())
    );
    crawler.parse_directives(&String::from_utf8_lossy(bytes));
}
