//! Following links: what is requested, the limits, and the table of a crawl.

use itertools::Itertools;

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE, listing};

fn on(server: &Server, command: &str, flags: &str) -> Run {
    Project::new().run(&format!("{command} {} --base-url {SITE} {flags}", server.origin))
}

fn urls_of(run: &Run, rule: &str) -> Vec<String> {
    let found = run.diagnostics().into_iter().filter(|found| found["rule"] == rule);
    found.map(|found| found["url"].as_str().unwrap().replace(SITE, "")).collect()
}

fn links(paths: &str) -> String {
    paths.split(' ').map(|path| format!("<a href='{path}'>")).join("")
}

fn shop() -> Server {
    let page = |paths: &str| format!("200 OK\n\n{}", links(paths));
    Server::of([
        ("/robots.txt", "200 OK\n\nUser-agent: *\nDisallow: /private".to_owned()),
        (
            "/sitemap.xml",
            format!(
                "200 OK\n\n{}",
                listing([
                    "https://www.example.com/",
                    "https://www.example.com/tea",
                    "https://www.example.com/offer"
                ])
            ),
        ),
        ("/", page("/old /guides/ /private /login /menu.pdf /tags/a //other.invalid/")),
        ("/old", "301 Moved\nLocation: /tea".into()),
        ("/login", "302 Found\nLocation: /private/login".into()),
        ("/tea", page("/ /tea#top")),
        ("/offer", page("/tea")),
        ("/guides/", page("green")),
        ("/guides/green", page("/gone")),
    ])
}

#[test]
fn one_step_asks_only_for_what_may_be_an_omitted_page() {
    let server = shop();
    let run = on(&server, "check --format json", "--pages");
    assert_eq!((urls_of(&run, "omitted-page"), run.rules().len()), (vec!["/guides/".into()], 1));
    assert_eq!(
        ["/private", "/menu.pdf", "/tags", "/guides/green"].map(|path| server.requests_for(path)),
        [0; 4]
    );
    assert_eq!((run.summary("complete"), run.summary("pages")), (true.into(), 3.into()));
}

#[test]
fn a_crawl_finds_both_differences_and_asks_for_each_url_once() {
    let server = shop();
    let run = on(&server, "check --format json", "--crawl");
    assert_eq!(urls_of(&run, "omitted-page"), ["/guides/", "/guides/green"]);
    assert_eq!(urls_of(&run, "orphan-page"), ["/offer"]);
    assert!(server.requests().iter().all_unique() && server.requests_for("/private") == 0);
}

#[test]
fn the_table_of_a_crawl_is_the_audit_and_reads_back_as_the_sitemap() {
    let table = on(&shop(), "urls", "--crawl").stdout;
    let row = |line: &str| {
        let cells = line.split(',').collect_vec();
        [0, 5, 9, 10, 11, 12].map(|column| cells[column]).join(",").replace(SITE, "")
    };
    insta::assert_snapshot!(table.lines().map(row).join("\n"));
    let project = Project::with("audit.csv", &table);
    project.write("audit.jsonl", on(&shop(), "urls", "--crawl --format jsonl").stdout);
    let totals = project.run("diff audit.csv audit.jsonl --format json").json()["summary"].clone();
    assert_eq!([&totals["old"], &totals["new"]], [3, 3]);
}

#[test]
fn an_endless_site_ends_at_the_limit() {
    let server = Server::start(|_, path, stream| match path {
        "/sitemap.xml" => respond(
            stream,
            "200 OK",
            listing(["https://www.example.com/", "https://www.example.com/offer"]),
        ),
        _ if path.ends_with('/') || path == "/offer" => {
            let depth = path.matches('/').count();
            respond(
                stream,
                "200 OK",
                path.to_owned() + &links(&format!("a{depth}/ b{depth}/ c{depth}/")),
            )
        }
        _ => respond(stream, "404 No", ""),
    });
    let step = on(&server, "check --format json", "--pages --max-pages 2");
    assert!(step.summary("not_checked")[0]["reason"].to_string().contains("--crawl"));
    assert_eq!((step.summary("complete"), step.rules().len()), (true.into(), 2));

    let before = server.requests_for("/a") + server.requests_for("/b") + server.requests_for("/c");
    let crawl = on(&server, "check --format json", "--crawl --max-pages 20 --ignore omitted-page");
    assert!(crawl.summary("not_checked")[0]["reason"].to_string().contains("--max-pages"));
    assert_eq!((crawl.summary("complete"), crawl.rules().len()), (false.into(), 0));
    assert_eq!(
        ["/a", "/b", "/c"].map(|path| server.requests_for(path)).iter().sum::<usize>(),
        before + 20
    );
}

