//! Build folders: finding sitemaps, following indexes, rules across files, and pages.

use insta::assert_snapshot;

use crate::support::{Project, SITE, gzip, index, listing, urlset, with_bom_and_crlf};

#[test]
fn a_site_is_checked_as_a_whole() {
    let project = Project::of_fixtures();
    let command = format!("check site --base-url {SITE} --pages");
    let report = project.run(&command).stdout;
    assert_snapshot!(report);
    project.write(
        "site/robots.txt",
        with_bom_and_crlf(&project.read("site/robots.txt").replace("Disallow", "disallow")),
    );
    assert_eq!(project.run(&command).stdout, report.replace("`Disallow", "`disallow"));
}

#[test]
fn a_missing_child_is_an_error_only_when_the_address_is_given() {
    let project = Project::with(
        "sitemap.xml",
        index(["https://www.example.com/en/sitemap.xml", "https://www.example.com/de/sitemap.xml"]),
    );
    let alone = project.check("sitemap.xml");
    alone.assert_clean();
    assert_eq!(alone.summary("not_checked").as_array().unwrap().len(), 2);

    let inferred = project
        .write("en/sitemap.xml", listing(["https://www.example.com/en/"]))
        .check("sitemap.xml en/sitemap.xml");
    inferred.assert_clean();
    assert_eq!(
        (inferred.summary("files"), &inferred.summary("inferred_addresses")[0]),
        (2.into(), &format!("{SITE}/").into())
    );
    assert_eq!(project.check(&format!("--base-url {SITE}")).rules(), ["missing-sitemap"]);
}

#[test]
fn the_search_skips_what_is_not_a_sitemap() {
    let project = Project::with("public/sitemap.xml", listing(["https://www.example.com/"]));
    project
        .write("public/sitemap.xml.gz", gzip(listing(["https://www.example.com/"])))
        .write("public/More-Sitemap.TXT", format!("{SITE}/more"));
    project
        .write("public/sitemap-notes.txt", "To do\nSee https://www.example.com/")
        .write("public/sitemap-style.xml", "<style/>");
    project
        .write("node_modules/a/sitemap.xml", "")
        .write(".cache/sitemap.xml", "")
        .write(".gitignore", "public");
    let run = project.check("");
    run.assert_clean();
    assert_eq!(
        (run.summary("files"), run.summary("not_checked").as_array().unwrap().len()),
        (2.into(), 2)
    );
    Project::new().run("check").assert_refused("sitemap_index.xml");
}

#[test]
fn separate_sites_are_not_compared() {
    let project = Project::new();
    for site in ["old", "new"] {
        project.write(
            format!("{site}/sitemap.xml"),
            listing(["https://www.example.com/", &format!("https://www.example.com/{site}")]),
        );
        project.write(format!("{site}/robots.txt"), format!("Sitemap: {SITE}/sitemap.xml"));
    }
    for inputs in ["old new", "old/sitemap.xml new/sitemap.xml", "."] {
        project.check(inputs).assert_clean();
    }
}

#[test]
fn pages_are_found_from_a_projects_root() {
    let project = Project::with(
        "public/sitemap.xml",
        listing(["https://www.example.com/", "https://www.example.com/gone/"]),
    );
    assert_eq!(
        project.write("public/index.html", "Home").check("--pages").rules(),
        ["missing-page"]
    );
}

#[test]
fn a_cycle_of_indexes_ends() {
    let project = Project::with("sitemap.xml", index(["https://www.example.com/b.xml"]));
    assert_eq!(
        project.write("b.xml", index(["https://www.example.com/sitemap.xml"])).check("").rules(),
        ["nested-index", "nested-index"]
    );
}

#[test]
fn return_links_are_sought_across_files() {
    let link = |code| {
        format!(
            "<link xmlns='http://www.w3.org/1999/xhtml' rel='alternate' hreflang='{code}' \
             href='https://www.example.com/{code}'/>"
        )
    };
    let page = |code, links: &str| {
        urlset(&format!("<url><loc>https://www.example.com/{code}</loc>{links}</url>"))
    };
    let both = link("en") + &link("de");
    let project = Project::with("sitemap-en.xml", page("en", &both));
    project.write("sitemap-de.xml", page("de", &both)).check("").assert_clean();
    let found = project.write("sitemap-de.xml", page("de", &link("de"))).check("").diagnostics();
    assert_eq!(
        [&found[0]["path"], &found[0]["related"][0]["path"]],
        ["sitemap-en.xml", "sitemap-de.xml"]
    );
}

#[test]
fn pages_map_to_files_as_on_a_static_host() {
    let project = Project::with(
        "maps/sitemap.xml",
        listing([
            "https://www.example.com/docs/a",
            "https://www.example.com/docs/b/",
            "https://www.example.com/docs/caf%C3%A9%20au%20lait/",
            "https://www.example.com/docs/c.pdf",
            "https://www.example.com/docs/A",
        ]),
    );
    project
        .write("out/a/index.html", "A")
        .write("out/b.html", "B")
        .write("out/café au lait/index.html", "C")
        .write("out/c.pdf", "");
    let found = project.check("maps --pages-from out").diagnostics();
    assert_eq!(
        found.iter().map(|found| &found["url"]).collect::<Vec<_>>(),
        [&format!("{SITE}/docs/A")]
    );
    assert_eq!(project.check("maps --pages-from out --sample 2").summary("pages"), 2);
}

#[cfg(unix)]
#[test]
fn no_url_leads_out_of_the_folder() {
    let project = Project::with("secret.xml", listing(["/secret"]));
    let absolute = format!("https://www.example.com/{}", project.path("secret.xml").display());
    let escapes = [
        "https://www.example.com/../secret.xml",
        "https://www.example.com/%2e%2e/secret.xml",
        "https://www.example.com/..%2Fsecret.xml",
        "https://www.example.com/link.xml",
        "https://www.example.com/up/secret.xml",
        &absolute,
    ];
    project.write("site/sitemap.xml", index(escapes));
    for (target, link) in [
        ("../secret.xml", "site/link.xml"),
        ("../secret.xml", "site/sitemap-link.xml"),
        ("..", "site/up"),
    ] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    assert_eq!(project.check(&format!("site --base-url {SITE}")).summary("files"), 1);
}
