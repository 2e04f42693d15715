//! Other tools' lists of URLs, and maps of redirects.

use itertools::Itertools;

use crate::support::http::Server;
use crate::support::{Project, SITE, listing};

fn urls_in(name: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    let run = Project::with(name, text).run(&format!("urls {name} --base-url {SITE}"));
    assert!(
        run.code == 0 && !run.stderr.contains("could not be read") && !run.stderr.contains("a map"),
        "{}",
        run.stderr
    );
    run.stdout.lines().map(|url| url.replace(SITE, "")).collect()
}

fn new_site() -> Server {
    let moved = |to: &str| format!("301 Moved\nLocation: {to}");
    Server::of([
        (
            "/sitemap.xml",
            format!(
                "200 OK\n\n{}",
                listing([
                    "https://www.example.com/",
                    "https://www.example.com/tea/",
                    "https://www.example.com/cups/",
                    "https://www.example.com/pots/"
                ])
            ),
        ),
        ("/", "200 OK\n\nHome".into()),
        ("/tea/", "200 OK\n\nTea".into()),
        ("/cups/", "200 OK\n\nCups".into()),
        ("/pots/", moved("/nowhere/")),
        ("/a", moved("/tea/")),
        ("/b", moved("/tea/")),
        ("/c", "410 Gone".into()),
        ("/d", moved("/")),
    ])
}

#[test]
fn every_kind_of_export_gives_its_pages() {
    for text in [
        "URL,Last crawled\r\nhttps://www.example.com/a,2026-01-04\r\nhttps://www.example.com/b,2026-01-02\r\n",
        "Top pages;Clicks\nhttps://www.example.com/a;9\nhttps://www.example.com/a#part;4\n;\nhttps://www.example.com/b;2\n",
        "# ------\n# Pages, all users\n# ------\nPage path and screen class,Views\n/a,9\n(not set),3\n/b,2\n",
        "Crawl of Monday\n\nAddress\tStatus\tCanonical Link\nhttps://www.example.com/a\t200\thttps://www.example.com/x\nhttps://www.example.com/b\t200\thttps://www.example.com/y\n",
        "URL\nhttps://www.example.com/a\nhttps://www.example.com/b#top\n",
        "/a\n/b\n",
        "Seite,Pfad,Typ\nhttps://www.example.com/a,/a,text/html\nhttps://www.example.com/b,/b,text/html\n",
        "Hostname,Page path and screen class\nwww.example.com,/a\nwww.example.com,/b\n",
        "Titel,Seite\nTea/Coffee,/a\nCups,/b\n",
        "Page,Pageviews\n/a,5\n/b,1\n,6\n\nDay Index,Pageviews\n1/1/20,6\n",
        "URL,New,Note\nhttps://www.example.com/a,1,\"See\nhttps://www.example.com/c for more, later\"\nhttps://www.example.com/b,0,\n",
        "Target page,Incoming links\nhttps://www.example.com/a,9\nhttps://www.example.com/b,2\n",
        "Page,Link\nTea,https://www.example.com/a\nCups,https://www.example.com/b\n",
        "From,To,Page\n2026-01-01,2026-01-31,/a\n2026-01-01,2026-01-31,/b\n",
        "URL,Source,Redirects\nhttps://www.example.com/a,https://www.example.com/x,0\nhttps://www.example.com/b,https://www.example.com/y,0\nGrand total,,0\n",
        "URL,Note\nhttps://www.example.com/a,\"two\nlines\"\nURL,Note\nhttps://www.example.com/b,5\" pots\n",
    ] {
        let wide: Vec<_> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(urls_in("export.txt", text), ["/a", "/b"], "{text}");
        assert_eq!(urls_in("export.csv", wide), ["/a", "/b"], "{text}");
    }
    assert_eq!(
        urls_in("urls.txt", format!("{SITE}/map/52,13\n{SITE}/map/48,11\n")),
        ["/map/52,13", "/map/48,11"]
    );
}

#[test]
fn check_tells_what_each_url_answers_and_nothing_of_the_form() {
    let server = new_site();
    let rows = format!("Page,Views\n{0}/tea/,9\n(not set),3\n{0}/tea/,1\n{0}/c,2\n", server.origin);
    let project = Project::with("Table.csv", rows);
    let run = project.check("Table.csv --pages");
    assert_eq!(run.rules(), ["missing-page"]);
    assert_eq!(run.diagnostics()[0]["start"]["line"], 5);
    assert!(run.stdout.contains("1 row with no page: `(not set)` in line 3"), "{}", run.stdout);
    assert_eq!(
        (run.summary("complete"), &run.summary("assumptions")[0]),
        (true.into(), &"Took Table.csv for a list of the URLs in `Page`".into())
    );
    let unasked = project.run("check Table.csv");
    assert!(unasked.code == 2 && unasked.stderr.contains("--pages"), "{}", unasked.stderr);
}

#[test]
fn a_map_is_held_to_its_targets_under_any_of_its_headings() {
    let rows = [
        ("/a", "/tea/"),
        ("/b", "/cups/"),
        ("/c", "410"),
        ("/d", "/"),
        ("/tea/", ""),
        ("/pots/", ""),
        ("/2019/Cups.html", ""),
    ];
    let forwards = rows.iter().map(|(old, new)| format!("{old},{new}")).join("\n");
    let backwards = rows.iter().map(|(old, new)| format!("{new},{old}")).join("\n");
    let server = new_site();
    for map in [
        format!("Old URL,New URL\n{forwards}"),
        format!("source,destination\n{forwards}"),
        format!("redirect_to,redirect_from\n{backwards}"),
    ] {
        let command =
            format!("diff map.csv {} --base-url {SITE} --redirects --max-removed 2", server.origin);
        let run = Project::with("map.csv", map).run(&command);
        assert_eq!(run.code, 1);
        insta::allow_duplicates! { insta::assert_snapshot!("map", run.stdout) };
    }
}

#[test]
fn many_urls_that_end_on_one_page_are_said_to() {
    let project = Project::with("dist/sitemap.xml", listing(["https://www.example.com/shop/"]));
    project.write("dist/shop/index.html", "Shop").write("dist/_redirects", "/old/* /shop/ 301");
    project.write("old.txt", (0..10).map(|number| format!("/old/{number}")).join("\n"));
    let said = project.run("diff old.txt dist --redirects").stdout;
    assert!(said.contains(&format!("10 old URLs end on one page, {SITE}/shop/")), "{said}");
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_what_to_do() {
    let project = Project::with("two.csv", "Before,After\n/a,/b\n/c,\n/d,\n");
    project.write("book.xlsx", "PK\x03\x04").write("export.zip", "PK\x03\x04");
    project.write("new.xml", listing(["https://www.example.com/"]));
    for (name, advice) in
        [("two.csv", "`Before` and `After`"), ("book.xlsx", "as CSV"), ("export.zip", "unpack")]
    {
        for command in
            [format!("urls {name}"), format!("check {name}"), format!("diff {name} new.xml")]
        {
            let run = project.run(&command);
            assert!(run.code == 2 && run.stderr.contains(advice), "{command}: {}", run.stderr);
        }
    }
}
