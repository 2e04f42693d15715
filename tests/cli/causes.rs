//! One cause in place of many symptoms, and what harms most first.

use crate::support::http::Server;
use crate::support::{Project, Run, SITE, findings, listing, sitemap_of};

const NAMES: [&str; 4] = ["air-quality", "bus-stops", "city-budget", "dog-licences"];

fn page(text: &str) -> String {
    format!("200 OK\n\n{text}")
}

fn links(paths: &[String]) -> String {
    paths.iter().map(|path| format!("<a href={path}>More</a>")).collect()
}

fn check(server: &Server, flags: &str) -> Run {
    Project::new().check(&format!("{} --base-url {SITE}/ {flags}", server.origin))
}

#[test]
fn the_pages_that_dead_urls_stand_for_are_not_omitted_too() {
    let mut real = NAMES.map(|name| format!("/dataset/{name}")).to_vec();
    real.push("/forgotten".into());
    let listed = NAMES.map(|name| format!("/{name}"));
    let routes = real.iter().map(|path| (path.clone(), page(&format!("<title>{path}!</title>"))));
    let server = Server::of(routes.chain([
        ("/".into(), page(&links(&real))),
        ("/sitemap.xml".into(), sitemap_of(listed.iter().chain([&"/".to_owned()]))),
    ]));
    let run = check(&server, "--pages");
    assert_eq!(run.json()["causes"][0]["count"], 4);
    assert_eq!(findings(&run)[..2], ["omitted-page /forgotten", "missing-page /air-quality"]);
    assert!(run.stdout.contains("4 pages are missing, and would be found with `/dataset` added"));
    assert_eq!(check(&server, "--pages --ignore missing-page").rules(), ["omitted-page"; 5]);
}

#[test]
fn a_copy_of_a_page_is_no_orphan() {
    let server = Server::of([
        ("/sitemap.xml", sitemap_of(["/", "/copy", "/post"])),
        ("/", page("<a href=/post>Post</a>")),
        ("/post", page("Text")),
        ("/copy", page("Text")),
    ]);
    assert_eq!(findings(&check(&server, "--crawl")), ["identical-pages /copy"]);
}

#[test]
fn a_copy_does_not_hide_that_no_page_has_a_link() {
    let paths = ["/copy", "/a", "/b", "/c", "/d", "/e"];
    let pages =
        paths[1..].iter().zip(1..).map(|(&path, number)| (path, page(&format!("Page {number}"))));
    let others = [
        ("/sitemap.xml", sitemap_of(paths.iter().chain(&["/"]))),
        ("/", page("Home")),
        ("/copy", page("Home")),
    ];
    assert_eq!(
        check(&Server::of(pages.chain(others)), "--crawl").rules(),
        ["identical-pages", "orphan-page"]
    );
}

#[test]
fn a_site_with_no_sitemap_is_told_what_its_server_did() {
    let redirected = Server::of([("/sitemap.xml", "307 Moved\nLocation: /en/sitemap.xml")]);
    let run = check(&redirected, "");
    run.assert_refused("/en/sitemap.xml, where the server answered 404");
    assert!(!run.stderr.contains("noindex"));

    let hidden = Server::of([("/", page("<meta name=robots content=noindex>"))]);
    check(&hidden, "").assert_refused("is marked `noindex` by a meta tag");
}

#[test]
fn a_robots_txt_that_names_only_another_sites_sitemap_is_told_its_own() {
    let with = |lines: &str| {
        let robots = page(&format!("Sitemap: https://shop.example.org/sitemap.xml\n{lines}"));
        check(&Server::of([("/robots.txt", robots), ("/sitemap.xml", sitemap_of(["/"]))]), "")
            .rules()
    };
    assert_eq!(with(""), ["address-mismatch"]);
    assert_eq!(with(&format!("Sitemap: {SITE}/sitemap.xml")), [""; 0]);
}

#[test]
fn media_on_another_host_is_said_to_be_unchecked() {
    let image = "<image xmlns='http://www.google.com/schemas/sitemap-image/1.1'><loc>https://cdn.example.org/a.jpg</loc></image>";
    let sitemap = sitemap_of(["/"]).replace("</url>", &format!("{image}</url>"));
    let run = check(&Server::of([("/sitemap.xml", sitemap), ("/", page("Home"))]), "--pages");
    run.assert_clean();
    assert_eq!(run.summary("not_checked")[0]["target"], "https://cdn.example.org");
    assert_eq!(run.summary("complete"), true);
}

fn site_with_unnamed(urls: [String; 4]) -> Project {
    let project = Project::with("dist/robots.txt", format!("Sitemap: {SITE}/sitemap.xml"));
    project
        .write("dist/sitemap.xml", listing(["https://www.example.com/"]))
        .write("dist/index.html", "Home");
    project.write("dist/sitemap-old.xml", listing(urls));
    project
}

