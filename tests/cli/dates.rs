//! `--previous`, and what `diff` says has changed.

use itertools::Itertools;

use crate::support::http::Server;
use crate::support::{Project, Run, SITE, listing};

const PAGES: [&str; 3] = ["a", "b", "c"];

/// Each page has this `lastmod`, if any, and the text at its place in `texts`.
fn build(project: &Project, folder: &str, lastmod: &str, texts: &[&str]) {
    let date =
        if lastmod.is_empty() { String::new() } else { format!("<lastmod>{lastmod}</lastmod>") };
    let names = || (b'a'..).map(char::from).take(texts.len());
    let sitemap = listing(names().map(|name| format!("https://www.example.com/{name}/")));
    project.write(
        format!("{folder}/sitemap.xml"),
        sitemap.replace("</loc>", &format!("</loc>{date}")),
    );
    for (name, text) in names().zip(texts) {
        let page = format!("<link href=/{folder}.css><p>{name} {text}<footer>{folder}</footer>");
        project.write(format!("{folder}/{name}/index.html"), page);
    }
}

fn run(project: &Project, command: &str) -> Run {
    project.run(&format!("{command} --base-url {SITE}"))
}

fn dates(project: &Project, folder: &str) -> Vec<String> {
    let rows = run(project, &format!("urls {folder} --format csv")).stdout;
    rows.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().into()).collect()
}

#[test]
fn dates_stay_true_over_a_chain_of_releases() {
    let day = |day: usize| format!("2026-03-{day:02}T12:00:00Z");
    let edits = [["", "", ""], ["1", "", ""], ["1", "2", ""], ["3", "2", ""], ["3", "2", ""]];
    let generators: [fn(String) -> String; 3] =
        [|now| now, |_| "2026-03-01T12:00:00Z".into(), |_| String::new()];
    for stamp in generators {
        let project = Project::new();
        for (number, texts) in edits.iter().enumerate() {
            let folder = format!("r{number}");
            let now = day(number + 1);
            build(&project, &folder, &stamp(now.clone()), texts);
            if number > 0 {
                let flags = "--previous last.csv --fix --unsafe-fixes --deny-warnings";
                let fixed = run(&project, &format!("check {folder} --now {now} {flags}"));
                assert_eq!(fixed.code, 0, "{}{}", fixed.stdout, fixed.stderr);
            }
            assert_eq!(run(&project, &format!("urls {folder} --pages -o last.csv")).code, 0);
        }
        assert_eq!(dates(&project, "r4"), [day(4), day(3), stamp(day(1))]);
    }
}

#[test]
fn a_new_theme_is_said_once_and_the_earlier_dates_are_restored() {
    let project = Project::new();
    build(&project, "old", "2025-01-10", &[""; 5]);
    build(&project, "new", "2026-02-01", &["Share this"; 5]);
    let fixed = run(&project, "check new --previous old --fix --unsafe-fixes --deny-warnings");
    assert!(fixed.code == 0 && fixed.stdout.contains("5 of 5 pages differ"), "{}", fixed.stdout);
    assert_eq!(dates(&project, "new"), ["2025-01-10"; 5]);
}

#[test]
fn a_previous_release_that_does_not_fit_is_refused_and_nothing_is_written() {
    let project = Project::new();
    build(&project, "old", "2025-01-10", &PAGES);
    build(&project, "new", "2026/02/27", &PAGES);
    run(&project, "urls old --format csv -o plain.csv");
    let list = run(&project, "urls old --pages").stdout;
    project.write("other.csv", list.replace("example.com", "example.org"));
    project.write("later.csv", list.replace(",2:", ",3:"));
    for (old, cause) in [
        ("absent", "cannot read absent"),
        ("plain.csv", "urls --pages"),
        ("other.csv", "another site"),
        ("later.csv", "another version"),
    ] {
        let flags = "--fix --baseline known.json --update-baseline";
        let refused = run(&project, &format!("check new --previous {old} {flags}"));
        assert!(refused.code == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
        assert_eq!(dates(&project, "new"), ["2026/02/27"; 3]);
        assert!(!project.path("known.json").exists());
    }
}

#[test]
fn a_release_that_is_held_against_itself_gets_a_warning() {
    let project = Project::new();
    build(&project, "new", "2025-01-10", &PAGES);
    assert!(run(&project, "check new --previous ./new/").stderr.contains("with itself"));
}

#[test]
fn the_config_names_the_previous_release_from_its_own_folder() {
    let project = Project::new();
    build(&project, "site/old", "2025-01-10", &PAGES);
    build(&project, "site/new", "2025-06-01", &PAGES);
    project.write("site/sitemaplint.toml", "previous = 'old'");
    assert_eq!(run(&project, "check site/new --format json").rules(), ["needless-lastmod"; 3]);
}

#[test]
fn diff_puts_the_worst_first_and_lists_each_url_once() {
    let night = |paths: [&str; 4], pages: [&str; 3]| {
        let sitemap = format!("200 OK\n\n{}", listing(paths));
        let routes = ["/a", "/b", "/c"].into_iter().zip(pages.map(String::from));
        Server::of(routes.chain([("/sitemap.xml", sitemap)]))
    };
    let old = night(
        [
            "https://www.example.com/a",
            "https://www.example.com/b",
            "https://www.example.com/c",
            "https://www.example.com/dropped",
        ],
        ["200 OK\n\nA", "200 OK\n\nB", "200 OK\n\nC"],
    );
    let new = night(
        [
            "https://www.example.com/fresh",
            "https://www.example.com/a",
            "https://www.example.com/b",
            "https://www.example.com/c",
        ],
        ["200 OK\n\nEdited", "500 Oops", "200 OK\n\nC"],
    );
    let project = Project::new();
    let diff = |flags| run(&project, &format!("diff {} {} {flags}", old.origin, new.origin)).stdout;
    insta::assert_snapshot!(diff("--pages"));
    let lines = diff("--pages --format lines").replace(SITE, "");
    assert_eq!(lines.lines().collect_vec(), ["/fresh", "/a", "/b", "/dropped"]);
    assert_eq!(diff("--pages --format csv").matches(",changed,").count(), 2);
    assert!(!diff("--format csv").contains("changed"));
}

#[test]
fn a_date_that_moves_alone_is_a_change_only_where_the_content_is_unknown() {
    let project = Project::new();
    build(&project, "old", "2025-01-10", &PAGES);
    build(&project, "new", "2025-06-01", &PAGES);
    let changed =
        |flags| run(&project, &format!("diff old new --format json {flags}")).summary("changed");
    assert_eq!([changed(""), changed("--pages")], [3, 0]);
}

#[test]
fn an_update_of_the_baseline_names_what_it_accepts_and_drops() {
    let project = Project::new();
    let update = |url| {
        project.write(
            "sitemap.xml",
            listing(["https://www.example.com/", "https://www.example.com/kept fault", url]),
        );
        project.run("check sitemap.xml --baseline known.json --update-baseline").stderr
    };
    update("https://www.example.com/first fault");
    insta::assert_snapshot!(update("https://www.example.com/second fault"));
}
