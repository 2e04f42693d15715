//! Each page under `rules/` is its rule's first test.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;

use crate::example::lay_out;
use crate::support::Project;

fn registry() -> Vec<Value> {
    Project::new().run("rules --format json").json().as_array().unwrap().clone()
}

#[test]
fn pages_and_rules_are_one_to_one() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("rules");
    let files =
        walkdir::WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.path().is_file());
    let pages: BTreeSet<_> = files.map(walkdir::DirEntry::into_path).collect();
    let page = |rule: &Value| {
        folder
            .join(rule["group"].as_str().unwrap())
            .join(format!("{}.md", rule["name"].as_str().unwrap()))
    };
    assert_eq!(registry().len(), pages.len());
    assert_eq!(registry().iter().map(page).collect::<BTreeSet<_>>(), pages);
}

/// With `INSTA_UPDATE=always`, the index is written anew.
#[test]
fn the_index_of_rules_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/rules.md");
    let text = std::fs::read_to_string(&path).unwrap();
    let mut index = text.split("\n## ").next().unwrap().to_owned();
    for rules in registry().chunk_by(|one, other| one["group"] == other["group"]) {
        let group = rules[0]["group"].as_str().unwrap();
        index += &format!("\n## {group}\n\n| Rule | Severity | Fix | Finds |\n|---|---|---|---|\n");
        for rule in rules {
            let [name, severity, fix, summary] = ["name", "severity", "fix", "summary"]
                .map(|field| rule[field].as_str().unwrap_or_default().replace('|', "\\|"));
            let link = format!("[`{name}`](../rules/{group}/{name}.md)");
            index += &format!("| {link} | {severity} | {fix} | {summary} |\n");
        }
    }
    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        std::fs::write(&path, index).unwrap();
    } else {
        assert!(text == index, "docs/rules.md is outdated; run the tests with INSTA_UPDATE=always");
    }
}

#[test]
fn every_example_holds() {
    let registry = registry();
    let wrong: Vec<_> = registry
        .par_iter()
        .filter_map(|rule| {
            try_page(rule, &registry).err().map(|why| format!("{}: {why}", rule["name"]))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn try_page(rule: &Value, registry: &[Value]) -> Result<(), String> {
    let name = rule["name"].as_str().unwrap();
    let page = Project::new().run(&format!("explain {name}")).stdout;
    let require =
        |holds: bool, otherwise: &str| if holds { Ok(()) } else { Err(otherwise.to_owned()) };
    let section = |title: &str| page.split("\n## ").find(|section| section.starts_with(title));
    require(page.starts_with(&format!("# {name} (")), "it embeds another rule's page")?;
    require(section("Why it matters").is_some(), "it does not say why")?;
    require(
        page.split("\n\n").take(4).all(|paragraph| !paragraph.contains("](")),
        "the HTML report shows its summary and its first reason as text, so they can hold no link",
    )?;
    let source = section("Source").unwrap_or_default().replace('\n', " ");
    require(
        ["](https://", "our advice", "our own"].iter().any(|mark| source.contains(mark)),
        "it neither links to a source nor says that it is our advice",
    )?;
    let kin: Vec<_> =
        section("See also").unwrap_or_default().split('`').skip(1).step_by(2).collect();
    require(
        !kin.is_empty()
            && kin
                .iter()
                .all(|other| *other != name && registry.iter().any(|rule| rule["name"] == *other)),
        "its \"See also\" must name other rules",
    )?;
    require(
        section("Fix").is_some() != rule["fix"].is_null(),
        "the page and the rule disagree on a fix",
    )?;

    let bad = section("Bad").ok_or("no bad example")?;
    let flags = bad
        .split_once("Checked with `")
        .and_then(|(_, rest)| rest.split('`').next())
        .unwrap_or_default();
    let alone = format!("{flags} --select {name} --min-severity hint");
    let (project, input) = lay_out(bad);
    require(
        project.check(&format!("{input} {alone}")).rules().contains(&name.into()),
        "the bad example passes",
    )?;
    let mut others = project.check(&format!("{input} {flags}")).rules();
    // An example about an index need not come with its sitemaps.
    others.retain(|other| other != name && other != "doubtful-missing-sitemap");
    require(others.is_empty(), &format!("the bad example also fires {others:?}"))?;
    if !rule["fix"].is_null() {
        let fix = format!(
            "{input} {alone} --fix {}",
            if rule["fix"] == "unsafe" { "--unsafe-fixes" } else { "" }
        );
        require(project.check(&fix).rules().is_empty(), "the fix does not mend the bad example")?;
        require(project.check(&fix).summary("fixed") == 0, "the fix does not settle")?;
    }

    let (project, input) = lay_out(section("Good").ok_or("no good example")?);
    let found = [&format!("{flags} --ignore doubtful-missing-sitemap"), &alone]
        .map(|flags| project.check(&format!("{input} {flags}")).rules())
        .concat();
    require(found.is_empty(), &format!("the good example fires {found:?}"))
}

#[test]
fn explain_finds_rules_by_an_engines_message_or_a_near_name() {
    let project = Project::new();
    assert!(project.run(r#"explain "Invalid date""#).stdout.contains("date-without-zone"));
    for (words, answer) in [
        ("temporary error", "No check can"),
        ("my sitemap is html", "wrong-root"),
        ("Submitted URL marked ‘noindex’", "noindex-page"),
        ("hreflang no return tag", "missing-return-link"),
        ("Page with redirekt", "redirected-page"),
        ("Unexpected publication name", "padded-news-name"),
        ("Video is not the main content of the page", "there to show it"),
        ("noindex-page soft-404", "# soft-404"),
        ("Discovered - currently not indexed", "No check can"),
    ] {
        let said = project.run(&format!("explain {words}")).stdout;
        assert!(said.contains(answer) && !said.contains("Yandex"), "{words}: {said}");
    }
    project.run("explain missing-lok").assert_refused("did you mean `missing-loc`?");
}
