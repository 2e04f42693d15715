//! Seeded property tests, on generated sitemaps and on the fixtures with random damage.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::lint_bytes;
use crate::model::{Namespace, Robots};
use crate::source::FileId;
use crate::value::url::normalize;

const DAMAGE: [&str; 24] = [
    "<",
    ">",
    "&",
    "\"",
    "“",
    " ",
    "\r\n",
    "</url>",
    "<url>",
    "<loc>",
    "</loc>",
    "<!--",
    "-->",
    "<![CDATA[",
    "]]>",
    "<?",
    "&nbsp;",
    "\u{1b}",
    "é",
    "x:",
    "/",
    "%",
    "</urlset>",
    "<!-- </url> -->",
];

fn fixtures(name: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name);
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter_map(|entry| std::fs::read(entry.path()).ok()).collect()
}

fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let originals = [fixtures("good"), fixtures("bad")].concat();
    (select(originals), vec((any::<Index>(), 0..12_usize, select(&DAMAGE[..])), 0..4)).prop_map(
        |(mut bytes, changes)| {
            for (place, removed, inserted) in changes {
                let start = place.index(bytes.len() + 1);
                bytes.splice(
                    start..bytes.len().min(start + removed.saturating_sub(6)),
                    inserted.bytes(),
                );
            }
            bytes
        },
    )
}

/// A `urlset` whose entries take their URL's ending and their other children from these.
fn sitemap(
    endings: &'static str,
    children: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let filler = select(&["", "\n  ", "\r\n", "<!-- </url><url> -->", "<?keep </url>?>"][..]);
    let entry = (
        endings,
        any::<bool>(),
        proptest::sample::subsequence(children, 0..=children.len()),
        filler,
    );
    vec(entry, 1..12).prop_map(|entries| {
        let entries =
            entries.iter().enumerate().map(|(number, (ending, in_cdata, children, filler))| {
                let url = format!("https://www.example.com/{number}-{ending}");
                let loc = if *in_cdata {
                    format!("<![CDATA[{url}]]>")
                } else {
                    url.replace('&', "&amp;")
                };
                format!("<url>{filler}<loc>{loc}</loc>{}</url>{filler}", children.join(filler))
            });
        format!(
            "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{}</urlset>",
            entries.collect::<String>()
        )
    })
}

fn valid() -> impl Strategy<Value = String> {
    let children = &[
        "<lastmod>2024-02-29T07:08:09+14:00</lastmod>",
        "<changefreq>never</changefreq>",
        "<priority>.5</priority>",
    ];
    sitemap("([a-z~!$()*+,=:@'_]|%C3%A9){0,12}(\\?a=1&b=[0-9])?", children)
}

fn mendable() -> impl Strategy<Value = String> {
    let children = &[
        "<priority>0,5</priority>",
        "<changefreg> Daily </changefreg>",
        "<lastmod>2024/5/6</lastmod>",
    ];
    sitemap("[a-z é^|]{0,8}[a-z]", children)
}

/// Entries that share a few URLs, each with a picture, a video or a link.
fn repeated() -> impl Strategy<Value = String> {
    let block = select(
        &[
            "<i:image><i:loc>@/#.png</i:loc></i:image>",
            "<v:video><v:content_loc>@/#.mp4</v:content_loc></v:video>",
            "<v:video><v:content_loc/></v:video>",
            "<x:link rel='alternate' hreflang='de' href='@/de/#'/>",
            "<lastmod>2024-05-06</lastmod><loc>@/#</loc>",
        ][..],
    );
    vec(("[ab]|%s|&lt;id>", vec((block, 0..4), 0..3)), 1..40).prop_map(|entries| {
        let entry = |(path, blocks): &(String, Vec<(&str, i32)>)| {
            format!(
                "<url><loc>https://www.example.com/{path}</loc>{}</url>\n",
                blocks
                    .iter()
                    .map(|(block, number)| block.replace('#', &number.to_string()))
                    .collect::<String>()
            )
        };
        let [i, v, x, own] =
            [Namespace::Image, Namespace::Video, Namespace::Xhtml, Namespace::Sitemap]
                .map(Namespace::uri);
        let entries = entries.iter().map(entry).collect::<String>();
        format!(
            "<urlset xmlns='{own}' xmlns:i='{i}' xmlns:v='{v}' xmlns:x='{x}'>{entries}</urlset>"
        )
    })
}