#[test]
fn a_folder_whose_host_answers_every_path_is_crawled_to_an_end() {
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/"]));
    project.write("index.html", links("a/ b/ /x/1")).write("_redirects", "/x/* /x/x/:splat 301");
    let run = project.check("--crawl --hosting cloudflare-pages");
    run.assert_clean();
    assert_eq!(run.summary("complete"), true);
}

#[test]
fn one_shard_of_several_omits_nothing() {
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/"]));
    project.write("index.html", links("/a.html /b.html")).write("a.html", "A").write("b.html", "B");
    project.write("robots.txt", "User-agent: *\nDisallow: /b");
    assert_eq!(urls_of(&project.check("sitemap.xml --pages"), "omitted-page"), ["/a.html"]);
    project
        .write("sitemap-more.xml", listing(["https://www.example.com/a.html"]))
        .check("sitemap.xml --pages")
        .assert_clean();
    project.check("sitemap-more.xml --pages").assert_clean();
}

#[test]
fn an_omitted_page_is_reported_beside_its_neighbours() {
    let project = Project::with("sitemap-1.xml", listing(["https://www.example.com/"]));
    project
        .write("sitemap-2.xml", listing(["https://www.example.com/blog/a.html"]))
        .write("blog/a.html", "A");
    let found = project
        .write("index.html", links("blog/b.html"))
        .write("blog/b.html", "B")
        .check("--pages --min-severity hint --select page")
        .diagnostics();
    assert_eq!(
        found.iter().map(|found| [&found["rule"], &found["path"]]).collect_vec(),
        [["omitted-page", "sitemap-2.xml"]]
    );
}

#[test]
fn a_graver_rule_obeys_what_was_said_of_the_older_one() {
    let project = Project::with(
        "sitemap.xml",
        listing([
            "https://www.example.com/0.html",
            "https://www.example.com/1.html",
            "https://www.example.com/2.html",
        ]),
    );
    let hide = |page: usize| {
        project.write(format!("{page}.html"), format!("<meta name=robots content=noindex>{page}"))
    };
    hide(0).write("1.html", "One").write("2.html", "Two");
    project.check("--pages --baseline one.json --update-baseline").assert_clean();
    hide(1);
    hide(2)
        .check("--pages --select noindex-page --baseline all.json --update-baseline")
        .assert_clean();

    assert_eq!(project.check("--pages").rules(), ["noindex-site"]);
    assert_eq!(project.check("--pages --baseline one.json").rules(), ["noindex-site"]);
    assert_eq!(project.check("--pages --ignore noindex-site").rules(), ["noindex-page"; 3]);
    project.check("--pages --baseline all.json").assert_clean();
    project.check("--pages --ignore noindex-page").assert_clean();
    for config in
        ["rules.noindex-page = 'off'", "[[override]]\nurls = ['**']\nrules.noindex-page = 'off'"]
    {
        project.write("sitemaplint.toml", config).check("--pages").assert_clean();
        assert_eq!(project.check("--pages --select noindex-site").rules(), ["noindex-site"]);
    }
}

#[test]
fn an_update_without_a_crawl_keeps_the_accepted_orphans() {
    let project = Project::with(
        "sitemap.xml",
        listing(["https://www.example.com/", "https://www.example.com/a.html"]),
    );
    project.write("index.html", "Home").write("a.html", "A");
    for flag in ["--crawl", "--pages"] {
        project.check(&format!("{flag} --baseline known.json --update-baseline")).assert_clean();
        assert!(project.read("known.json").contains("orphan-page"), "{flag}");
    }
}

#[test]
fn the_user_agent_can_be_chosen() {
    let server = Server::of([("/sitemap.xml", "403 Forbidden")]);
    on(&server, "check", "--user-agent Auditor/1").assert_refused("--user-agent");
    assert!(server.requests().iter().all(|head| head.contains("user-agent: auditor/1")));
}

#[test]
fn a_plain_check_says_that_there_are_pages_to_look_at() {
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/"]));
    let mentions_pages =
        |flags: &str| project.run(&format!("check {flags}")).stdout.contains("--pages");
    assert!(!mentions_pages(""));
    project.write("index.html", "Home");
    assert!(mentions_pages("") && !mentions_pages("--pages") && !mentions_pages("-q"));
}
