//! Every command sees a site's pages in the same way, and says what it missed.

use std::time::Duration;

use itertools::Itertools;

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE, findings, index, listing, sitemap_of};

#[test]
fn a_url_that_opens_an_app_is_passed_over_wherever_a_page_names_it() {
    for url in ["slack://open", "whatsapp://send?text=tea", "hhttps://example.org/", "file://a/b"] {
        let home = format!(
            "<base href={url}><link rel=canonical href={url}><link rel=alternate hreflang=de \
             href={url}><meta http-equiv=refresh content='0;url={url}'><a href={url}>Chat</a>"
        );
        let project = Project::with("index.html", home);
        project.write("sitemap.xml", listing(["https://www.example.com/"]));
        let run = project.check(&format!("--base-url {SITE} --crawl"));
        run.assert_clean();
        assert_eq!(run.summary("complete"), true);
    }
}

#[test]
fn robots_txt_has_one_content_for_all_inputs_on_its_server() {
    let server = Server::start(|server, path, stream| match path {
        "/robots.txt" if server.requests_for(path) == 1 => respond(stream, "500 Failed", ""),
        "/robots.txt" => respond(stream, "200 OK", "User-agent: *\nDisallow: /private"),
        _ => respond(stream, "200 OK", listing(["https://www.example.com/private"])),
    });
    let origin = &server.origin;
    let run =
        Project::new().check(&format!("{origin}/a.xml {origin} --base-url {SITE} --select robots"));
    assert_eq!(run.rules()[0], "unreadable-robots");
    assert_eq!(server.requests_for("/robots.txt"), 1);
}

#[test]
fn a_gap_in_one_site_switches_off_no_rule_for_another() {
    let project = Project::new();
    for site in ["a", "b"] {
        project.write(format!("{site}/index.html"), "<a href=/tea/>Tea</a>");
        project.write(format!("{site}/tea/index.html"), "Tea");
    }
    project.write("a/sitemap.xml", listing(["https://www.example.com/"]));
    project.write(
        "b/sitemap.xml",
        index(["https://www.example.com/s1.xml", "https://www.example.com/s2.xml"]),
    );
    project
        .write("b/s1.xml", listing(["https://www.example.com/"]))
        .write("b/s2.xml", listing(["https://www.example.com/tea/"]));
    let run = project.check(&format!("a b --base-url {SITE} --pages --exclude b/s2.xml"));
    assert_eq!(findings(&run), ["omitted-page /tea/"]);
    assert_eq!(run.diagnostics()[0]["path"], "a/sitemap.xml");
}

#[test]
fn a_soft_404_is_as_dead_for_diff_as_for_check() {
    let project = Project::with("d/_redirects", "/old/ /new/ 301\n/* /index.html 200");
    project.write("d/index.html", "Home").write(
        "d/sitemap.xml",
        listing(["https://www.example.com/", "https://www.example.com/new/"]),
    );
    project.write("old.txt", format!("{SITE}/old/\n{SITE}/lost/"));
    let flags = format!("--base-url {SITE} --hosting netlify");
    assert_eq!(findings(&project.check(&format!("d --pages {flags}"))), ["soft-404 /new/"]);

    let run =
        project.run(&format!("diff old.txt d --redirects --max-removed 0 --format json {flags}"));
    let rows = &run.json()["redirects"];
    assert_eq!([&rows[0]["outcome"], &rows[1]["outcome"]], ["to-dead-page", "gone"]);
    assert_eq!(rows[0]["reason"], "it answers like a URL that does not exist");
    assert_eq!(run.code, 1);
}

