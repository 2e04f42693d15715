//! Crawling a shop, a wiki or a blog: safely, within bounds, and without noise.

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE, findings, listing, sitemap_of};

fn links(urls: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    urls.into_iter().map(|url| format!("<a href='{url}'>More</a>")).collect::<Vec<_>>().concat()
}

/// Lists these paths. `html` gives the page for a path, if there is one.
fn site(listed: &[&str], html: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Server {
    let sitemap = listing(listed.iter().map(|path| format!("@{path}")));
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
    project.write("sitemap.xml", listing(["@/", "@/old/", "@/tea/"]));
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
    let mentions_delay =
        |run: &Run| run.summary("assumptions").to_string().contains("--delay 3000");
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
    let project = Project::with("sitemap.xml", listing(listed.map(|path| format!("@/tags{path}"))));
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
