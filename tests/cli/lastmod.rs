//! `sitemaplint lastmod`

use crate::support::{Project, Run, SITE, gzip, index, urlset, with_bom_and_crlf};

const OLD: &str = "2025-01-10";
const STAMP: &str = "2026-03-01T08:00:00Z";

fn entries(names: &str, lastmod: &str) -> String {
    urlset(
        &names
            .chars()
            .map(|name| {
                format!("<url><loc>{SITE}/{name}/</loc><lastmod>{lastmod}</lastmod></url>\n")
            })
            .collect::<Vec<_>>()
            .concat(),
    )
}

/// A site with a page for each letter, whose history has been started with the date `OLD`.
fn site(names: &str) -> Project {
    let project = Project::with("dist/sitemap.xml", entries(names, OLD));
    names.chars().for_each(|name| {
        _ = project.write(format!("dist/{name}/index.html"), format!("<p>Page {name}"))
    });
    assert!(lastmod(&project, "").stdout.contains("Started a history"));
    project.write("dist/sitemap.xml", entries(names, STAMP));
    project
}

fn lastmod(project: &Project, flags: &str) -> Run {
    project.run(&format!(
        "lastmod dist --base-url {SITE} --history history.csv --now 2026-03-01T12:00:00Z {flags}"
    ))
}

fn dates(project: &Project) -> Vec<String> {
    let rows = project.run(&format!("urls dist --base-url {SITE} --format csv")).stdout;
    rows.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().into()).collect()
}

#[test]
fn each_kind_of_page_gets_its_date_and_a_second_run_changes_nothing() {
    let project = site("abcde");
    project.write(
        "dist/sitemap.xml",
        entries("abcdef", STAMP).replacen(
            &format!("/b/</loc><lastmod>{STAMP}</lastmod>"),
            "/b/</loc><lastmod/>",
            1,
        ),
    );
    project.write("dist/b/index.html", "Edited").write("dist/f/index.html", "New");
    project.write("dist/d/index.html", "<div id=root></div><script src=/app.js></script>");
    project.write("dist/e/index.html", "<p>Text ".repeat(300_000));
    std::fs::remove_file(project.path("dist/c/index.html")).unwrap();

    let shown = lastmod(&project, "--diff");
    assert!(
        shown.code == 1
            && shown.stdout.contains("+++ dist/sitemap.xml")
            && dates(&project)[0] == STAMP
    );
    let run = lastmod(&project, "");
    assert_eq!(
        (run.code, dates(&project)),
        (0, [OLD, "2026-03-01T12:00:00Z", OLD, STAMP, STAMP, STAMP].map(String::from).to_vec())
    );
    insta::assert_snapshot!(run.stdout + &project.read("history.csv"));

    let files = || [project.read("history.csv"), project.read("dist/sitemap.xml")];
    let before = files();
    project.run(&format!("lastmod dist --base-url {SITE} --history history.csv --now 2027-01-01"));
    assert_eq!(files(), before);
}

#[test]
fn an_index_follows_its_shards_and_a_packed_copy_its_original() {
    let project = site("abc");
    let dated =
        |index: String| index.replace("</loc>", &format!("</loc><lastmod>{STAMP}</lastmod>"));
    project.write(
        "dist/sitemap.xml",
        dated(index([
            "https://www.example.com/sitemap-1.xml",
            "https://www.example.com/sitemap-2.xml.gz",
        ])),
    );
    project
        .write("dist/sitemap-1.xml", entries("a", STAMP))
        .write("dist/sitemap-1.xml.gz", gzip(entries("a", STAMP)));
    project
        .write("dist/sitemap-2.xml.gz", gzip(entries("bc", "2025-06-01")))
        .write("dist/c/index.html", "Edited");
    assert_eq!(lastmod(&project, "").code, 0);
    assert_eq!(dates(&project), [OLD, OLD, "2025-06-01"]);
    let written = project.read("dist/sitemap.xml");
    assert!(
        written.contains(&format!("1.xml</loc><lastmod>{OLD}"))
            && written.contains("gz</loc><lastmod>2025-06-01")
    );
    assert!(project.run("urls dist/sitemap-1.xml.gz --format csv").stdout.contains(OLD));
}

#[test]
fn a_page_behind_a_redirect_that_adds_its_slash_is_compared() {
    let project = site("ab");
    for generated in [OLD, STAMP] {
        project.write("dist/sitemap.xml", entries("ab", generated).replace("/b/", "/b"));
        assert!(!lastmod(&project, "--hosting github-pages").stdout.contains("unread"));
        assert_eq!(dates(&project), [OLD, OLD]);
    }
}