/// Entries with every kind of text that the fast reader takes, and some that it must not.
fn nearly_plain() -> impl Strategy<Value = String> {
    let text = "([a-z0-9/.é \
                \t\n\u{ff01}]{1,20}|&(amp|lt|gt|quot|apos|#39|#xE9|#1|#13|#\\+65|nbsp);|\r\n|<!\\\
                [CDATA\\[[a<&\\]\r]{0,3}\\]\\]>|<!--[a-]{0,3}-->|[\\]>'\"\r\u{1}\u{ffff}]){0,2}";
    let child = select(
        &[
            "<loc>https://www.example.com/{}</loc>",
            "<lastmod>2024-05-06{}</lastmod>",
            "<changefreq>{}</changefreq>",
            "<priority />",
            "<x:link rel='alternate' hreflang=\"de\"\nhref='https://www.example.com/{}'/>",
            "<x:link href='{}' hreflang='de'></x:link>",
            "<i:image><i:loc>{}</i:loc><i:title>{}</i:title></i:image>",
            "\r\n\t",
            "<!-- a -->",
            "{}",
        ][..],
    );
    vec(vec((child, text), 0..3), 1..4).prop_map(|entries| {
        let entry = |children: &Vec<(&str, String)>| {
            format!(
                "<url>{}</url>\n",
                children.iter().map(|(child, text)| child.replace("{}", text)).collect::<String>()
            )
        };
        let [i, x, own] =
            [Namespace::Image, Namespace::Xhtml, Namespace::Sitemap].map(Namespace::uri);
        format!(
            "<urlset xmlns='{own}' xmlns:i='{i}' xmlns:x='{x}'>{}</urlset>",
            entries.iter().map(entry).collect::<String>()
        )
    })
}

/// URLs and near misses, as pages and headers hold them.
fn odd_url() -> impl Strategy<Value = String> {
    let start = "(|/|//|\\./|\\.\\./|\\?|#|https?://|https://www\\.example\\.com/?|http://example\\.com:8080/|\
                 slack://|whatsapp://send|mailto:|file://|blob:https://a/|data:,|ftp://|ws://|https://\\[::1\\]|https://me:pw@|\\\\\\\\)";
    let rest = "(a\\.html|b/|c\\.html|moved|index\\.html|\\.\\.|/|%|%2F|%00|é|ü\\.de|:|@|\\*|\\?q=|&|#| |\\t|'|<|\\\\|\u{202e}){0,4}";
    (start, rest).prop_map(|(start, rest)| start + &rest)
}

