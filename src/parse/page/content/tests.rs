use super::super::{ContentSettings, PageNeeds, ParsedPage};
use super::Selectors;
use crate::pages::Fingerprint;
use crate::parse::Crawler;

const TEXT: &str = "<p>How we pick, dry and roll the leaves, and why the first flush tastes as it does. \
    The second is darker, and keeps for longer in a tin that is shut tight and stands in the shade.</p>";

fn fingerprint(html: impl AsRef<[u8]>) -> Option<Fingerprint> {
    let ignored = Selectors::new(vec!["#talk".into(), ".weather".into(), "my-ad".into()]);
    let content = ContentSettings { ignored, needs_first_method: false };
    let parts = PageNeeds { links: false, content: Some(content) };
    let crawler = Crawler { engines: &[], now: 0 };
    ParsedPage::read(html.as_ref(), None, "https://www.example.com", &crawler, &parts)
        .content
        .current
}

/// `{}` stands for the digit that differs between two builds, and `TEXT` for an article's text.
fn changes(page: &str) -> bool {
    let [one, other] =
        ["1", "2"].map(|digit| fingerprint(page.replace("{}", digit).replace("TEXT", TEXT)));
    one.expect(page) != other.expect(page)
}

#[test]
fn is_the_same_in_every_release_and_on_every_platform() {
    let page = r#"<title>Tea</title><script type=application/ld+json>{"b":[1,true],"a":"x"}</script>
        <main><h1>Café</h1><p>A <a href=/b/?c>link</a><img src=m.png?v=1 alt=Map></main>"#;
    let hashed = [
        "Tea\nCafé A link /b?c m.png Map\na\nx\nb\n\n".as_bytes(),
        &1f64.to_le_bytes()[..],
        b"\n\n\x01\n\n\n",
    ]
    .concat();
    let hash = xxhash_rust::xxh3::xxh3_64(&hashed);
    assert!(fingerprint(page).unwrap().to_string().starts_with(&format!("2:{hash:016x}:")));
}

#[test]
fn a_rebuild_does_not_change_it() {
    for page in [
        "<link href=/{}.css><p class=c{} id=i{}>Text<img src=/a.png?v={}><img src=/b.png?{}>",
        "<p>Text<script>{}</script><style>{}</style><!-- {} --><input type=hidden value={}>",
        "<p>Text <a href='/a.pdf?ver={}'>a</a> <a href='/b#{}'>b</a> <img src={}.gif data-src=c.png>",
        "<header>{}</header><nav><nav></nav>{}</nav><div>TEXT</div><aside>{}</aside><footer>{}</footer>",
        "<div id=header><div></div>{}</div>Text<div class='dark footer'>{}</div>",
        "<ul class=main-menu><li><a href=/{}>Page {}</a></ul>Text<div role=contentinfo>{}</div>",
        "<main><div>Tag <a href=/a>A</a><a href=/b>B</a></div><div class=aside-content><p class=cloud><a href=/{}>{}</a></div></main>",
        "<a href=/post/><img src=/cover-{}.png alt=Post></a>",
        "{}<main><nav>{}</nav>Text<svg><path/><text>{}</text></svg></main>{}",
        r#"Text<script type=application/ld+json>{"dateModified":"{}","file":"https://cdn.example/a.png?v={}"}</script>"#,
    ] {
        assert!(!changes(page), "{page}");
    }
    assert_eq!(
        fingerprint("<p>One &amp; <b>tw</b>o <a href=/a/index.html>a</a></p><p>three"),
        fingerprint(
            "<p>\r\n  One   &\tt\0wo <a href=https://www.example.com/a/>a</a>\n</p>\n<div>three</div>\n"
        )
    );
    assert_eq!(fingerprint(b"<meta charset=cp1251>\xf7\xe0\xe9"), fingerprint("чай"));
}