#[test]
fn a_leftover_sitemap_is_one_finding_that_still_fails() {
    for (origin, flags, rule) in
        [("https://old.example.org", "", "foreign-origin"), (SITE, "--pages", "missing-page")]
    {
        let project = site_with_unnamed(NAMES.map(|name| format!("{origin}/{name}/")));
        let arguments = format!("dist --base-url {SITE}/ {flags}");
        let run = project.check(&arguments);
        assert_eq!((run.code, run.rules()), (1, vec![rule.to_owned()]));
        assert!(run.diagnostics()[0]["help"].as_str().unwrap().starts_with("delete it"));

        project.run(&format!("check {arguments} --baseline known.json --update-baseline"));
        assert_eq!(
            project.check(&format!("{arguments} --baseline known.json")).summary("suppressed"),
            4
        );
    }
}

#[test]
fn an_unnamed_sitemap_of_live_pages_is_checked_like_any_other() {
    let project =
        site_with_unnamed(NAMES.map(|name| format!("https://www.example.com/{name}/#top")));
    NAMES.iter().for_each(|name| _ = project.write(format!("dist/{name}/index.html"), name));
    assert_eq!(project.check("dist --pages").rules(), ["url-fragment"; 4]);
}

#[test]
fn an_unnamed_sitemap_that_can_be_mended_is_not_to_be_deleted() {
    let project = site_with_unnamed(NAMES.map(|name| format!("https://example.com/{name}/")));
    assert_eq!(project.check(&format!("dist --base-url {SITE}")).rules(), ["foreign-origin"; 4]);

    let project =
        site_with_unnamed(NAMES.map(|name| format!("https://www.example.com/old/{name}/")));
    NAMES.iter().for_each(|name| _ = project.write(format!("dist/{name}/index.html"), name));
    assert!(project.check("dist --pages").stdout.contains("would be found without `/old`"));
}

#[test]
fn a_sitemap_for_baidu_repeats_the_other_by_design() {
    let project = Project::with(
        "dist/robots.txt",
        format!("Sitemap: {SITE}/sitemap.xml\nSitemap: {SITE}/baidusitemap.xml"),
    );
    project
        .write(
            "dist/sitemap.xml",
            listing(["https://www.example.com/", "https://www.example.com/a"]),
        )
        .write("dist/baidusitemap.xml", listing(["https://www.example.com/a"]));
    project.check("dist").assert_clean();
}

#[test]
fn harm_comes_before_count_and_a_served_line_is_not_quoted() {
    let left_out = [2022, 2023, 2024].map(|year| format!("/{year}/05/post/"));
    let listed = [
        "/",
        "/a?utm_source=x",
        "/b?utm_source=x",
        "/c?utm_source=x",
        "/d?utm_source=x",
        "/hidden",
    ];
    let pages = left_out.iter().map(String::as_str).chain(listed[1..5].iter().copied());
    let routes = pages.zip(1..).map(|(path, number)| (path, page(&format!("Page {number}"))));
    let server = Server::of(routes.chain([
        ("/", page(&links(&left_out))),
        ("/hidden", page("<meta name=robots content=noindex>")),
        ("/sitemap.xml", sitemap_of(listed).replace(">\n<", "><")),
    ]));
    let causes = check(&server, "--pages").json()["causes"].as_array().unwrap().clone();
    let rules: Vec<_> = causes.iter().map(|cause| cause["rule"].as_str().unwrap()).collect();
    assert_eq!(rules, ["noindex-page", "omitted-page", "tracking-parameter"]);

    let text = |rule: &str| {
        Project::new()
            .run(&format!("check {} --base-url {SITE}/ --pages --select {rule}", server.origin))
            .stdout
    };
    assert!(
        !text("noindex-page").contains("<loc>") && text("tracking-parameter").contains("<loc>")
    );
}

#[test]
fn a_move_starts_with_wrong_targets_and_not_with_chains() {
    let rows = NAMES.map(|name| format!("{SITE}/{name},{SITE}/new\n")).concat();
    let project = Project::with("map.csv", format!("from,to\n{rows}{SITE}/old,{SITE}/new\n"));
    let chains = NAMES.map(|name| format!("/{name} /step 301\n")).concat();
    project.write("dist/_redirects", format!("{chains}/step /new 301\n/old /other 301\n"));
    project.write(
        "dist/sitemap.xml",
        listing(["https://www.example.com/new", "https://www.example.com/other"]),
    );
    project.write("dist/new.html", "New").write("dist/other.html", "Other");
    let text = project.run("diff map.csv dist --redirects").stdout;
    assert!(text.starts_with("wrong-target (1)"), "{text}");
    assert!(text.lines().last().unwrap().contains("another page than the map says"), "{text}");
}
