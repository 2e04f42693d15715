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
    let run = &sarif["runs"][0];
    let result = &sarif["runs"][0]["results"][0];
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
    let urls = (0..5000)
        .map(|n| format!("https://www.example.com/page-{n}#warning"))
        .chain(["/error".into()]);
    let run = Project::with("a.xml", listing(urls)).run("check a.xml --format sarif");
    let results = run.json()["runs"][0]["results"].as_array().unwrap().clone();
    assert_eq!((results.len(), &results[0]["level"]), (5000, &"error".into()));
    assert!(run.stdout.contains("worst 5,000 of 5,001"));
}

#[test]
fn sarif_has_githubs_fingerprint_only_for_findings_that_share_a_line() {
    let hashes = |text: String| {
        let log = Project::with("a.xml", text).run("check a.xml --format sarif").json();
        [0, 1].map(|index| {
            log["runs"][0]["results"][index]["partialFingerprints"]["primaryLocationLineHash"]
                .clone()
        })
    };
    let one_line = listing(["/a", "/b"]).replace('\n', "");
    let [first, second] = hashes(one_line.clone());
    assert!(first.is_string() && first != second);
    assert!(hashes(one_line.replace("<url>", "\n<url>")).iter().all(serde_json::Value::is_null));
}

#[test]
fn nine_findings_of_one_cause_are_one_block() {
    let run = Project::with("a.xml", listing((0..9).map(|n| format!("/{n}")))).run("check a.xml");
    assert_eq!(run.stdout.matches("error[").count(), 1, "{}", run.stdout);
}

#[test]
fn equal_findings_get_different_fingerprints() {
    let issues =
        Project::with("a.xml", listing(["/a", "/a"])).run("check a.xml --format gitlab").json();
    assert_ne!(issues[0]["fingerprint"], issues[1]["fingerprint"]);
}

#[test]
fn a_clean_file_is_a_passing_case() {
    let junit = Project::with("a.xml", listing(["https://www.example.com/"]))
        .run("check a.xml --format junit")
        .stdout;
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

/// Warnings first, odd dates before the common one, and one section behind nearly every error.
fn shop() -> Project {
    let entry = |path: String, date| {
        format!("<url><loc>https://www.example.com/{path}</loc><lastmod>{date}</lastmod></url>\n")
    };
    let blog = (0..40).map(|n| entry(format!("blog/{n}?utm_source=feed"), "2024-05-06"));
    let odd = [("about", "yesterday"), ("jobs/1", "2024-13-01")]
        .map(|(path, date)| entry(path.into(), date));
    let zeros = (0..3000).map(|n| {
        entry(
            format!("{}/thé-{n}", if n < 20 { "de/blog" } else { "de/products" })
                .replace('é', "%C3%A9"),
            "0000-00-00 00:00:00",
        )
    });
    Project::with(
        "sitemap.xml",
        crate::support::urlset(&blog.chain(odd).chain(zeros).collect::<String>()),
    )
}

#[test]
fn the_main_cause_comes_first_with_a_typical_example() {
    let project = shop();
    let folded = project.run("check").stdout;
    assert_snapshot!(folded);
    assert_eq!(project.run("check --report json=all.json").stdout, folded);
    let all: serde_json::Value = serde_json::from_str(&project.read("all.json")).unwrap();
    assert_eq!(
        (&all["causes"][0]["section"], &all["diagnostics"][0]["cause"]),
        (&"/products/".into(), &3.into())
    );
}

#[test]
fn a_spreadsheet_gets_every_finding_and_no_formula() {
    let project = shop();
    let rows = project
        .write("=a.xml", listing(["=1+é"]))
        .run("check sitemap.xml =a.xml --format csv")
        .stdout;
    assert!(rows.starts_with(
        "\u{feff}severity,rule,url,section,message,help,path,line,column\nerror,relative-url,'\
         =1+é,/,"
    ));
    assert_eq!((rows.lines().count(), rows.matches(",/products/,").count()), (3044, 2980));
    assert!(!rows.contains(",="));
}

#[cfg(unix)]
#[test]
fn no_line_starts_with_a_command_for_the_ci_system() {
    let project = Project::with("::error::a.txt", "https://www.example.com/a b\n::error::b/c");
    project.write("b.xml", listing(["https://www.example.com/"]));
    for command in [
        "check --format concise",
        "check --diff",
        "check",
        "urls",
        "urls --format csv",
        "diff b.xml",
    ] {
        let run = project.run(&format!("{command} ::error::a.txt"));
        assert!(
            !run.stdout.is_empty()
                && !(run.stdout + &run.stderr)
                    .lines()
                    .any(|line| line.trim_start().starts_with("::")),
            "{command}"
        );
    }
}
