//! A first run in the folder of a project.

use crate::support::{Project, Run, SITE, index, listing};

const PAGES: [&str; 4] = ["/", "/a/", "/b/", "/c/"];

fn urls_below(prefix: &str) -> [String; 4] {
    PAGES.map(|page| format!("{SITE}{prefix}{page}"))
}

fn build(project: &Project, folder: &str) {
    project.write(format!("{folder}/sitemap.xml"), listing(urls_below("")));
    for page in PAGES {
        project
            .write(format!("{folder}{page}index.html"), format!("<title>{folder}: {page}</title>"));
    }
}

fn check(project: &Project, folder: &str) -> Run {
    project.check(&format!("{folder} --base-url {SITE} --pages"))
}

#[test]
fn the_build_is_found_and_its_source_left_out() {
    for folder in ["out", ".output/public", ".vitepress/dist"] {
        let project = Project::with("public/sitemap.xml", listing(urls_below("")));
        build(&project, folder);
        let run = check(&project, ".");
        run.assert_clean();
        assert_eq!(run.summary("pages"), 4, "{folder}");
        assert!(run.stdout.contains("for a source of"), "{}", run.stdout);
    }
}

#[test]
fn a_copy_of_the_site_is_one_finding_and_a_translation_none() {
    let project = Project::new();
    build(&project, "dist");
    build(&project, "dist/old");
    assert_eq!(check(&project, "dist").rules(), ["duplicate-url"]);
    project.write("dist/old/sitemap.xml", listing(urls_below("/old")));
    assert!(!check(&project, "dist").rules().contains(&"duplicate-url".into()));
}

#[test]
fn a_stale_shard_is_one_finding_and_a_list_of_recent_pages_none() {
    let project = Project::new();
    build(&project, "dist");
    project.write(
        "dist/sitemap.xml",
        index([
            "https://www.example.com/sitemap-1.xml",
            "https://www.example.com/sitemap_recent.xml",
        ]),
    );
    project.write("dist/sitemap-1.xml", listing(urls_below("")));
    project.write("dist/sitemap_recent.xml", listing(&urls_below("")[..2]));
    check(&project, "dist").assert_clean();
    project.write(
        "dist/sitemap-2.xml",
        listing([
            "https://www.example.com/",
            "https://www.example.com/a/",
            "https://www.example.com/b/",
            "https://www.example.com/deleted/",
        ]),
    );
    assert_eq!(check(&project, "dist").rules(), ["duplicate-url"]);
}

#[test]
fn a_cname_puts_the_site_at_the_top_of_its_host() {
    let project = Project::with("dist/CNAME", "www.example.com\r\n");
    build(&project, "dist");
    project.write("dist/sitemap.xml", listing(urls_below("/repo")));
    let run = project.check("dist --pages");
    assert!(
        run.rules() == ["missing-page"; 4] && run.stdout.contains("drop `/repo`"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_wrong_line_of_robots_txt_gets_the_sitemap_that_is_there() {
    for line in [format!("{SITE}/sitemap_index.xml"), "https://old.example.org/map.xml".into()] {
        let project = Project::with("dist/robots.txt", format!("Sitemap: {line}"));
        build(&project, "dist");
        let said = check(&project, "dist").stdout;
        assert!(said.contains(&format!("sitemap is `{SITE}/sitemap.xml`")), "{said}");
    }
}

#[test]
fn rules_that_we_do_not_read_are_named() {
    let project = Project::with("dist/.htaccess", "Redirect 301 /old/ /a/");
    build(&project, "dist");
    project.write("old.xml", listing(["https://www.example.com/old/"]));
    let diff = project.run(&format!("diff old.xml dist --base-url {SITE} --redirects"));
    for said in [check(&project, "dist").stdout, diff.stderr] {
        assert!(said.contains("Did not read dist/.htaccess"), "{said}");
    }
}
