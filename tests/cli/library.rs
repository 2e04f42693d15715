//! The library does the command's job, with the command's results.

use sitemaplint::{Format, Safety, Settings, Site, lint_path};

use crate::support::{Project, SITE, XMLNS, gzip, listing};

#[test]
fn it_writes_what_the_command_writes() {
    let text = listing(["a b", "c", "c"].map(|path| format!("{SITE}/{path}")));
    let project = Project::new();
    project.write("sitemap.xml", &text);
    let report =
        Site::from_files([("sitemap.xml", &text)]).check(&Settings::default().now(1_798_243_200));
    let formats = [
        (Format::Human, "human"),
        (Format::Json, "json"),
        (Format::Csv, "csv"),
        (Format::Html, "html"),
        (Format::Junit, "junit"),
    ];
    for (format, name) in formats {
        let mut ours = Vec::new();
        report.write(format, &mut ours).unwrap();
        let theirs = project.run(&format!("check . --format {name}")).stdout;
        assert_eq!(String::from_utf8(ours).unwrap(), theirs, "{name}");
    }
}

#[test]
fn a_repaired_file_is_packed_as_it_was() {
    let packed = gzip(format!("{SITE}/a b\n"));
    let repaired = Site::from_bytes("sitemap.txt.gz", &packed)
        .fix(&Settings::default(), Safety::Safe)
        .remove(0)
        .unwrap();
    assert!(repaired.bytes().starts_with(b"\x1f\x8b"));
    let entries =
        Site::from_bytes("again", repaired.bytes()).entries(&Settings::default()).unwrap();
    assert_eq!(entries[0].url, format!("{SITE}/a%20b"));
}

#[test]
fn what_could_not_be_read_is_never_lost() {
    let settings = Settings::default().base_url(SITE).unwrap();
    let index = format!(
        "<sitemapindex {XMLNS}><sitemap><loc>{SITE}/gone.xml</loc></sitemap></sitemapindex>"
    );
    let whole = Site::from_files([("sitemap.xml", &index)]);
    assert_eq!(whole.check(&settings).diagnostics()[0].rule(), "missing-sitemap");
    assert!(whole.entries(&settings).is_err());

    let partial = Site::from_sitemaps([("index.xml", &index)]).check(&settings);
    assert_eq!(
        (partial.diagnostics(), partial.is_complete(), partial.not_checked().count()),
        (&[][..], false, 1)
    );

    assert!(
        Site::from_path("no such.xml").check(&settings).failures()[0]
            .to_string()
            .contains("no such.xml")
    );
    assert!(Site::from_path("no such.xml").fix(&settings, Safety::Safe)[0].is_err());
    assert!(lint_path("no such.xml", &settings).is_err());
}

#[test]
fn mistakes_in_settings_are_named() {
    let said = |result: Result<Settings, sitemaplint::Error>| result.unwrap_err().to_string();
    assert!(said(Settings::default().select("missing-lok")).contains("`missing-loc`"));
    assert!(said(Settings::from_toml("\npagse = true")).contains("sitemaplint.toml:2:1"));
    assert!(said(Settings::from_config_file("no such.toml")).contains("cannot read no such.toml"));
}