#[test]
fn other_selectors_move_no_date_but_hide_no_edit_elsewhere() {
    let project = site("ab");
    project
        .write("sitemaplint.toml", "ignore-content = ['p']")
        .write("dist/a/index.html", "<p>Page a</p>Rain");
    project.write("dist/b/index.html", "Edited");
    assert!(lastmod(&project, "").stdout.contains("Took 1 page to be unchanged"));
    assert_eq!(dates(&project), [OLD, STAMP]);
    project.write("sitemaplint.toml", "ignore-content = ['div > p']");
    lastmod(&project, "").assert_refused("`tag`, `#id` or `.class`");
}

#[test]
fn a_history_that_cannot_be_trusted_is_refused_and_nothing_is_written() {
    let project = site("abc");
    let whole = project.read("history.csv");
    let list = project.run(&format!("urls dist --base-url {SITE} --pages")).stdout;
    let mut damaged: Vec<_> = (0..whole.len() - 1)
        .step_by(13)
        .map(|end| (whole[..end].to_owned(), "the history"))
        .collect();
    damaged.extend([
        (whole.replace("example.com", "example.org"), "another site"),
        (whole.replace("version 1", "version 2"), "later version"),
        (whole.replacen(OLD, "10.01.2025", 1), "line 3"),
        (whole.replace("/b/", "/a/"), "line 4 repeats"),
        (whole.replace("# end", "=======\n# end"), "`=======`"),
        (list.replace(STAMP, "01/02/2025"), "has the date `01/02/2025`"),
        (list[..list.len() - 30].to_owned(), "cut off"),
        (format!("{SITE}/a/\n"), "neither a history"),
    ]);
    for (history, cause) in damaged {
        project.write("history.csv", &history);
        lastmod(&project, "").assert_refused(cause);
        assert_eq!(
            (project.read("history.csv"), project.read("dist/sitemap.xml")),
            (history, entries("abc", STAMP))
        );
    }
}

#[test]
fn a_history_is_read_as_people_save_it_and_serves_as_a_previous_release() {
    let project = site("abc");
    let whole = project.read("history.csv");
    let run =
        project.check(&format!("dist --base-url {SITE} --previous history.csv --select date"));
    assert_eq!(run.rules(), ["needless-lastmod"; 3]);
    let list = project.run(&format!("urls dist --base-url {SITE} --pages")).stdout;
    for saved in [
        list.replace(STAMP, "2025/01/10"),
        whole.replace(',', ";"),
        whole.replace('\n', ",\n"),
        with_bom_and_crlf(&whole),
        whole.trim_end().into(),
        whole.replace("version 1", "version 1,,").replace("# end", "# end,,\n,,"),
    ] {
        project.write("history.csv", saved).write("dist/sitemap.xml", entries("abc", STAMP));
        assert_eq!((lastmod(&project, "").code, dates(&project)), (0, vec![OLD.into(); 3]));
    }
}

#[test]
fn a_build_with_no_pages_or_a_lost_shard_does_not_pass() {
    let project = Project::with("dist/sitemap.xml", entries("ab", STAMP));
    lastmod(&project, "").assert_refused("--pages-from");
    assert!(!project.path("history.csv").exists());

    let project = site("ab");
    project
        .write(
            "dist/sitemap.xml",
            index([
                "https://www.example.com/sitemap-1.xml",
                "https://www.example.com/sitemap-2.xml",
            ]),
        )
        .write("dist/sitemap-1.xml", entries("a", STAMP));
    let run = lastmod(&project, "");
    assert!(run.code == 2 && run.stderr.contains("sitemap-2.xml"), "{}", run.stderr);
    assert!(
        project.read("dist/sitemap-1.xml").contains(OLD)
            && project.read("history.csv").contains("/b/")
    );
}

#[test]
fn a_theme_that_first_comes_in_a_tiny_build_loses_no_date() {
    let project = site("abcdefgh");
    let theme = |names: &str| {
        names.chars().for_each(|name| {
            _ = project.write(format!("dist/{name}/index.html"), format!("<p>Page {name}<p>Share"))
        })
    };
    theme("a");
    project.write("dist/sitemap.xml", entries("a", STAMP));
    assert!(lastmod(&project, "").stdout.contains("Did not record"));
    assert_eq!(dates(&project), [STAMP]);
    theme("bcdefgh");
    project.write("dist/sitemap.xml", entries("abcdefgh", STAMP));
    assert!(lastmod(&project, "").stdout.contains("Took the theme to have changed"));
    assert_eq!(dates(&project), [OLD; 8]);
}