#[test]
fn the_robots_txt_beside_the_pages_counts_unless_the_site_has_its_own() {
    let server = Server::of([
        ("/robots.txt", "200 OK\n\nUser-agent: *\nDisallow: /private"),
        ("/", "200 OK\n\n<a href=/private/a>A</a> <a href=/private/b>B</a>"),
        ("/private/a", "200 OK\n\nA"),
    ]);
    let project = Project::with(
        "sitemap.xml",
        listing(["https://www.example.com/", "https://www.example.com/private/a"]),
    );
    let flags = format!("--base-url {SITE} --pages-from {}", server.origin);
    let run = project.check(&format!("sitemap.xml {flags} --crawl"));
    assert_eq!(findings(&run), ["blocked-url /private/a"]);
    let table = project.run(&format!("urls sitemap.xml {flags}")).stdout;
    assert!(table.contains(",false,true,robots.txt blocks it,"), "{table}");

    project.write("robots.txt", "User-agent: *\nAllow: /");
    let run = project.check(&format!("{flags} --crawl"));
    run.assert_clean();
    assert_eq!(run.summary("not_checked")[0]["target"], format!("{SITE}/private/b"));
    assert_eq!(server.requests_for("/private/b"), 0);
}

#[test]
fn a_page_that_is_a_copy_of_another_keeps_its_links() {
    let home = "<link rel=canonical href=/en/><a href=/en/tea/>Tea</a> <a href=/start/>Start</a>";
    let project = Project::with("index.html", home);
    project.write("en/index.html", home).write("en/tea/index.html", "<a href=/en/>Home</a>");
    project.write(
        "sitemap.xml",
        listing(["https://www.example.com/en/", "https://www.example.com/en/tea/"]),
    );
    project.check(&format!("--base-url {SITE} --crawl")).assert_clean();

    project.write("index.html", "<meta http-equiv=refresh content='0;url=/start/'>");
    project.write("start/index.html", home);
    project.check(&format!("--base-url {SITE} --crawl")).assert_clean();
}

#[test]
fn each_url_is_requested_once_however_many_roles_it_has() {
    let home = "200 OK\n\n<link rel=alternate hreflang=de href=/de><a href=/de>Start</a> \
                <a href=/old>Old</a> <a href=/a>A</a>";
    let server = Server::of([
        ("/sitemap.xml", &*sitemap_of(["/", "/a", "/b", "/old"])),
        ("/", home),
        ("/a", "200 OK\n\n<link rel=canonical href=/de>"),
        ("/b", "301 Moved\nLocation: /de"),
        ("/old", "301 Moved\nLocation: /a"),
        ("/de", home),
    ]);
    let project = Project::with("old.txt", format!("{SITE}/old\n{SITE}/de"));
    for command in ["check --crawl", "urls --crawl", "diff --pages --redirects old.txt"] {
        let earlier = server.requests().len();
        let run = project.run(&format!("{command} {} --base-url {SITE}", server.origin));
        let requests = &server.requests()[earlier..];
        assert!(run.code < 2 && requests.iter().any(|head| head.starts_with("get /de ")));
        assert_eq!(requests.iter().duplicates().next(), None, "{command}");
    }
}

#[test]
fn the_report_is_the_same_with_any_number_of_connections() {
    // A closed section must not end the run, and a server that is mostly closed must.
    for (is_closed, pages_seen) in [(40..70, 98..99), (1..127, 1..3)] {
        let server = Server::start(move |_, path, stream| match path[1..].parse::<u64>() {
            Ok(number) => {
                std::thread::sleep(Duration::from_millis(number % 5));
                respond(stream, if is_closed.contains(&number) { "403 No" } else { "200 OK" }, path)
            }
            _ if path == "/sitemap.xml" => respond(
                stream,
                "200 OK",
                listing((0..128).map(|number| format!("https://www.example.com/{number}"))),
            ),
            _ => respond(stream, "404 Not Found", ""),
        });
        let check = |connections| {
            let flags = format!("--base-url {SITE} --pages --max-concurrency {connections}");
            Project::new().check(&format!("{} {flags}", server.origin))
        };
        let alone = check(1);
        assert!(pages_seen.contains(&alone.summary("pages").as_u64().unwrap()), "{}", alone.stdout);
        assert_eq!(alone.json(), check(32).json());
    }
}

