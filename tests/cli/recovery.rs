//! One fault gives one finding, and what follows it is still checked.

use sitemaplint::{Settings, lint_bytes};

use crate::support::{SITE, XMLNS, listing, urlset};

fn rules(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let report = lint_bytes("sitemap.xml", bytes.as_ref(), &Settings::default());
    report.diagnostics().iter().map(|found| found.rule().to_owned()).collect()
}

#[test]
fn a_broken_entry_costs_one_finding() {
    let cases = [
        ("<url><loc>https://www.example.com/a</loc>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a</url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a<lastmod>2024-05-06</lastmod></url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a</loc</url>", "malformed-xml"),
        ("<url\n<loc>https://www.example.com/a</loc></url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a</loc></URL>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a</loc></url></url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a</loc><url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a<b</loc></url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a\u{b}</loc></url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a&#1;</loc></url>", "malformed-xml"),
        ("<url a=b><loc>https://www.example.com/a</loc></url>", "malformed-xml"),
        ("<url a='1' a='2'><loc>https://www.example.com/a</loc></url>", "malformed-xml"),
        ("<!-- a -- b -->", "malformed-xml"),
        ("<br>", "malformed-xml"),
        ("<?p\"x\"?>", "malformed-xml"),
        ("<url><:loc>https://www.example.com/a</:loc></url>", "malformed-xml"),
        ("<url><loc>https://www.example.com/a?b&c&d</loc></url>", "unescaped-ampersand"),
        ("<url><loc>https://www.example.com/a&nbsp;</loc></url>", "unknown-entity"),
        ("<url><loc>https://www.example.com/a</loc><my:tag/><my:tag/></url>", "unbound-prefix"),
        ("<url xmlns=''><loc>https://www.example.com/a</loc></url>", "wrong-namespace"),
        ("<URL><loc>https://www.example.com/a</loc></URL>", "unknown-element"),
        ("<url><location>https://www.example.com/a</location></url>", "unknown-element"),
        ("<sitemap><loc>https://www.example.com/a.xml</loc></sitemap>", "unknown-element"),
        ("<url><loc>https://www.example.com/blog/[slug]</loc></url>", "template-leftover"),
        ("<url><loc>http://localhost/a</loc></url>", "local-host"),
        ("<url><loc>https://www.example.comundefined</loc></url>", "local-host"),
        ("<url><loc>https://www.example.com/vendor.js</loc></url>", "not-a-page"),
        ("<url><loc>https://www.example.com/a?sessionid=abc123</loc></url>", "session-id"),
    ];
    for (entry, rule) in cases {
        assert_eq!(
            rules(urlset(&format!(
                "<url><loc>https://www.example.com/</loc></url>{entry}\n<url><loc>/last</loc></url>"
            ))),
            [rule, "relative-url"],
            "{entry}"
        );
    }
}

#[test]
fn a_fault_around_the_root_costs_one_finding() {
    let good = listing(["https://www.example.com/"]);
    let cases = [
        (format!("<br /><b>Warning</b>: in x.php<?xml version='1.0'?>{good}"), "malformed-xml"),
        (format!("<html><body>{good}</body></html>"), "malformed-xml"),
        (format!("<?xml encoding='UTF-8'?>{good}"), "malformed-xml"),
        (format!("{good}{good}"), "malformed-xml"),
        (format!("{good}<script></script>"), "malformed-xml"),
        (good.replace("</urlset>", "</sitemapindex>"), "malformed-xml"),
        (format!("<?xmlversion='1.0'?>{good}"), "malformed-xml"),
        (format!("<?xml version='1.0' standalone='true'?>{good}"), "malformed-xml"),
        (format!("<!DOCTYPE>{good}"), "malformed-xml"),
        (format!("<!doctype urlset>{good}"), "malformed-xml"),
        (format!("<!DOCTYPE urlset [<!ENTITY>]>{good}"), "malformed-xml"),
        (good.replace("<urlset", "<urlset xmlns:p=''"), "malformed-xml"),
        (good.replace("urlset", "urlSet"), "unknown-element"),
        (good.replace("xmlns", "xmnls"), "wrong-namespace"),
        (good.replace("</urlset>", ""), "truncated-file"),
        ("{\"urls\": []}".into(), "wrong-root"),
        ("PK\u{3}\u{4}".into(), "invalid-gzip"),
    ];
    for (text, rule) in cases {
        assert_eq!(rules(&text), [rule], "{text}");
    }
    assert_eq!(rules(format!("<?xml\nversion='1.0'?>{good}<!-- </urlset> -->")), [""; 0]);
}

#[test]
fn a_file_cut_at_any_byte_has_one_finding() {
    let whole = urlset(
        "<url><loc>https://www.example.com/a?b&amp;c</loc><!-- d --><lastmod>2024-05-06</lastmod></url>",
    );
    for size in 1..whole.trim_end().len() {
        assert_eq!(rules(&whole[..size]), ["truncated-file"], "{}", &whole[..size]);
    }
}

#[test]
fn another_encoding_is_one_finding_and_the_rest_is_checked() {
    let text = listing(["https://www.example.com/", "/last"]);
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rules(&utf16), ["invalid-encoding", "relative-url"]);
    assert_eq!(rules(&utf16[2..]), ["invalid-encoding"]);
}

#[test]
fn entities_are_never_expanded() {
    let text = format!("<!DOCTYPE urlset [<!ENTITY e '{SITE}/]>'>]>{}", listing(["&e;"]));
    assert_eq!(rules(text), ["unexpected-doctype", "unknown-entity"]);
}

#[test]
fn each_limit_refuses_the_file() {
    let many = |count: usize, piece: &str| {
        (0..count).map(|n| piece.replace('#', &n.to_string())).collect::<String>()
    };
    for body in [
        format!("<url{}/>", many(257, " a#=''")),
        many(129, "<a xmlns:p#='u'>"),
        format!("<url>{}", many(200_001, "<a/>")),
    ] {
        assert_eq!(rules(format!("<urlset {XMLNS}>{body}</urlset>")), ["limit-exceeded"]);
    }
    assert_eq!(rules(format!("<urlset a='{}'/>", "a".repeat(33_000))), ["limit-exceeded"]);
}

#[test]
fn a_link_may_have_the_attributes_of_html() {
    let link = "<link xmlns='http://www.w3.org/1999/xhtml' rel='alternate' hreflang='en' \
                href='https://www.example.com/' title='English'/>";
    assert_eq!(
        rules(urlset(&format!("<url><loc>https://www.example.com/</loc>{link}</url>"))),
        [""; 0]
    );
}

#[test]
fn real_pages_that_look_like_faults_are_left_alone() {
    let paths = [
        "tags/vue.js",
        "issues/404",
        "null/",
        "wiki/File:A.png",
        "go?to=https://b.com//%2520",
        "web/2020/https://b.com/",
        "talk?sid=12",
    ];
    assert_eq!(
        rules(listing(paths.map(|path| format!("https://www.example.com/{path}")))),
        [""; 0]
    );
}
