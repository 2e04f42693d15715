//! `--baseline` and `--update-baseline`.

use crate::support::{Project, listing, with_bom_and_crlf};

const USE: &str = "--baseline accepted.json";
const UPDATE: &str = "--baseline accepted.json --update-baseline";

fn accepted_site() -> Project {
    let project = Project::with("sitemap-1.xml", listing(["/a", "@/b#c"]).replace("0.9", "0.84"));
    project.write("sitemap-2.xml", listing(["/d", "@/"])).check(UPDATE).assert_clean();
    project
}

#[test]
fn only_new_findings_fail_after_a_reshuffle() {
    let project = accepted_site();
    project
        .write("sitemap-1.xml", listing(["/d", "/new"]))
        .write("sitemap-2.xml", listing(["@/b#c", "@/", "/a"]).replace("0.9", "0.84"));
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
    let before = project.write("sitemap-2.xml", listing(["@/"])).read("accepted.json");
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
        [("{\"version\": 1, <<<<", "line 1 column"), ("{\"version\": 2}", "newer sitemaplint")]
    {
        project.write("accepted.json", content).check(UPDATE).assert_refused(words);
        assert_eq!(project.read("accepted.json"), content);
    }
}