#[test]
fn a_url_that_a_browser_would_respell_is_one_url_for_every_check() {
    let listed = "/a?q=it's";
    let requested = "/a?q=it%27s";
    let site = |text: &str| {
        Server::of([
            (
                "/sitemap.xml",
                sitemap_of(["/", listed])
                    .replace("s</loc>", "s</loc><lastmod>2024-05-06</lastmod>"),
            ),
            ("/", format!("200 OK\n\n<a href=\"{listed}\">A</a>")),
            (requested, format!("200 OK\n\n{text}")),
        ])
    };
    let old = site("Tea").origin;
    let new = site("Coffee").origin;
    let project =
        Project::with("sitemaplint.toml", format!("expect.require = [\"{SITE}{listed}\"]"));
    let run = project.check(&format!("{new} --base-url {SITE} --crawl --previous {old}"));
    assert_eq!(run.rules(), ["outdated-lastmod"]);
    let table = project.run(&format!("urls {new} --base-url {SITE} --crawl")).stdout;
    assert_eq!(table.matches("/a?q=").count(), 1, "{table}");
}

#[test]
fn a_url_has_one_section_in_every_format() {
    let project = Project::with(
        "old/sitemap.xml",
        listing(["https://www.example.com/shop/", "https://www.example.com/shop/de/tea/green/"]),
    );
    project
        .write("new/sitemap.xml", listing(["https://www.example.com/shop/"]))
        .write("new/index.html", "Home");
    let diff = |flags| project.run(&format!("diff old new --base-url {SITE}/shop/ {flags}"));
    assert_eq!(diff("--format json").json()["removed"][0]["section"], "/tea/");
    assert!(diff("--format csv").stdout.contains(",removed,/tea/"));
    assert!(diff("").stdout.contains("Removed 1 URL in /tea/"));
    assert!(diff("--redirects").stdout.contains("1 in /tea/"));
}

#[test]
fn every_command_says_which_pages_it_could_not_check() {
    let server = Server::of([
        ("/sitemap.xml", &*sitemap_of(["/", "/a", "/b"])),
        ("/", "200 OK\n\nHome"),
        ("/a", "403 Forbidden"),
        ("/b", "403 Forbidden"),
    ]);
    let project = Project::with("saved.csv", "last night");
    project
        .write("d/sitemap.xml", listing(["https://www.example.com/"]))
        .write("d/index.html", "Home");
    let origin = &server.origin;
    let run = |command: String| project.run(&format!("{command} --base-url {SITE}"));
    for command in [
        format!("urls {origin} --pages"),
        format!("diff d {origin} --pages"),
        format!("check d --previous {origin}"),
        format!("check d --previous {origin} --diff"),
    ] {
        let Run { code, stdout, stderr } = run(command.clone());
        assert!((stdout + &stderr).contains("2 listed pages could not be checked"), "{command}");
        assert_eq!(code, 0);
    }
    for output in ["", "-o saved.csv"] {
        let refused = run(format!("urls {origin} --pages --deny-unchecked {output}"));
        refused.assert_refused("not everything was checked");
        assert_eq!((&*refused.stdout, &*project.read("saved.csv")), ("", "last night"));
    }
    assert_eq!(run("urls d --pages --deny-unchecked".into()).stdout.lines().count(), 2);
    assert!(project.run("urls d --pages").stderr.contains("Took the site's address to be"));
}

#[test]
fn a_survey_says_what_it_could_not_see() {
    let long = "x".repeat(3000);
    for (reply, reason, is_complete) in [
        ("200 OK\n\n<a href=/fails>More</a>".into(), "it is linked but not listed", false),
        (
            "202 Accepted\nsg-captcha: challenge\nX-Robots-Tag: noindex".into(),
            "bot challenge",
            false,
        ),
        (format!("200 OK\n\n{}", "Tea ".repeat(600_000)), "only its first 2 MiB", true),
        (
            format!("200 OK\n\n<base href=/{long}/><a href={SITE}/{long}>"),
            "skipped 2 links of over 2,048",
            true,
        ),
    ] {
        let server = Server::of([
            ("/sitemap.xml", &*sitemap_of(["/", "/a"])),
            ("/", "200 OK\n\n<a href=/a>A</a>"),
            ("/a", &reply),
            ("/fails", "500 Failed"),
        ]);
        let run = Project::new().check(&format!("{} --base-url {SITE} --crawl", server.origin));
        run.assert_clean();
        assert!(run.summary("not_checked").to_string().contains(reason), "{}", run.stdout);
        assert_eq!(run.summary("complete"), is_complete, "{reason}");
    }
}

