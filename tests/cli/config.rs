//! `sitemaplint.toml`.

use crate::support::{Project, Run, SITE, listing, with_bom_and_crlf};

#[test]
fn the_nearest_file_applies_and_flags_win() {
    let project = Project::with("site/sitemap.xml", listing(["@/a#b"]));
    project.write(
        "sitemaplint.toml",
        with_bom_and_crlf("base-url = 'https://shop.example.com'\n[rules]\nurl = 'off'\n"),
    );
    let from_below = |flags: &str| {
        Run::of(
            project
                .command(&format!("check --format json {flags}"))
                .current_dir(project.path("site")),
        )
        .rules()
    };
    assert_eq!(from_below(""), ["foreign-origin"]);
    assert_eq!(from_below(&format!("--base-url {SITE}")), [""; 0]);
    assert_eq!(from_below("--select url-fragment"), ["url-fragment"]);
    assert_eq!(from_below("--isolated"), ["url-fragment"]);
    project.write("other.toml", "rules.url-fragment = 'error'");
    assert_eq!(project.check("--config other.toml").summary("errors"), 1);
}

#[test]
fn overrides_go_by_url_and_file_and_steer_fixes() {
    let config = "[[override]]\nurls = ['**/old/**']\nrules.illegal-url-character = 'off'\n\
                  [[override]]\nfiles = ['de/*']\nbase-url = 'https://www.example.de/'";
    let project = Project::with("sitemaplint.toml", config);
    project
        .write("sitemap.xml", listing(["@/old/a b", "@/new/a b"]))
        .write("de/sitemap.xml", listing(["https://www.example.de/", "@/x"]));
    assert_eq!(project.check("--fix").rules(), ["foreign-origin"]);
    assert_eq!(project.read("sitemap.xml"), listing(["@/old/a b", "@/new/a%20b"]));
}

#[test]
fn allowed_hosts_may_be_mixed() {
    let project = Project::with(
        "sitemap.xml",
        listing(["https://www.example.de/a", "https://www.example.de/b", "@/"]),
    );
    project
        .write("sitemaplint.toml", "allowed-hosts = ['WWW.example.de']")
        .check("")
        .assert_clean();
}

#[test]
fn named_files_are_excluded_only_by_force() {
    let project = Project::with("src/layouts/sitemap.xml", "");
    project.write("sitemap.xml", listing(["@/"])).check("--exclude layouts").assert_clean();
    project.write("sitemaplint.toml", "exclude = ['src/']").check("").assert_clean();
    assert_eq!(project.check("src/layouts/sitemap.xml").rules(), ["empty-file"]);
    project.check("src/layouts/sitemap.xml --force-exclude").assert_clean();
}

#[test]
fn a_mistake_is_refused_with_its_place_and_a_suggestion() {
    let cases = [
        ("baseurl = 'x'", "sitemaplint.toml:1:1: unknown key `baseurl`; did you mean `base-url`?"),
        (
            "[rules]\nduplicate-urls = 'off'",
            ":2:1: no rule or group is named `duplicate-urls`; did you mean `duplicate-url`?",
        ),
        ("rules.url = 'warn'", "did you mean `warning`?"),
        ("engines = ['Googel']", "did you mean `google`?"),
        ("exclude = ['a[']", ":1:12: `a[` is not a valid pattern"),
        ("expect.forbid = ['/admin/**']", "did you mean `**/admin/**`?"),
        ("allowed-hosts = ['https://a.de']", "not a host name"),
        ("[[override]]\nrules.url = 'off'", "needs `urls` or `files`"),
        ("base-url = ", "sitemaplint.toml:1:"),
    ];
    for (config, words) in cases {
        Project::with("sitemaplint.toml", config).run("check").assert_refused(words);
    }
}
