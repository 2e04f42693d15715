//! `sitemaplint.toml`.

use crate::support::{Project, Run, SITE, listing, with_bom_and_crlf};

#[test]
fn the_nearest_file_applies_and_flags_win() {
    let project = Project::with("site/sitemap.xml", listing(["https://www.example.com/a#b"]));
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
        .write(
            "sitemap.xml",
            listing(["https://www.example.com/old/a b", "https://www.example.com/new/a b"]),
        )
        .write("de/sitemap.xml", listing(["https://www.example.de/", "https://www.example.com/x"]));
    assert_eq!(project.check("--fix").rules(), ["foreign-origin"]);
    assert_eq!(
        project.read("sitemap.xml"),
        listing(["https://www.example.com/old/a b", "https://www.example.com/new/a%20b"])
    );
}

#[test]
fn allowed_hosts_may_be_mixed() {
    let project = Project::with(
        "sitemap.xml",
        listing([
            "https://www.example.de/a",
            "https://www.example.de/b",
            "https://www.example.com/",
        ]),
    );
    project
        .write("sitemaplint.toml", "allowed-hosts = ['WWW.example.de']")
        .check("")
        .assert_clean();
}

#[test]
fn named_files_are_excluded_only_by_force() {
    let project = Project::with("src/layouts/sitemap.xml", "");
    project
        .write("sitemap.xml", listing(["https://www.example.com/"]))
        .check("--exclude layouts")
        .assert_clean();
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

#[test]
fn each_site_of_a_monorepo_has_its_own_config_and_gate() {
    let project =
        Project::with("docs/sitemaplint.toml", "deny-warnings = true\nbaseline = 'known.json'");
    project.write("docs/dist/sitemap.xml", listing(["https://www.example.com/a#b"])).write(
        "shop/sitemap.xml",
        listing(["https://www.example.com/c#d", "https://www.example.com/e#f"]),
    );
    project
        .write("shop/sitemaplint.toml", "max-warnings = 2\nmin-severity = 'hint'")
        .write("docs/known.json", r#"{"version":2,"inputs":[],"accepted":{}}"#);
    let both = "docs/dist shop/sitemap.xml";
    let run = project.check(both);
    assert!(run.code == 1 && run.summary("hints") != 0 && run.json()["causes"][0]["count"] == 3);
    assert_eq!(project.check(&format!("{both} --max-warnings 2")).code, 0);
    project.check("docs/dist --update-baseline").assert_clean();
    assert_eq!(project.check(both).code, 0);
    let run =
        project.write("sitemaplint.toml", "pages = true\ndeny-unchecked = true").check("shop");
    assert!(
        run.stderr.contains("shop/sitemaplint.toml was not used")
            && run.rules().contains(&"missing-page".into())
    );
}
