//! The HTML report in a real browser. `.ci/run` installs Chromium and includes this test.

use std::process::Command;

use crate::support::{Project, listing};

/// The page's markup, without its scripts, once they have run.
fn open(project: &Project, fragment: &str) -> String {
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--dump-dom",
    ]);
    chromium
        .arg("--host-resolver-rules=MAP * ~NOTFOUND")
        .arg(format!("--user-data-dir={}", project.path("profile").display()));
    let output = chromium
        .arg(format!("file://{}#{fragment}", project.path("report.html").display()))
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap().split("<script").next().unwrap().to_owned()
}

#[test]
#[ignore = "needs chromium on the PATH"]
fn the_page_shows_a_few_findings_and_searches_them_all() {
    let urls = (0..20_000)
        .map(|n| format!("/page-{n}"))
        .chain(["@/&lt;img src=x onerror=alert(1)>".into()]);
    let project = Project::with("a.xml", listing(urls));
    project.run("check a.xml --format html -o report.html");

    let whole = open(&project, "");
    assert!(
        whole.contains("20,001 of 20,001") && whole.contains("&lt;img") && !whole.contains("<img")
    );
    assert_eq!(whole.matches("<li").count(), 6);
    let searched = open(&project, "q=PAGE-19999");
    assert!(
        searched.contains(">1 of 20,001")
            && searched.contains("<mark class=\"\">/page-19999</mark>")
    );
}