/// A fixed seed, unless `PROPTEST_RNG_SEED` sets another.
pub(super) fn seed() -> RngSeed {
    match ProptestConfig::default().rng_seed {
        RngSeed::Random => RngSeed::Fixed(1),
        chosen => chosen,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: seed(), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_generated_valid_sitemap_is_clean(text in valid()) {
        let report = lint_bytes("sitemap.xml", text.as_bytes(), &Settings::default());
        prop_assert_eq!(report.diagnostics(), []);
        slicing(text.as_bytes());
    }

    #[test]
    fn a_crawl_survives_odd_urls_and_is_the_same_on_any_threads(urls in vec(odd_url(), 1..8)) {
        crawl(urls.join("\n").as_bytes());
    }

    #[test]
    fn any_bytes_give_a_report(bytes in vec(any::<u8>(), 0..200)) {
        rendering(&bytes);
        robots(&bytes);
        head(&bytes);
    }

    #[test]
    fn a_damaged_sitemap_keeps_every_invariant(bytes in damaged()) {
        slicing(&bytes);
        fixing(&bytes);
        fast_path(&bytes);
        rendering(&bytes);
    }

    #[test]
    fn no_rule_hides_another_unless_it_is_reported(
        text in "((https?|ftp)://(www\\.example\\.com|localhost|example\\.com)/([a é|]|\\[id\\]|#|404){0,3}\n){1,4}",
    ) {
        independence(text.as_bytes());
    }

    #[test]
    fn the_fast_reader_builds_the_same_tree(text in nearly_plain()) {
        fast_path(text.as_bytes());
    }

    #[test]
    fn tags_in_any_order_are_repaired_alike_in_parts_and_whole(
        body in "((<url><loc>/a</loc></url>){1,2}|</?url>|</?url>|</?loc>|</?image:image>|</lco>|/b){0,14}",
        end in "(</urlset>(</url>)?)?",
    ) {
        let root = "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>";
        fast_path(format!("{root}{body}{end}").as_bytes());
    }

    #[test]
    fn merging_entries_loses_nothing(text in repeated()) {
        fixing(text.as_bytes());
    }

    #[test]
    fn any_host_file_or_list_is_read(
        text in "((/|/a|/\\*|/:x|https://a.com/| 30[12]!?| 200|,|;|url|\"|\\{|\n){0,12})",
    ) {
        hosts(text.as_bytes());
        lists(text.as_bytes());
    }

    #[test]
    fn safe_fixes_mend_all_and_leave_the_other_bytes(text in mendable()) {
        fixing(text.as_bytes());
        let contents = Contents::unpack(text.clone().into());
        let context = context();
        let settings = Settings::default();
        let fixed = lint::fix(&File::new(&parse::sitemap(&contents), &context), None, &settings, Safety::Safe).unwrap();
        let after = fixed.map_or(text.clone(), |fixed| String::from_utf8(fixed.contents.bytes).unwrap());
        let report = lint_bytes("sitemap.xml", after.as_bytes(), &settings);
        prop_assert_eq!(report.diagnostics(), []);
        prop_assert_eq!(between_values(&after), between_values(&text));
    }

    #[test]
    fn values_keep_their_invariants(text in "(https?://(www.example.com|a|ü.de)(:[0-9]{0,3})?)?[-a-cZT0-9/:.%?#@+ é]{0,20}|[0-9]{4}-[01]?[0-9]-[0-3][0-9][T ][0-9:]{5,8}(Z|\\+0100)?") {
        values(&text);
    }

    #[test]
    fn urls_keep_their_invariants(text in "https://www\\.example\\.com[/?#][ -~é\u{7f}\u{202e}]{0,6}") {
        values(&text);
    }

    #[test]
    fn no_skipped_check_misses_a_url(
        text in "((https?|ftp)://(me@)?(a\\.com|localhost|ü\\.de)/[a-z/.]{0,4}([ -~é]|\\?utm_id=1|%2520)?\n){5}",
    ) {
        text.lines().for_each(|line| fast_path(line.as_bytes()));
    }

    #[test]
    fn robots_match_as_another_library_does(
        lines in vec("(User-agent: (\\*|Googlebot|other)\n)?(Allow|Disallow): /[ab/.]{0,3}(\\*[ab/]{1,2})?\\$?", 0..8),
        path in "/[ab/]{0,3}[ab.]{0,2}a?(\\?a=b)?",
    ) {
        let text = format!("User-agent: *\n{}\n", lines.join("\n"));
        let ours = Robots::new(FileId::new("robots.txt"), &parse::robots::groups(&text), &[]);
        let oracle = texting_robots::Robot::new("Googlebot", text.as_bytes()).unwrap();
        prop_assert_eq!(ours.blocks(&normalize(&path), crate::model::Fetcher::Pages).is_none(), oracle.allowed(&path));
    }
}

/// All of the text but the children of its entries.
fn between_values(text: &str) -> String {
    let document = roxmltree::Document::parse(text).unwrap();
    let children = document
        .root_element()
        .children()
        .flat_map(|entry| entry.children())
        .filter(|child| child.is_element());
    let blanks: Vec<_> =
        children.map(|child| crate::diagnostic::Edit::replace(child.range().into(), "_")).collect();
    crate::diagnostic::Edit::apply(&blanks, text, Span::at(0, text.len()))
}
