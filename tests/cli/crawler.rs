//! A site as a crawler gets it. Each rule's page has its plainest case, and these are the rest.

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE, index, listing, urlset};

/// Checks a staging server of the example site.
fn check(routes: &[(&str, &str)], flags: &str) -> Run {
    on(&serve(routes), "check --format json", flags)
}

fn serve(routes: &[(&str, &str)]) -> Server {
    Server::of(routes.iter().copied())
}

fn on(server: &Server, command: &str, flags: &str) -> Run {
    Project::new().run(&format!("{command} {} --base-url {SITE} {flags}", server.origin))
}

#[test]
fn redirects_are_followed_to_their_end_and_each_url_is_asked_once() {
    let server = serve(&[
        (
            "/sitemap.txt",
            "200 OK\n\nhttps://www.example.com/a\nhttps://www.example.com/b\nhttps://www.example.com/loop\nhttps://www.example.com/end\nhttps://www.example.com/same",
        ),
        ("/a", "301 Moved\nLocation: https://www.example.com/b"),
        ("/b", "200 OK\nRefresh: 5; url=/end\n\nWait"),
        ("/end", "200 OK\n\nEnd"),
        ("/loop", "302 Found\nLocation: /loop\nSet-Cookie: a=b"),
        ("/same", "301 Moved\nLocation: https://www.example.com/same"),
    ]);
    let run = on(&server, "check --format json", "--pages");
    assert_eq!(run.rules(), ["redirected-page", "redirected-page", "broken-redirect"]);
    assert!(
        run.stdout.contains("301 to `/b`, then `Refresh` header to `/end`")
            && run.stdout.contains("cookie")
    );
    assert!(
        run.summary("not_checked")[0]["reason"].as_str().unwrap().contains("Host: www.example.com")
    );
    assert_eq!(["/a", "/b", "/end", "/loop"].map(|path| server.requests_for(path)), [1; 4]);
    let rows = on(&server, "urls", "--pages").stdout;
    let added = rows
        .lines()
        .map(|row| row.split(',').skip(5).take(4).collect::<Vec<_>>().join(",").replace(SITE, ""))
        .collect::<Vec<_>>();
    assert_eq!(
        added,
        [
            "status,target,canonical,indexable",
            "301,/end,,false",
            "200,/end,,false",
            "302,/loop,,false",
            "200,,,true",
            "301,,,"
        ]
    );
}

#[test]
fn an_error_page_that_repeats_the_path_is_a_soft_404() {
    let server = Server::start(|_, path, stream| match path {
        "/sitemap.txt" => respond(stream, "200 OK", format!("{SITE}/\n{SITE}/gone")),
        "/" => respond(stream, "200 OK", "<html>Home"),
        _ => respond(stream, "200 OK", format!("<html>There is nothing at {path}!")),
    });
    assert_eq!(on(&server, "check --format json", "--pages").rules(), ["soft-404"]);
}

#[test]
fn a_failure_to_fetch_is_told_in_its_own_words() {
    let mislabelled = format!("404 Not Found\n\n{}", listing(["https://www.example.com/"]));
    for (reply, rule, words) in [
        (&*mislabelled, "missing-sitemap", "status 200"),
        ("400 Bad Request", "missing-sitemap", "rejects"),
        ("500 Oops", "unreadable-sitemap", "server's log"),
        ("302 Found\nLocation: /a.xml.gz\nSet-Cookie: a", "unreadable-sitemap", "cookie"),
        ("200 OK\n\nGIF89a", "wrong-root", "GIF image"),
        ("200 OK\n\nhttps://www.example.com/", "gzip-mismatch", "not compressed"),
    ] {
        let run = check(
            &[
                ("/robots.txt", "200 OK\n\nSitemap: https://www.example.com/a.xml.gz"),
                ("/a.xml.gz", reply),
            ],
            "",
        );
        assert!(
            run.rules() == [rule]
                && run.stdout.contains(words)
                && !run.stdout.contains("--timeout"),
            "{}",
            run.stdout
        );
    }
    for (reply, words) in [
        ("503 Wait\nCF-Mitigated: challenge", "bot challenge"),
        ("401 No", "--user"),
        ("200 OK\n\n<html>", "a web page answers"),
    ] {
        check(&[("/sitemap.xml", reply)], "").assert_refused(words);
    }
    assert!(
        !check(
            &[
                ("/robots.txt", "200 OK\n\nSitemap: https://www.example.com/a.xml"),
                ("/a.xml", "403 No")
            ],
            ""
        )
        .stderr
        .contains("no sitemap found")
    );
    check(
        &[
            ("/robots.txt", "302 Found\nLocation: /robots.txt"),
            ("/sitemap.xml", "200 OK\n\n<html>"),
            ("/?sitemap=index", "200 OK\n\nhttps://www.example.com/"),
        ],
        "",
    )
    .assert_clean();
}