#[test]
fn what_stands_beside_an_article_does_not_change_it() {
    for block in [
        "<div class=relatedPosts><h2>Read on</h2><a href=/{}>Post</a><p>A few words on post {}.</div>",
        "<div class=x><a href=/tags/a/>a</a> <a href=/tags/{}/>{}</a></div>",
        "<div id=comments><article>TEXT TEXT TEXT TEXT {}</article></div>",
        "<aside>{} readers</aside><ul class=share-buttons><li>{} shares</ul>",
        "<p>Last updated on Monday, March {}, 2025 at 10:0{} AM by Ann",
        "<p>Updated <a href=/log><time>2025-01-0{}</time></a><p>更新于 2025年1月{}日<p>Modified {} days ago",
        "<p>Last updated: 3/{}/26<p>Updated: Tue Dec {} 22:20:57 UTC 2026<p>Aktualisiert am {}. März 2026",
        "<section id=comments>TEXT {}</section><article class=related-post><a href=/{}>Post</a></article>",
        "<aside class=sidebar><h1>About</h1>{} posts</aside>",
        "<time itemprop=dateModified>{}</time><span class='date updated'>{}</span>",
        "<section id=talk>{}</section><my-ad>{}</my-ad><img class=weather src={}.png><p class=weather>{}<p>End",
    ] {
        assert!(
            !changes(&format!("<main><article><h1>Tea</h1>TEXT</article>{block}</main>")),
            "{block}"
        );
    }
}

#[test]
fn one_edit_in_an_article_changes_it() {
    for block in [
        "<p>The fair is on <time>2025-01-0{}</time>",
        "<p>Updated to version 2.{}",
        "<p>See <a href=/prices-{}.pdf>our prices</a>",
        "<p>See <a href=https://video.example/watch?v={}>this</a>",
        "<ul><li><a href=/a>Guide</a><li><a href=/b?part={}>Part</a></ul>",
        "<img src=/{}.png>",
        "<img src=/a.png alt={}>",
        "<aside>Note {}</aside>",
        "<footer>Source {}</footer>",
        "<pre><span class=comments>// {}</span></pre>",
        "<section id=syntax><section id=comments><h2>Comments</h2>They start with {} slashes</section></section>",
        "<p>Updated: the concert is on {} March 2027",
        "<p>We updated the limit from 50 to {}000",
        "<section class=wide id=screen-sharing>{}</section>",
        "<div class='plan popular'>It costs {} euros a month <a href=/buy>Buy</a></div>",
        "<iframe src=https://video.example/embed/?v={}></iframe>",
        "<img srcset='/{}.png 2x'>",
        "<div class=related-work>Ann has shown {}</div>",
        "<div class=menu>Soup {}</div>",
    ] {
        assert!(
            changes(&format!("<main><article><h1>Tea</h1>TEXT{block}</article></main>")),
            "{block}"
        );
    }
}

#[test]
fn one_edit_changes_a_page_of_any_shape() {
    for page in [
        "<title>{}</title>Text",
        r#"Text<script type=application/ld+json>{"@type":"Event","startDate":"2025-01-0{}"}</script>"#,
        "<header><h1>{}</h1></header>Text",
        "<header>Never closed<main>{}</main>",
        "<div><nav><a href=/>Never closed</a><p>TEXT {}</div>",
        "<div class=content-sidebar-wrap><h1>Tea</h1>{}</div>",
        "<div class='post tag-share'>{}</div>",
        "<h1>Tea</h1><div class='wide sidebar-right'>TEXT {}</div>",
        "<h1>Tea</h1><div class=content-with-sidebar>{}</div>",
        "<section><h1>Tea</h1><p>Lead {}</section><main>TEXT</main>",
        "<p>{}</p><div hidden id=S:0>Late</div>",
        "<h2>Price</h2>{}<script src=a.js></script>",
        "<main><h1>Blog</h1><a href=/a>A</a><a href=/b>B</a><ul class=recent-posts><li><a href=/{}>Post</a></ul></main>",
        "<main><div>TEXT</div><div><a href=/a>TEXT</a><a href=/b>TEXT {}</a></div></main>",
        "<main><div>TEXT</div><div><a href=/a>Lesson</a><a href=/b>Lesson {}</a></div></main>",
        "<main></main><p>{}",
        "<main><p>Loading</main><div hidden id=S:0>{}</div>",
        "<main><div><h1>Posts</h1></div><ul><li><a href=/a>A</a><li><a href=/{}>B</a></ul></main>",
        "<main><h1>Tags</h1><div class=tag-cloud><a href=/a>A</a><a href=/{}>B</a></div></main>",
    ] {
        assert!(changes(page), "{page}");
    }
    assert_ne!(fingerprint("now here"), fingerprint("nowhere"));
}

#[test]
fn the_shell_of_an_app_has_none() {
    for body in [
        "<div id=root> </div>",
        "Loading…",
        "<div id=app></div><p>This site works best in a recent browser",
    ] {
        assert_eq!(
            fingerprint(format!("<title>App</title>{body}<script src=app.js></script>")),
            None,
            "{body}"
        );
    }
}
