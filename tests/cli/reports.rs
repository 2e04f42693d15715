//! The formats for CI systems.

use insta::assert_snapshot;

use crate::support::{Project, Run, listing};

#[test]
fn one_run_writes_every_format_with_paths_from_the_repository_root() {
    let project = Project::with("my site/a,b.xml", include_str!("../../fixtures/broken.xml"));
    let mut command = project.command(
        "check a,b.xml --format github --report gitlab=g --report junit=out/j --report sarif=s",
    );
    let run = Run::of(command.current_dir(project.path("my site")));
    assert_eq!(run.code, 1);
    assert_snapshot!(
        [run.stdout, project.read("my site/g"), project.read("my site/out/j")].join("\n")
    );

    let sarif: serde_json::Value = serde_json::from_str(&project.read("my site/s")).unwrap();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "my%20site/a%2Cb.xml"
    );
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        result["ruleId"]
    );
}

#[test]
fn sarif_keeps_the_worst_5000_and_says_so() {
    let urls = (0..5000).map(|n| format!("@/page-{n}#warning")).chain(["/error".into()]);
    let run = Project::with("a.xml", listing(urls)).run("check a.xml --format sarif");
    let results = run.json()["runs"][0]["results"].as_array().unwrap().clone();
    assert_eq!((results.len(), &results[0]["level"]), (5000, &"error".into()));
    assert!(run.stdout.contains("worst 5,000 of 5,001"));
}

#[test]
fn equal_findings_get_different_fingerprints() {
    let issues =
        Project::with("a.xml", listing(["/a", "/a"])).run("check a.xml --format gitlab").json();
    assert_ne!(issues[0]["fingerprint"], issues[1]["fingerprint"]);
}

#[test]
fn a_clean_file_is_a_passing_case() {
    let junit = Project::with("a.xml", listing(["@/"])).run("check a.xml --format junit").stdout;
    assert!(junit.contains(r#"tests="1" failures="0""#) && junit.contains("<testcase"));
}

#[test]
fn text_from_a_sitemap_stays_text() {
    let project = Project::with(
        "a.xml",
        listing(["<![CDATA[/a\n::error::x%0A</script><img src=x>\u{202e}]]>"]),
    );
    let github = project.run("check a.xml --format github").stdout;
    assert!(github.lines().count() == 1 && github.contains("%250A"));
    for format in ["html", "junit", "sarif"] {
        let report = project.run(&format!("check a.xml --format {format}")).stdout;
        assert!(
            report.contains("img src") && !report.contains("<img") && !report.contains('\u{202e}'),
            "{format}"
        );
    }
}