#[test]
fn each_site_has_a_verdict_in_the_order_of_the_inputs() {
    let dead = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let project = Project::with("one.xml", listing(["https://www.example.com/", "/relative"]));
    project.write("d/sitemap.xml", listing(["https://www.example.com/"]));
    let inputs = format!("./one.xml http://{dead} d/ --base-url {SITE}");
    let run = project.check(&inputs);
    let site = |input: &str, urls, errors, complete| {
        serde_json::json!({
            "input": input, "address": format!("{SITE}/"), "urls": urls, "pages": 0,
            "errors": errors, "warnings": 0, "complete": complete,
        })
    };
    let dead = format!("http://{dead}");
    let sites = [site("./one.xml", 2, 1, true), site(&dead, 0, 0, false), site("d/", 1, 0, true)];
    assert_eq!(run.json()["sites"], serde_json::json!(sites));
    assert_eq!(run.summary("not_checked")[0]["target"], dead);
    let lines =
        format!("2 URLs, 1 error, 0 warnings\n{dead}: could not be checked\nd/: 1 URL, 0 errors");
    assert!(project.run(&format!("check {inputs}")).stdout.contains(&lines));
}

#[test]
fn a_copy_of_robots_txt_in_a_section_makes_no_second_site() {
    let robots = format!("Sitemap: {SITE}/sitemap.xml");
    let project = Project::with("robots.txt", &robots);
    project
        .write("de/robots.txt", &robots)
        .write("de/sitemap.xml", listing(["https://www.example.com/de/"]));
    project
        .write("sitemap.xml", listing(["https://www.example.com/"]))
        .write("index.html", "<a href=/de/>Start</a>");
    project.write("de/index.html", "Start");
    let run = project.check("--crawl");
    run.assert_clean();
    assert_eq!([&run.json()["sites"][0]["pages"], &run.summary("pages")], [2, 2]);

    project.write(
        "de/sitemap.xml",
        listing([
            "https://www.example.com/de/",
            "https://www.example.com/fr/",
            "https://www.example.com/it/",
        ]),
    );
    project.write("fr/index.html", "Accueil").write("it/index.html", "Inizio");
    project.check("--pages --ignore outside-directory").assert_clean();

    project.write("de/sitemap.xml", listing(["https://www.example.de/start/"]));
    assert_eq!(project.check("").json()["sites"].as_array().unwrap().len(), 2);
}

#[test]
fn pages_are_checked_at_the_listed_address_when_robots_txt_names_another() {
    let robots = "User-agent: *\nDisallow: /b\nSitemap: https://old.example.com/sitemap.xml";
    let project = Project::with("robots.txt", robots);
    project.write(
        "sitemap.xml",
        listing([
            "https://www.example.com/",
            "https://www.example.com/a/",
            "https://www.example.com/b/",
        ]),
    );
    project.write("index.html", "Home").write("b/index.html", "B");
    let run = project.check("--pages");
    assert_eq!(findings(&run), ["address-mismatch ", "missing-page /a/", "blocked-url /b/"]);
    assert_eq!(run.summary("inferred_addresses"), serde_json::json!([format!("{SITE}/")]));
}

#[test]
fn verbose_explains_inferences_and_shows_requests_but_no_credential() {
    let server = Server::of([("/sitemap.xml", &*sitemap_of(["/a"])), ("/a", "200 OK\n\nA")]);
    let flags = "--pages -v --user qa:secret --header X-Token:hidden";
    let run = Project::new().check(&format!("{} --base-url {SITE} {flags}", server.origin));
    run.assert_clean();
    assert!(run.stderr.contains(&format!("debug: GET {}/a: 200 OK after ", server.origin)));
    assert!(!["secret", "cWE6c2VjcmV0", "hidden"].iter().any(|word| run.stderr.contains(word)));

    let project = Project::with("sitemap.xml", listing(["https://www.example.com/docs/a/"]));
    let log = project.write("a/index.html", "A").run("urls -v --pages").stderr;
    assert!(log.contains(&format!("the address is {SITE}/docs/: from there, 1 of")), "{log}");
}

