//! `diff --max-broken`

use crate::support::http::Server;
use crate::support::{Project, SITE, sitemap_of};

const GOOD: &str = "200 OK\n\nText";
const NOINDEX: &str = "200 OK\n\n<meta name=robots content=noindex>Text";

/// Saves each night's answers for `/a`, `/b` and `/c` under its name.
fn nights(nights: &[(&str, [&str; 3])]) -> Project {
    let project = Project::new();
    for (name, answers) in nights {
        let routes = ["/a", "/b", "/c"].into_iter().zip(answers.map(String::from));
        let server = Server::of(routes.chain([("/sitemap.xml", sitemap_of(["/a", "/b", "/c"]))]));
        let format = name.rsplit('.').next().unwrap();
        project.run(&format!(
            "urls {} --base-url {SITE} --pages --format {format} -o {name}",
            server.origin
        ));
    }
    project
}

#[test]
fn it_fails_and_speaks_only_when_pages_break() {
    let project = nights(&[
        ("good.csv", [GOOD; 3]),
        ("edited.csv", [GOOD, GOOD, "200 OK\n\nEdited"]),
        ("bad.jsonl", [NOINDEX, "404 Not Found", NOINDEX]),
    ]);
    for command in [
        "good.csv edited.csv --max-broken 0",
        "bad.jsonl good.csv --max-broken 0",
        "good.csv bad.jsonl --max-broken 100%",
    ] {
        let run = project.run(&format!("diff {command} -q"));
        assert_eq!((run.code, run.stdout + &run.stderr), (0, String::new()), "{command}");
    }
    let run = project.run("diff good.csv bad.jsonl --max-broken 2 -q");
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(
        run.stdout + &run.stderr + &project.run("diff good.csv bad.jsonl --format csv").stdout
    );
}

#[test]
fn a_page_that_could_not_be_checked_can_still_break() {
    let project = nights(&[
        ("blind.csv", [GOOD, "401 Unauthorized", NOINDEX]),
        ("bad.csv", [GOOD, NOINDEX, "410 Gone"]),
    ]);
    let run = project.run("diff blind.csv bad.csv --max-broken 0 --format json");
    let page = &run.json()["changed"][0];
    assert_eq!((run.code, run.summary("broken")), (1, 1.into()));
    assert_eq!([&page["url"], &page["reason"]], [&format!("{SITE}/b"), "it is marked noindex"]);
    assert_eq!(
        page["before"],
        serde_json::json!({ "status": 401, "indexable": null, "lastmod": null })
    );
}

#[test]
fn a_list_that_knows_no_page_cannot_pass() {
    let project = nights(&[("good.csv", [GOOD; 3])]);
    project.write("plain.txt", format!("{SITE}/a\n"));
    project.run("diff good.csv plain.txt --max-broken 0 -q").assert_refused("urls --pages");
}
