//! What is reported: selection, stricter engines, the baseline and yielding.

use crate::support::{Project, SITE, index, listing, urlset};

#[test]
fn a_finding_of_the_second_reading_yields_to_one_of_the_first() {
    let project = Project::with("sitemap.xml", index(["http://localhost:3000/pages.xml"]));
    assert_eq!(project.check("").rules(), ["local-host"]);
    assert_eq!(project.check("--ignore local-host").rules(), ["doubtful-missing-sitemap"]);
}

#[test]
fn a_finding_of_the_first_reading_yields_to_one_of_the_second() {
    let project = Project::with(
        "sitemap.xml",
        listing(["https://www.example.com/a/", "https://www.example.com/b/"]),
    );
    project.write("a/index.html", "A").write("b/index.html", "B");
    let rules = |flags: &str| project.check(&format!("--base-url {SITE}/docs/ {flags}")).rules();
    assert_eq!(rules(""), ["dropped-base-path"]);
    assert_eq!(rules("--ignore dropped-base-path"), ["outside-directory"; 2]);
}

#[test]
fn a_finding_yields_only_about_the_same_value_and_never_to_a_milder_one() {
    let project = Project::with(
        "sitemap.xml",
        listing(["https://www.example.com/a b#c", "https://www.example.com/d#e"]),
    );
    assert_eq!(project.check("").rules(), ["illegal-url-character", "url-fragment"]);
    project.write(
        "sitemaplint.toml",
        "rules = { illegal-url-character = 'warning', url-fragment = 'error' }",
    );
    assert_eq!(
        project.check("").rules(),
        ["illegal-url-character", "url-fragment", "url-fragment"]
    );
}

#[test]
fn only_the_stricter_engine_raises_a_severity() {
    let project = Project::with("maps/index.xml", index(["https://www.example.com/a.xml"]));
    project
        .write("a.xml", listing(["https://www.example.com/"]))
        .write("robots.txt", format!("Sitemap: {SITE}/maps/index.xml"));
    let found = |engine: &str| {
        project.check(&format!("--base-url {SITE} --engine {engine}")).diagnostics().remove(0)
    };
    assert_eq!([&found("bing")["severity"], &found("google")["severity"]], ["warning", "error"]);
    assert!(found("google")["message"].as_str().unwrap().ends_with("(error for Google)"));
}

#[test]
fn a_baseline_never_accepts_a_collapse() {
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/a#b"]));
    let run = project
        .write("sitemaplint.toml", "expect.min-urls = 2")
        .check("--baseline b.json --update-baseline");
    assert_eq!((run.code, run.rules()), (1, vec!["too-few-urls".into()]));
    let written = project.read("b.json");
    assert!(written.contains("url-fragment") && !written.contains("too-few-urls"));
}

#[test]
fn a_hint_is_shown_when_it_is_selected_by_its_own_name() {
    let project = Project::with(
        "sitemap.xml",
        urlset("<url><loc>https://www.example.com/</loc><priority>1</priority></url>"),
    );
    assert_eq!(project.check("--select ignored-field").rules(), ["ignored-field"]);
    project.check("--select value").assert_clean();
    project.check("--select ignored-field --min-severity error").assert_clean();
}
