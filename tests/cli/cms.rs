//! Crawling a shop, a wiki or a blog: safely, within bounds, and without noise.

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE, findings, listing, sitemap_of};

fn links(urls: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    urls.into_iter().map(|url| format!("<a href='{url}'>More</a>")).collect::<Vec<_>>().concat()
}

/// Lists these paths. `html` gives the page for a path, if there is one.
fn site(listed: &[&str], html: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Server {
    let sitemap = listing(listed.iter().map(|path| format!("https://www.example.com{path}")));
    Server::start(move |_, path, stream| match html(path) {
        _ if path == "/sitemap.xml" => respond(stream, "200 OK", &sitemap),
        Some(text) if path == "/robots.txt" => respond(stream, "200 OK", text),
        Some(html) => respond(stream, "200 OK", format!("{html}<p>This is {path}.")),
        None => respond(stream, "404 Not Found", ""),
    })
}

fn check(server: &Server, flags: &str) -> Run {
    Project::new().check(&format!("{} --base-url {SITE} {flags}", server.origin))
}

#[test]
fn the_table_of_pages_has_titles_and_a_page_that_links_to_each() {
    let project =
        Project::with("index.html", "<svg><title>Logo</title></svg><a href=/old/>Old</a>");
    project.write("old/index.html", "<meta http-equiv=refresh content=0;url=/tea>");
    project.write("tea/index.html", "<title>\n =Tea &amp;\n cups </title><title>Second</title>");
    project.write(
        "sitemap.xml",
        listing([
            "https://www.example.com/",
            "https://www.example.com/old/",
            "https://www.example.com/tea/",
        ]),
    );
    project.run("urls --crawl -o table.csv");
    let table = project.read("table.csv");
    let rows: Vec<_> = table.lines().collect();
    assert!(rows[0].ends_with(",content,title,linked_from") && rows[1].ends_with(",,"), "{table}");
    assert!(rows[3].ends_with(&format!(",'=Tea & cups,{SITE}/")), "{table}");
    let difference = project.run("diff table.csv . --format json").json();
    assert_eq!([&difference["summary"]["old"], &difference["summary"]["added"]], [3, 0]);
}

#[test]
fn a_delay_keeps_all_requests_apart_and_crawl_delay_is_only_mentioned() {
    let server = site(&["/a", "/b", "/c"], |path| match path {
        "/robots.txt" => Some("User-agent: *\nCrawl-delay: 3000".into()),
        _ => (path.len() == 2).then(String::new),
    });
    let mentions_delay = |run: &Run| run.summary("assumptions").to_string().contains("--delay");
    assert!(mentions_delay(&check(&server, "--pages")));

    let requests = server.requests().len() as u32;
    for (config, flags) in [("delay = 0.05", ""), ("delay = 3000", "--delay 0.05")] {
        let start = std::time::Instant::now();
        let project = Project::with("sitemaplint.toml", config);
        assert!(!mentions_delay(
            &project.check(&format!("{} --base-url {SITE} --pages {flags}", server.origin))
        ));
        assert!(start.elapsed() >= std::time::Duration::from_millis(50) * (requests - 1));
    }
    Project::with("sitemaplint.toml", "delay = -1").check("").assert_refused("from 0 to 3600");
}

#[test]
fn the_sitemap_and_the_page_overrule_the_words_in_a_path() {
    let listed = ["/", "/category/shoes/red/", "/products/17/", "/2024/03/tea/", "/docs/start/"];
    let omitted = ["/category/hats/cap/", "/docs/search/", "/products/2000/"];
    let optional =
        ["/2024/", "/tag/tea/", "/search/", "/category/shoes/", "/2024/03/tea/comment-page-2/"];
    let parts = [
        ("/2024/03/tea/2/", "<title>Tea, page 2</title>"),
        ("/photo/", "<body class='attachment single'>"),
    ];
    let home =
        links(listed.iter().chain(&omitted).chain(&optional).chain(&parts.map(|(path, _)| path)));
    let project = Project::with(
        "sitemap.xml",
        listing(listed.map(|path| format!("https://www.example.com/tags{path}"))),
    );
    for (path, html) in
        [&listed[..], &omitted, &optional].concat().iter().map(|&path| (path, "")).chain(parts)
    {
        project.write(format!(".{path}index.html"), format!("{html}This is {path}."));
    }
    // The site's own base is no sign of an archive.
    project.write("index.html", home.replace("href='", "href='/tags"));
    for flags in ["--pages", "--crawl", "--pages --select unlisted-page"] {
        let run = project.check(&format!("--base-url {SITE}/tags/ {flags}"));
        let rule = if flags.contains("select") { "unlisted-page" } else { "omitted-page" };
        assert_eq!(findings(&run), omitted.map(|path| format!("{rule} /tags{path}")));
        assert!(
            run.summary("assumptions")[0].to_string().contains("Passed over 7 pages"),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn an_archive_is_no_orphan_but_a_product_below_a_category_is() {
    let listed = [
        "/",
        "/tag/a/",
        "/tag/b/",
        "/404/",
        "/2023/",
        "/2024/",
        "/category/x/a/",
        "/category/x/b/",
    ];
    let server = site(&listed, move |path| {
        listed.contains(&path).then(|| links(["/tag/a/", "/category/x/a/"]))
    });
    assert_eq!(
        findings(&check(&server, "--crawl --select orphan-page")),
        ["orphan-page /category/x/b/"]
    );
}

#[test]
fn a_signed_in_crawl_follows_no_link_and_no_refresh_that_may_act() {
    let server = site(&["/", "/account/", "/cart/"], |path| match path {
        "/" => {
            Some(links(["/account/", "/cart/", "/posts/7/delete", "/help/delete-your-account/"]))
        }
        "/account/" => Some("<meta http-equiv=refresh content='900;url=/logout'>".into()),
        "/cart/" | "/help/delete-your-account/" => Some(String::new()),
        _ => None,
    });
    let run = check(&server, "--crawl --header Cookie:a=1 --select omitted-page");
    assert_eq!(findings(&run), ["omitted-page /help/delete-your-account/"]);
    assert!(
        run.summary("assumptions")[0].to_string().contains("Skipped 2 links"),
        "{}",
        run.stdout
    );
    let requests = || ["/posts", "/logout", "/cart/"].map(|path| server.requests_for(path));
    assert_eq!((requests(), run.summary("complete")), ([0, 0, 1], true.into()));
    check(&server, "--crawl");
    assert_eq!(requests(), [1, 1, 2]);
}

#[test]
fn skipped_urls_are_neither_requested_nor_reported_unless_they_are_listed() {
    let server = site(&["/", "/drafts/gone"], |path| match path {
        "/robots.txt" => Some("User-agent: sitemaplint\nDisallow: /tools/".into()),
        "/" => Some(links(["/drafts/a", "/tools/a", "/über?print=1", "/old/a", "/new"])),
        "/new" | "/drafts/a" | "/tools/a" | "/old/a" => Some(String::new()),
        _ => None,
    });
    let project = Project::with("sitemaplint.toml", "skip = ['/drafts/', '/über*print=']");
    let run = project.check(&format!("{} --base-url {SITE} --crawl --skip /old/", server.origin));
    assert_eq!(findings(&run), ["omitted-page /new", "missing-page /drafts/gone"]);
    assert_eq!(["/drafts/a", "/tools", "/%", "/old"].map(|path| server.requests_for(path)), [0; 4]);
    assert_eq!(run.summary("complete"), true);
    check(&server, "--crawl --skip drafts").assert_refused("starts with neither");
}

#[test]
fn a_family_that_yields_nothing_is_given_up_and_named() {
    let filters: fn(&str) -> String = |path| {
        let separator = if path.contains('?') { '&' } else { '?' };
        links((0..30).map(|number| format!("{path}{separator}f{number}=1")))
    };
    let tools: fn(&str) -> String =
        |_| links((0..90).map(|number| format!("/shop/?id={number}&action=edit")));
    let calendar: fn(&str) -> String = |path| {
        let year = path.split('/').nth(2).and_then(|year| year.parse().ok()).unwrap_or(2000);
        links([format!("/shop/{}/", year + 1)])
    };
    for (html, pattern) in
        [(filters, "/shop/?"), (tools, "/*action=edit"), (calendar, "/shop/20*/$")]
    {
        let server = site(&["/", "/shop/", "/lost/"], move |path| match path {
            "/" | "/lost/" => Some(links(["/shop/"])),
            _ => path.starts_with("/shop/").then(|| html(path)),
        });
        let run = check(&server, "--crawl");
        assert_eq!(findings(&run), ["orphan-page /lost/"]);
        assert_eq!((run.summary("complete"), server.requests_for("/shop/")), (true.into(), 21));
        assert!(
            run.summary("not_checked")[0]["reason"]
                .to_string()
                .contains(&format!("--skip '{pattern}'"))
        );
    }
}

#[test]
fn filters_on_many_pages_are_given_up_together() {
    let paths: Vec<_> = (0..60).map(|number| format!("/{number}")).collect();
    let home = links(&paths);
    let listed: Vec<_> = paths.iter().map(String::as_str).chain(["/"]).collect();
    let server = site(&listed, move |path| match path {
        "/" => Some(home.clone()),
        _ => path[1..]
            .starts_with(char::is_numeric)
            .then(|| links((0..100).map(|number| format!("?f{number}=1")))),
    });
    let run = check(&server, "--crawl");
    run.assert_clean();
    assert!(server.requests().len() < 300 && run.summary("complete") == true);
}

#[test]
fn what_keeps_leading_to_new_pages_is_followed_to_its_end() {
    for name in ["page", "shelf"] {
        let products: Vec<_> = (0..50).map(|number| format!("/tea-{number}")).collect();
        let listed: Vec<_> = products.iter().map(String::as_str).chain(["/"]).collect();
        let server = site(&listed, move |path| {
            let number = if path == "/" {
                Some(0)
            } else {
                path.split_once('=').and_then(|(_, number)| number.parse().ok())
            };
            match number {
                Some(number @ 0..=50) => {
                    let next = format!("/?{name}={}", number + 1);
                    Some(format!(
                        "<link rel=canonical href=/>{}",
                        links([format!("/tea-{number}"), next])
                    ))
                }
                _ => path.starts_with("/tea-").then(String::new),
            }
        });
        assert_eq!(findings(&check(&server, "--crawl")), ["omitted-page /tea-50"], "{name}");
    }
}

#[test]
fn an_endless_relative_link_is_one_finding_however_many_pages_have_it() {
    let paths: Vec<_> = (0..600).map(|number| format!("/{number}a/")).collect();
    let home = links(&paths);
    let listed: Vec<_> = paths.iter().map(String::as_str).chain(["/"]).collect();
    let server = site(&listed, move |path| match path {
        "/" => Some(home.clone()),
        _ => path[1..].starts_with(char::is_numeric).then(|| links(["more/"])),
    });
    let run = check(&server, "--crawl");
    assert_eq!((run.rules(), run.summary("complete")), (vec!["endless-link".into()], true.into()));
    assert!(server.requests().len() < 1500);
}

#[test]
fn a_crawl_that_reaches_its_limit_names_what_used_it_up() {
    let server = site(&["/"], |path| match path {
        "/" => Some(links(
            ["/about"].map(String::from).into_iter().chain((0..30).map(|n| format!("/print/{n}"))),
        )),
        _ => None,
    });
    let reason =
        check(&server, "--crawl --max-pages 10").summary("not_checked")[0]["reason"].to_string();
    assert!(reason.contains("(9 of them match `--skip '/print/'`)"), "{reason}");
}

#[test]
fn the_sites_own_error_page_with_status_200_is_a_soft_404() {
    let page = |nonce: u8, text: &str| {
        format!("<title>Not found</title><script nonce={nonce}></script><main>{text}</main>")
    };
    let server = Server::of([
        ("/sitemap.xml", sitemap_of(["/", "/gone", "/article"])),
        ("/", "200 OK\n\nHome".into()),
        ("/gone", format!("200 OK\n\n{}", page(1, "There is no /gone here"))),
        ("/article", format!("200 OK\n\n{}", page(2, "What a 404 is"))),
        (
            "/sitemaplint-asks-for-no-such-page",
            format!(
                "404 Not Found\n\n{}",
                page(3, "There is no /sitemaplint-asks-for-no-such-page here")
            ),
        ),
    ]);
    assert_eq!(findings(&check(&server, "--pages")), ["soft-404 /gone"]);

    let project = Project::with("404.html", page(1, "Sorry"));
    project.write("gone.html", page(2, "Sorry")).write("index.html", "Home");
    project.write(
        "sitemap.xml",
        listing([
            "https://www.example.com/",
            "https://www.example.com/gone.html",
            "https://www.example.com/404.html",
        ]),
    );
    assert_eq!(
        findings(&project.check("--pages")),
        ["soft-404 /gone.html", "not-a-page /404.html"]
    );
}

#[test]
fn a_site_that_cannot_be_indexed_fails_unless_its_faults_are_accepted() {
    let project = Project::with(
        "sitemap.xml",
        listing((0..10).map(|number| format!("https://www.example.com/{number}.html"))),
    );
    for number in 0..10 {
        project.write(format!("{number}.html"), format!("<link rel=canonical href=/v2/{number}>"));
    }
    assert_eq!(project.check("--pages").code, 1);
    assert_eq!(project.check("--pages --ignore non-canonical-page").code, 0);
    project.check("--pages --ignore unindexable-site --baseline b.json --update-baseline");
    project.check("--pages --baseline b.json").assert_clean();
}

#[test]
fn the_tools_of_a_wiki_are_given_up_even_where_they_redirect_to_articles() {
    let articles: Vec<_> = (0..60).map(|number| format!("/wiki/A{number}")).collect();
    let sitemap = listing(articles.iter().map(|path| format!("https://www.example.com{path}")));
    let server = Server::start(move |_, path, stream| {
        let article = |number: usize| {
            links([
                format!("/wiki/A{}", (number + 1) % 60),
                format!("/wiki/Special:WhatLinksHere/A{number}"),
                format!("/index.php?action=edit&title=A{number}"),
            ])
        };
        match path.split_once('A') {
            _ if path == "/sitemap.xml" => respond(stream, "200 OK", &sitemap),
            _ if path == "/" => respond(stream, "302 Found\nLocation: /wiki/A0", ""),
            Some(("/wiki/", number)) => respond(stream, "200 OK", article(number.parse().unwrap())),
            Some(("/index.php?action=edit&title=", number)) => {
                respond(stream, &format!("302 Found\nLocation: /wiki/A{number}"), "")
            }
            Some(_) => respond(stream, "200 OK", "<meta name=robots content=noindex>"),
            None => respond(stream, "404 Not Found", ""),
        }
    });
    let run = check(&server, "--crawl");
    assert_eq!((findings(&run).len(), run.summary("complete")), (0, true.into()));
    assert_eq!(["/wiki/special:", "/index.php"].map(|path| server.requests_for(path)), [20, 20]);
}

/// The number at the end of a path or query, or else 0.
fn last_number(path: &str) -> usize {
    path.split(|c: char| !c.is_ascii_digit())
        .rfind(|run| !run.is_empty())
        .map_or(0, |run| run.parse().unwrap())
}

#[test]
fn endless_pagination_is_left_however_it_is_written() {
    for link in
        ["?page={}", "page/{}/", "?view=calendar&month={}", "?color={}&page=0", "?color={}&page=2"]
    {
        let listed = ["/", "/shop/", "/shop/?page=2", "/shop/page/2/", "/lost/"];
        let server = site(&listed, move |path| {
            let next = |number: usize| format!("/shop/{}", link.replace("{}", &number.to_string()));
            let own = (3..400).find(|&number| next(number) == path);
            match own {
                Some(number) => {
                    Some(format!("<meta name=robots content=noindex>{}", links([next(number + 1)])))
                }
                None => listed.contains(&path).then(|| {
                    links([next(3), listed[1].into(), listed[2].into(), listed[3].into()])
                }),
            }
        });
        let run = check(&server, "--crawl --max-pages 300");
        assert_eq!(
            (findings(&run), run.summary("complete")),
            (vec!["orphan-page /lost/".into()], true.into()),
            "{link}"
        );
        assert!(run.stdout.contains("a link that was skipped or given up may lead there"));
    }
}

#[test]
fn a_sorted_list_is_followed_past_the_pages_that_others_link_to() {
    let products: Vec<_> = (1..=40).map(|number| format!("/tea-{number}")).collect();
    let home =
        links(products[..25].iter().map(String::as_str).chain(["/shop?sort=new&limit=1&page=1"]));
    let listed: Vec<_> = products.iter().map(String::as_str).chain(["/"]).collect();
    let server = site(&listed, move |path| match (path, last_number(path)) {
        ("/", _) => Some(home.clone()),
        _ if path.starts_with("/tea-") => Some(String::new()),
        (_, number @ 1..=40) => Some(links([
            format!("/tea-{number}"),
            format!("/shop?sort=new&limit=1&page={}", number + 1),
        ])),
        (_, 41..) => {
            Some(links([format!("/shop?sort=new&limit=1&page={}", last_number(path) + 1)]))
        }
        _ => None,
    });
    let run = check(&server, "--crawl");
    assert_eq!((findings(&run).len(), run.summary("complete")), (0, true.into()));
    assert!(run.summary("not_checked").to_string().contains("would hide real pages too"));
}

#[test]
fn an_endless_link_hides_only_the_pages_that_it_made() {
    let server = site(&["/", "/shop/"], |path| match path {
        "/" => Some(links(["/shop/", "/en/docs/setup/"])),
        "/en/docs/setup/" => Some(String::new()),
        _ => path.starts_with("/shop/").then(|| links(["docs/"])),
    });
    assert_eq!(
        findings(&check(&server, "--crawl")),
        ["endless-link /shop/", "omitted-page /en/docs/setup/"]
    );
}

#[test]
fn an_error_page_is_known_with_any_status_and_whatever_it_repeats() {
    for status in ["200 OK", "404 Not Found"] {
        let sitemap = listing([
            "https://www.example.com/",
            "https://www.example.com/item?id=7",
            "https://www.example.com/caf%C3%A9",
            "https://www.example.com/app",
        ]);
        let server = Server::start(move |_, path, stream| {
            let shown = path.replace("%C3%A9", "é");
            let head = if path == "/app" { "<meta name=description content=App>" } else { "" };
            let page = format!(
                "<title>Oh</title>{head}<script nonce={}></script><p>No {shown} here",
                path.len()
            );
            match path {
                "/sitemap.xml" => respond(stream, "200 OK", &sitemap),
                "/" => respond(stream, "200 OK", "Home"),
                _ if path.contains("no-such-page") => respond(stream, status, page),
                _ if path.contains("sitemap") || path == "/robots.txt" => {
                    respond(stream, "404 Not Found", "")
                }
                _ => respond(stream, "200 OK", page),
            }
        });
        assert_eq!(
            findings(&check(&server, "--pages --select soft-404")),
            ["soft-404 /item?id=7", "soft-404 /caf%C3%A9"]
        );
    }
}

#[test]
fn the_page_that_the_home_page_redirects_to_is_no_soft_404() {
    let server = Server::of([
        ("/sitemap.xml", sitemap_of(["/en/"])),
        ("/", "302 Found\nLocation: /en/\n\n".into()),
        ("/en/", "200 OK\n\n<title>Home</title>Welcome".into()),
        (
            "/sitemaplint-asks-for-no-such-page",
            "404 Not Found\n\n<title>Home</title>Welcome".into(),
        ),
    ]);
    check(&server, "--pages").assert_clean();
}
