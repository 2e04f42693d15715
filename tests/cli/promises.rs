//! Names and formats that users depend on. Lines may be added to these snapshots, never changed or
//! removed, and the files under `fixtures/stored` are never edited.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{Project, SITE, listing};

#[test]
fn rule_names() {
    let rules = Project::new().run("rules --format json").json();
    let name = |rule: &Value| {
        format!("{}/{}\n", rule["group"].as_str().unwrap(), rule["name"].as_str().unwrap())
    };
    assert_snapshot!(rules.as_array().unwrap().iter().map(name).collect::<String>());
}

/// A gate depends on the first, and `--fix` in a hook on the second.
#[test]
fn severities_and_the_safety_of_fixes() {
    let rules = Project::new().run("rules --format json").json();
    let line = |rule: &Value| {
        ["name", "severity", "fix"].map(|field| rule[field].as_str().unwrap_or("-")).join(" ")
            + "\n"
    };
    assert_snapshot!(rules.as_array().unwrap().iter().map(line).collect::<String>());
}

#[test]
fn commands_and_flags() {
    let flags = |command: &str| {
        let help = Project::new().run(&format!("help {command}")).stdout;
        let lines = help
            .lines()
            // A description is indented further, and one of its lines may start with a flag.
            .filter(|line| !line.starts_with("        "))
            .map(str::trim_start)
            .filter(|line| line.starts_with('-') && !line.starts_with("- "));
        let words = lines.flat_map(|line| {
            line.split([' ', ','])
                .filter(|word| !word.is_empty())
                .take_while(|word| word.starts_with('-'))
        });
        words.map(|flag| format!("{command} {flag}\n")).collect::<BTreeSet<_>>()
    };
    assert_snapshot!(
        [
            "check",
            "explain",
            "rules",
            "urls",
            "diff",
            "lastmod",
            "rewrite",
            "split",
            "completions",
            "man"
        ]
        .into_iter()
        .flat_map(flags)
        .collect::<String>()
    );
}

fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(object) => {
            object.iter().for_each(|(key, value)| fields(value, &format!("{path}.{key}"), found))
        }
        Value::Array(items) => {
            items.iter().for_each(|item| fields(item, &format!("{path}[]"), found))
        }
        Value::Null => {}
        Value::Bool(_) => _ = found.insert(format!("{path}: boolean\n")),
        Value::Number(_) => _ = found.insert(format!("{path}: number\n")),
        Value::String(_) => _ = found.insert(format!("{path}: string\n")),
    }
}

#[test]
fn json_fields() {
    let project = Project::of_fixtures();
    let moved = ["a", "b", "c"].map(|page| format!("<url><loc>https://a.com/{page}</loc></url>"));
    project.write(
        "old.xml",
        project.read("good/core.xml").replace("</urlset>", &(moved.concat() + "</urlset>")),
    );
    project.write(
        "new.xml",
        project
            .read("old.xml")
            .replace("2024", "2020")
            .replace("https://a", "http://a")
            .replace("</loc></url><url><loc>", "/</loc></url><url><loc>")
            .replace("com/c<", "com/c/<")
            .replace("tea?", "pot?"),
    );
    project
        .write("moved/sitemap.xml", listing(["https://www.example.com/a.html"]))
        .write("moved/a.html", "A")
        .write("moved/_redirects", "/ /a.html 301");
    let commands = [
        ("check", "check bad/values.xml site --format json"),
        ("statistics", "check bad/values.xml --format json --statistics"),
        ("rules", "rules --format json"),
        ("diff", "diff old.xml new.xml --format json"),
        ("diff", "diff good/core.xml moved --redirects --format json"),
    ];
    let mut found = BTreeSet::new();
    for (name, command) in commands {
        fields(&project.run(command).json(), name, &mut found);
    }
    assert_snapshot!(found.into_iter().collect::<String>());
}

#[test]
fn stored_lists_keep_what_their_pages_answered() {
    let project = Project::of_fixtures();
    project.write(
        "site/sitemap.xml",
        listing([
            "https://www.example.com/",
            "https://www.example.com/a/",
            "https://www.example.com/gone/",
        ]),
    );
    project.write("site/index.html", "<main>Home</main>");
    project.write("site/a/index.html", "<meta name=robots content=noindex><main>Edited</main>");
    for (version, what) in [
        ("v2", &["indexable"][..]),
        ("v3", &["content", "indexable"]),
        ("v4", &["content", "indexable"]),
    ] {
        for format in ["csv", "jsonl"] {
            let list = format!("stored/{version}/pages.{format}");
            let run =
                project.run(&format!("diff {list} site --base-url {SITE} --pages --format json"));
            let changed = run.json()["changed"].take();
            assert_eq!(changed.as_array().unwrap().len(), 1, "{list}");
            assert_eq!(
                [&changed[0]["url"], &changed[0]["what"]],
                [&format!("{SITE}/a/").into(), &serde_json::json!(what)]
            );
        }
    }
}

#[test]
fn stored_histories_and_lists_keep_their_dates_and_tell_an_edit() {
    for name in
        ["v3/pages.csv", "v3/pages.jsonl", "v4/pages.csv", "v4/pages.jsonl", "v4/history.csv"]
    {
        let project = Project::of_fixtures();
        project.write(
            "new/sitemap.xml",
            listing(["https://www.example.com/", "https://www.example.com/a/"]),
        );
        project
            .write("new/index.html", "<main>Home</main>")
            .write("new/a/index.html", "<main>Edited</main>");
        for _ in 0..2 {
            let run = project
                .run(&format!("lastmod new --history stored/{name} --now 2026-03-01T12:00:00Z"));
            assert_eq!(run.code, 0, "{name}: {}", run.stderr);
            let sitemap = project.read("new/sitemap.xml");
            assert!(
                sitemap.contains("com/</loc><lastmod>2026-01-10<")
                    && sitemap.contains("/a/</loc><lastmod>2026-03-01T"),
                "{name}: {sitemap}"
            );
        }
    }
}

#[test]
fn stored_files_of_every_format_version_still_open() {
    let project = Project::of_fixtures();
    let urls = [
        "https://www.example.com/pricing/",
        "https://www.example.com/a#b/",
        "https://www.example.com/a#b/",
        "https://www.example.com/legacy/a b",
        "https://www.example.de/",
    ];
    project.write("stored/v1/sitemap-7.xml", listing(urls).replace("0.9", "0.84"));
    for version in ["v1", "v2"] {
        let run = project.check(&format!(
            "stored/v1 --config stored/v1/sitemaplint.toml --baseline \
             stored/{version}/baseline.json"
        ));
        run.assert_clean();
        assert_eq!([run.summary("suppressed"), run.summary("stale")], [5, 1]);
    }
    for list in ["urls.txt", "urls.csv", "urls.jsonl"] {
        let difference =
            project.run(&format!("diff stored/v1/{list} good/list.txt --format json")).json();
        assert_eq!(
            difference["removed"][0]["urls"][0],
            format!("{SITE}/th%C3%A9?a=1&b=2"),
            "{list}"
        );
        assert_eq!(
            [&difference["summary"]["old"], &difference["summary"]["removed"]],
            [3, 1],
            "{list}"
        );
    }
}