#[test]
fn an_answer_that_cannot_be_read_is_not_checked() {
    let headers = format!("200 OK\n{}\nPage", "X-A: b\n".repeat(300));
    let run = check(
        &[
            (
                "/sitemap.txt",
                "200 OK\n\nhttps://www.example.com/\nhttps://www.example.com/packed\nhttps://www.example.com/headers",
            ),
            ("/", "200 OK\n\nHome"),
            ("/packed", "200 OK\nContent-Encoding: br\n\n???"),
            ("/headers", &headers),
        ],
        "--pages",
    );
    run.assert_clean();
    assert_eq!(
        (run.summary("pages"), run.summary("not_checked").as_array().unwrap().len()),
        (1.into(), 2)
    );
}

#[test]
fn robots_txt_is_read_as_googles_parser_reads_it() {
    let image = "<image xmlns='http://www.google.com/schemas/sitemap-image/1.1'><loc>https://www.example.com/i/a.png</loc></image>";
    let project = Project::with("sitemap.xml", index(["https://www.example.com/a.xml"]));
    project.write(
        "a.xml",
        urlset(&format!("<url><loc>https://www.example.com/d/</loc>{image}</url><url><loc>https://www.example.com/e</loc></url>")),
    );
    let cases: [(&str, &[&str]); 8] = [
        ("useragent: *\nDissallow: /", &["blocked-sitemap"]),
        ("User-agent *\nDisallow /e", &["blocked-url"]),
        ("User-agent: *\nDisallow: /\nAllow: /*.xml", &["blocked-sitemap"]),
        ("User-agent: *\nDisallow: /\nUser-agent: Googlebot*\nAllow: /", &[]),
        ("User-agent: *\nDisallow: /d/\nAllow: /d/index.html", &[]),
        ("User-agent: Googlebot-Image\nDisallow: /", &["blocked-url"]),
        ("User-agent: *\nDisallow: /{{url}}", &[]),
        ("User-agent: *\n{% if draft %}\nDisallow: /", &["unrendered-template"]),
    ];
    for (robots, rules) in cases {
        assert_eq!(
            project.write("robots.txt", robots).check(&format!("--base-url {SITE}")).rules(),
            rules,
            "{robots}"
        );
    }
    let found =
        &project.write("robots.txt", "User-agent: *\nDisallow: /").check("").diagnostics()[0];
    assert_eq!((&found["path"], &found["start"]["line"]), (&"robots.txt".into(), &2.into()));
    assert_eq!(project.check("--ignore blocked-sitemap").rules(), ["blocked-url"; 3]);
}

#[test]
fn the_site_is_found_where_its_pages_are() {
    for (sitemap, top) in [("web/sitemap.xml", "web/"), ("sitemap/sitemap-0.xml", "")] {
        for flags in ["--pages".to_owned(), format!("--pages --base-url {SITE}")] {
            let project = Project::with(
                sitemap,
                listing([
                    "https://www.example.com/",
                    "https://www.example.com/a",
                    "https://www.example.com/gone",
                ]),
            );
            project.write(format!("{top}index.html"), "Home").write(format!("{top}a.html"), "A");
            let run = project.check(&format!("{flags} --ignore outside-directory"));
            assert_eq!(
                (run.rules(), run.summary("pages")),
                (vec!["missing-page".into()], 3.into())
            );
            assert_eq!(run.stdout.contains("Took web for the top"), top == "web/");
        }
    }
}

#[test]
fn one_cause_is_one_finding() {
    let pages = listing([
        "https://www.example.com/a",
        "https://www.example.com/b",
        "https://www.example.com/c",
    ]);
    let flags = format!("--base-url {SITE}");
    let project = Project::with("sitemap.xml", &pages);
    for flags in ["", &flags] {
        let run = project.check(&format!("--pages {flags}"));
        assert!(run.rules() == ["missing-page"] && run.stdout.contains("is this the build?"));
    }
    assert_eq!(
        project.write("old-sitemap.xml", pages + "\n").check(&flags).rules(),
        ["duplicate-url"]
    );
    project.write("robots.txt", "Sitemap: https://staging.example.com/sitemap.xml");
    assert!(project.check(&flags).rules().contains(&"address-mismatch".into()));
}
