//! The fast reader and skipped checks change nothing but speed.

use std::sync::Arc;

use crate::diagnostic::Safety;
use crate::lint;
use crate::model::{Context, Document, Engine, File, Policy, Robots, TrailingSlash};
use crate::parse::{self, Contents, ParseOptions};
use crate::rules::{self, Findings};
use crate::source::FileId;

/// The tree, the findings and the fixes are those of roxmltree alone, with no check skipped.
pub fn fast_path(bytes: &[u8]) {
    let contents = Contents::unpack(bytes.to_vec());
    let choices = contents.hash() as usize;
    let chunk_bytes = if choices & 1 == 0 { 1 } else { usize::MAX };
    fast_path_in_chunks(&contents, chunk_bytes, choices >> 1);
    // The check at full size is far slower, so it runs for one input in 64.
    if choices >> 32 & 63 == 0 {
        fast_path_at_full_size(bytes);
    }
}

/// Like `fast_path`, with the file's entries repeated until they fill chunks of the size that a
/// real run uses.
fn fast_path_at_full_size(bytes: &[u8]) {
    let Some(first) = memchr::memmem::find(bytes, b"<url>") else { return };
    let end = memchr::memmem::rfind(bytes, b"</url>").map_or(0, |last| last + "</url>".len());
    let Some(entries) = bytes.get(first..end).filter(|entries| !entries.is_empty()) else { return };
    let repeats = 2 * ParseOptions::FASTEST.chunk_bytes / entries.len() + 1;
    let contents =
        Contents::unpack([&bytes[..first], &entries.repeat(repeats), &bytes[end..]].concat());
    fast_path_in_chunks(&contents, ParseOptions::FASTEST.chunk_bytes, contents.hash() as usize);
}

fn fast_path_in_chunks(contents: &Contents, chunk_bytes: usize, choices: usize) {
    let [fast, plain] = [true, false].map(|has_fast_reader| {
        parse::sitemap_by(ParseOptions { chunk_bytes, has_fast_reader }, contents)
    });
    assert_eq!(super::describe(&fast), super::describe(&plain));
    let context = context(choices);
    let [fast, plain] = [&fast, &plain].map(|document| {
        skipped_checks_miss_nothing(document, &context);
        outcome(document, &context)
    });
    assert_eq!(fast, plain);
}

/// Each bit turns on one setting.
fn context(choices: usize) -> Context {
    let is_on = |bit: usize| choices >> bit & 1 == 1;
    let address = is_on(0).then(|| "https://www.example.com/".parse().unwrap());
    let forbidden = is_on(1).then(|| globset::Glob::new("**a**").unwrap());
    let policy = Policy {
        has_previous_release: false,
        list_column: None,
        now: super::NOW,
        engines: if is_on(2) { Engine::ALL.to_vec() } else { Vec::new() },
        allowed_hosts: is_on(3).then(|| "cdn.example.com".into()).into_iter().collect(),
        trailing_slash: is_on(4).then_some(if is_on(5) {
            TrailingSlash::Always
        } else {
            TrailingSlash::Never
        }),
        forbidden: globset::GlobSet::new(forbidden).unwrap(),
        forbidden_patterns: vec!["**a**".into()],
    };
    let robots = || {
        Robots::new(
            FileId::new("robots.txt"),
            &parse::robots::groups("User-agent: *\nDisallow: /*a"),
            &[],
        )
    };
    Context {
        policy: Arc::new(policy),
        is_address_given: address.is_some() && is_on(6),
        address,
        location: is_on(7).then(|| "https://www.example.com/a/sitemap.xml".parse().unwrap()),
        is_named_at_root: is_on(8),
        robots: is_on(9).then(|| robots().into()),
        ..Context::default()
    }
}

fn skipped_checks_miss_nothing(document: &Document, context: &Context) {
    let file = File::new(document, context);
    let mut list = Vec::new();
    for chunk in &document.chunks {
        for (_, rule) in rules::all().filter(|(_, rule)| !(rule.may_apply)(chunk, &file)) {
            for node in document.tops_of(chunk).flat_map(|top| top.descendants()) {
                for check in rule.checks.iter().filter_map(|check| check.of_node(node.kind())) {
                    check(node, &file, &mut Findings { rule, list: &mut list });
                    assert!(list.is_empty(), "{} sleeps through {}", rule.name, node.written());
                }
            }
        }
    }
}

