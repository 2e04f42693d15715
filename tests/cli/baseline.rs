//! `--baseline` and `--update-baseline`.

use crate::support::{Project, listing, with_bom_and_crlf};

const USE: &str = "--baseline accepted.json";
const UPDATE: &str = "--baseline accepted.json --update-baseline";

fn accepted_site() -> Project {
    let project = Project::with(
        "sitemap-1.xml",
        listing(["/a", "https://www.example.com/b#c"]).replace("0.9", "0.84"),
    );
    project
        .write("sitemap-2.xml", listing(["/d", "https://www.example.com/"]))
        .check(UPDATE)
        .assert_clean();
    project
}

#[test]
fn only_new_findings_fail_after_a_reshuffle() {
    let project = accepted_site();
    project.write("sitemap-1.xml", listing(["/d", "/new"])).write(
        "sitemap-2.xml",
        listing(["https://www.example.com/b#c", "https://www.example.com/", "/a"])
            .replace("0.9", "0.84"),
    );
    let run = project
        .write("accepted.json", with_bom_and_crlf(&project.read("accepted.json")))
        .check(USE);
    assert_eq!(
        (run.code, run.diagnostics().len(), &run.diagnostics()[0]["url"]),
        (1, 1, &"/new".into())
    );
    assert_eq!([run.summary("suppressed"), run.summary("stale")], [4, 0]);
}

#[test]
fn only_a_full_update_prunes() {
    let project = accepted_site();
    let before =
        project.write("sitemap-2.xml", listing(["https://www.example.com/"])).read("accepted.json");
    assert_eq!(project.check(USE).summary("stale"), 1);
    assert_eq!(project.read("accepted.json"), before);
    for narrowed in ["--select url", "--ignore date", "sitemap-2.xml", "--exclude sitemap-1.xml"] {
        project.check(&format!("{narrowed} {UPDATE}")).assert_clean();
        assert!(
            ["\"/a\"", "\"/d\""].iter().all(|url| project.read("accepted.json").contains(url)),
            "{narrowed}"
        );
    }
    project.check(&format!("{UPDATE} --min-severity error")).assert_clean();
    let pruned = project.read("accepted.json");
    assert!(!pruned.contains("\"/d\"") && pruned.contains("url-fragment"));
}

#[test]
fn a_baseline_that_cannot_be_read_is_never_overwritten() {
    let project = Project::with("sitemap.xml", listing(["/a"]));
    project.check(USE).assert_refused("--update-baseline");
    for (content, words) in
        [("{\"version\": 1, <<<<", "line 1 column"), ("{\"version\": 3}", "newer sitemaplint")]
    {
        project.write("accepted.json", content).check(UPDATE).assert_refused(words);
        assert_eq!(project.read("accepted.json"), content);
    }
}

#[test]
fn a_failed_build_or_a_collapse_is_never_accepted() {
    let project = accepted_site();
    let before = project.read("accepted.json");
    for broken in ["", "<urlset", &listing([""; 0])] {
        project.write("sitemap-2.xml", broken).check(UPDATE).assert_refused("left as it is");
        assert_eq!(project.read("accepted.json"), before);
    }
    project
        .write("sitemap-2.xml", listing(["https://www.example.com/"]))
        .write("sitemaplint.toml", "expect.min-urls = 9");
    assert_eq!(project.check(UPDATE).rules(), ["too-few-urls"]);
    assert!(!project.read("accepted.json").contains("too-few-urls"));
}

#[test]
fn a_whole_file_is_accepted_by_its_path_within_the_site() {
    let outdated = |page| listing([page]).replace("0.9", "0.84");
    for inputs in ["d", "d/sitemap.xml d/de/sitemap.xml"] {
        let project = Project::with("d/de/sitemap.xml", outdated("https://www.example.com/de/"));
        project
            .write("d/sitemap.xml", listing(["https://www.example.com/"]))
            .check(&format!("{inputs} {UPDATE}"))
            .assert_clean();
        project.check(&format!("d/de/sitemap.xml {USE}")).assert_clean();
        project
            .write("d/de/sitemap.xml", listing(["https://www.example.com/de/"]))
            .write("d/sitemap.xml", outdated("https://www.example.com/"));
        assert_eq!(project.check(&format!("{inputs} {USE}")).rules(), ["wrong-namespace"]);
    }
}

#[test]
fn an_update_migrates_version_1_and_drops_its_passwords() {
    let url = "https://me:hunter2@www.example.com/";
    let old = serde_json::json!({
        "version": 1,
        "inputs": ["./"],
        "accepted": { "url-credentials": { url: 1 }, "wrong-namespace": { "file:sitemap-#.xml": 1 } },
    });
    let project = Project::with("accepted.json", old.to_string());
    project
        .write("sitemap.xml", listing(["https://www.example.com/a"]))
        .write("de/sitemap-7.xml", listing([url]).replace("0.9", "0.84"));
    for flags in [USE, UPDATE, USE] {
        project.check(flags).assert_clean();
    }
    let new = project.read("accepted.json");
    assert!(
        new.contains("path:de/sitemap-#.xml") && !new.contains("file:") && !new.contains("hunter2")
    );
}

#[test]
fn entries_of_a_rule_that_only_an_override_enables_are_pruned() {
    let project = Project::with(
        "sitemaplint.toml",
        "rules.url = 'off'\n[[override]]\nfiles = ['sitemap.xml']\nrules.url-fragment = 'error'",
    );
    project
        .write("sitemap.xml", listing(["https://www.example.com/a#b"]))
        .check(UPDATE)
        .assert_clean();
    assert!(project.read("accepted.json").contains("url-fragment"));
    project
        .write("sitemap.xml", listing(["https://www.example.com/a"]))
        .check(UPDATE)
        .assert_clean();
    assert!(!project.read("accepted.json").contains("url-fragment"));
}

#[cfg(unix)]
#[test]
fn configs_that_share_a_baseline_keep_each_others_entries() {
    let project = Project::new();
    for (site, baseline) in [("a", "../known.json"), ("b", "own.json"), ("c", "../a/../link.json")]
    {
        project.write(format!("{site}/sitemaplint.toml"), format!("baseline = '{baseline}'"));
        project.write(format!("{site}/dist/sitemap.xml"), listing([format!("/{site}")]));
    }
    std::os::unix::fs::symlink("known.json", project.path("link.json")).unwrap();
    for updated in ["a/dist b/dist c/dist", "a/dist", "c/dist"] {
        project.check(&format!("{updated} --update-baseline")).assert_clean();
        let run = project.check("a/dist b/dist c/dist");
        run.assert_clean();
        assert_eq!([run.summary("suppressed"), run.summary("stale")], [3, 0], "{updated}");
    }
}