#[test]
fn a_nested_folder_is_a_site_only_if_its_pages_are_found_from_there() {
    let robots = format!("Sitemap: {SITE}/en/sitemap.xml");
    let project = Project::with("robots.txt", &robots);
    project
        .write("en/robots.txt", &robots)
        .write("en/sitemap.xml", listing(["https://www.example.com/en/"]));
    project.write("en/index.html", "Home").write("source/robots.txt", "");
    project.write(
        "source/sitemap.xml",
        listing(["https://www.example.com/docs/a/", "https://www.example.com/docs/b/"]),
    );
    project.write("source/a/index.html", "A").write("source/b/index.html", "B");
    let run = project.check("--pages");
    run.assert_clean();
    assert_eq!(
        (run.json()["sites"].as_array().unwrap().len(), run.summary("complete")),
        (2, true.into())
    );
}

#[test]
fn a_crawl_that_robots_txt_stops_is_incomplete() {
    let server = Server::of([
        ("/robots.txt", "200 OK\n\nUser-agent: *\nDisallow: /"),
        ("/", "200 OK\n\n<a href=/omitted>More</a>"),
    ]);
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/"]));
    let run = project.check(&format!(
        "--base-url {SITE} --pages-from {} --crawl --ignore robots",
        server.origin
    ));
    assert_eq!(run.summary("complete"), false);
    assert!(run.summary("assumptions").to_string().contains("for the site's own"));
}

#[test]
fn a_long_pause_ends_the_requests_at_the_same_page_with_any_connections() {
    let server = Server::start(|_, path, stream| match path {
        "/sitemap.xml" => respond(
            stream,
            "200 OK",
            listing((0..16).map(|n| format!("https://www.example.com/{n}"))),
        ),
        "/4" => {
            std::thread::sleep(Duration::from_millis(200));
            respond(stream, "429 Slow\nRetry-After: 60", "")
        }
        _ => respond(stream, "404 Not Found", ""),
    });
    let check = |connections| {
        let flags = format!("--base-url {SITE} --pages --max-concurrency {connections}");
        Project::new().check(&format!("{} {flags}", server.origin)).json()
    };
    assert_eq!(check(1), check(16));
}

#[test]
fn a_healthy_site_does_not_excuse_one_of_which_no_page_was_seen() {
    let server = Server::of([("/sitemap.xml", &*sitemap_of(["/"])), ("/", "403 Forbidden")]);
    let project = Project::with("d/sitemap.xml", listing(["https://www.example.com/"]));
    project.write("d/index.html", "Home");
    for command in ["check", "urls"] {
        let run = project.run(&format!("{command} {} d --base-url {SITE} --pages", server.origin));
        run.assert_refused("not one listed page could be looked at");
    }
}

#[test]
fn what_depends_on_a_skipped_base_gives_no_finding() {
    let page =
        format!("<base href=/?{}><link rel=canonical href=a/><a href=b/>B</a>", "q".repeat(3000));
    let project = Project::with("a/index.html", page);
    project.write("index.html", "<a href=/a/>A</a>").write("b/index.html", "B");
    let run = project
        .write(
            "sitemap.xml",
            listing([
                "https://www.example.com/",
                "https://www.example.com/a/",
                "https://www.example.com/b/",
            ]),
        )
        .check("--crawl");
    run.assert_clean();
    assert_eq!(run.summary("complete"), false);
}

#[test]
fn sitemaps_that_are_named_on_one_server_share_one_survey() {
    let server = Server::of([
        ("/a.xml", &*sitemap_of(["/"])),
        ("/b.xml", &*sitemap_of(["/tea"])),
        ("/", "200 OK\n\n<a href=/tea>Tea</a>"),
        ("/tea", "200 OK\n\nTea"),
    ]);
    let origin = &server.origin;
    let run = Project::new()
        .run(&format!("urls {origin}/a.xml {origin}/b.xml --base-url {SITE} --crawl"));
    assert_eq!((run.stdout.lines().count(), server.requests_for("/tea")), (3, 1), "{}", run.stdout);
}