/// What is found, and what the file becomes when all of it is fixed.
fn outcome(document: &Document, context: &Context) -> String {
    let file = File::new(document, context);
    let settings = super::strictest();
    let findings: Vec<_> = lint::check(&file, &settings, |_| true)
        .map(|found| found.finding)
        .map(|found| (found.rule.name, found.span, found.message, found.help, found.fix))
        .collect();
    let fixed = lint::fix(&file, None, &settings, Safety::Unsafe)
        .map(|fixed| fixed.map(|fixed| fixed.contents.bytes));
    format!("{findings:?} {fixed:?}")
}

#[test]
fn the_fixtures_read_alike_in_chunks_of_the_size_that_ships() {
    fast_path_at_full_size(include_bytes!("../../fixtures/good/core.xml"));
    fast_path_at_full_size(include_bytes!("../../fixtures/bad/extensions.xml"));
    fast_path_at_full_size(include_bytes!("../../fixtures/bad/syntax.xml"));
}

#[test]
fn broken_xml_after_a_plain_entry_is_recovered_alike() {
    fast_path(include_bytes!("../../fixtures/fuzzed/broken-after-ordinary.xml"));
}

#[test]
fn unusual_entries_among_plain_ones_read_alike() {
    let declaration = r#"xmlns:x="http://www.w3.org/1999/xhtml""#;
    let image = crate::model::Namespace::Image.uri();
    let unusual = [
        "<url><loc>https://a.com/?a&b</loc></url>".to_owned(),
        "<url><x:link rel='alternate' media='print' href='https://m.a.com/'/></url>".into(),
        format!("<url><x:link {declaration} hreflang='de'/></url>"),
        format!("<url><x:link {declaration} {declaration} hreflang='de'/></url>"),
        r#"<url><x:link rel="alternate" media="print" href="/m" /><loc>/</loc></url>"#.into(),
        r#"<url><x:link rel="alternate" media="print" href="/m" hreflang="de"/></url>"#.into(),
        "<url><other/><!-- </url> --></url>".into(),
        "<group><url><loc>https://a.com/b</loc></url></group>".into(),
        "<url><y:other/></url>".into(),
        "<url><image:image><image:loc>/a</image:loc><image:other/></image:image></url>".into(),
        "text</urlset>".into(),
        "<url><loc>".into(),
        "<url><loc>https://a.com/&nbsp;\u{1}</lco></url>".into(),
        "<url><loc>https://a.com/c<lastmod>2024</lastmod></b></url>".into(),
        "<url><loc>https://a.com/d<loc></url>".into(),
        "<url><loc>https://a.com/e</loc>".into(),
        "<url><loc>https://a.com/f</loc><url>".into(),
        "<url><loc>https://a.com/g</loc></loc></url>".into(),
        "<url><loc>https://a.com/h<loc><a/></loc></loc></url>".into(),
        "<url><url></url></url>".into(),
        "</loc>".into(),
        "<url><x:link href='<a</url><url>' a='b' a='c'/></url></url>".into(),
        r#"<url><x:link type="a" href="https://a.com/"> </x:link></url>"#.into(),
        format!(
            r#"<url><link {} hreflang="de"/><link hreflang="de"/></url>"#,
            declaration.replace(":x", "")
        ),
        format!(
            r#"<url><image:image xmlns:image="{image}"><image:loc>/a</image:loc></image:image></url>"#
        ),
        format!(r#"<url><image xmlns="{image}"><loc>/a</loc></image><loc>/b</loc></url>"#),
    ];
    let root =
        format!("<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9' {declaration}>");
    let plain = "<url><loc>https://a.com/</loc></url>";
    for (one, other, between, end) in
        itertools::iproduct!(&unusual, &unusual, ["", plain], ["", "</urlset>", "</urlset><!---->"])
    {
        let text = format!("{root}{one}{between}{other}{plain}{end}");
        fast_path_in_chunks(&Contents::unpack(text.into()), usize::MAX, 0);
    }
}
