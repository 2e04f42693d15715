//! `--fix` and `--diff`.

use std::io::Read;

use insta::assert_snapshot;

use crate::support::{Project, Run, gzip, listing, urlset, with_bom_and_crlf};

#[test]
fn a_diff_shows_the_repairs_and_writes_nothing() {
    let project = Project::of_fixtures();
    let before = project.read("bad/values.xml");
    let safe = project.run("check bad/values.xml --diff");
    let all = project.run("check bad/values.xml --diff --unsafe-fixes");
    assert_snapshot!(safe.stdout + &all.stdout);
    assert_eq!((safe.code, project.read("bad/values.xml")), (1, before));
    assert_eq!(project.run("check good/core.xml --diff").code, 0);
}

#[test]
fn only_the_faulty_bytes_change() {
    let saved =
        |entry| with_bom_and_crlf(&urlset(&format!("<!-- kept -->\n\t<url>\n{entry}\n\t</url>")));
    let project = Project::with(
        "a.xml",
        saved("<LOC>https://www.example.com/a&#43;b c?d&e f</LOC>\n  <lastmod/>"),
    );
    let run = project.check("a.xml --fix");
    run.assert_clean();
    assert_eq!(
        (project.read("a.xml"), run.summary("fixed")),
        (saved("<loc>https://www.example.com/a&#43;b%20c?d&amp;e%20f</loc>"), 4.into())
    );
}

#[test]
fn what_could_only_be_guessed_is_left() {
    let fixable = listing(["https://www.example.com/a b"]);
    let cases = [
        fixable.replace("</urlset>", "").into_bytes(),
        format!("---\n---\n{fixable}").into_bytes(),
        [fixable.as_bytes(), b"<!-- \xe9 -->"].concat(),
        listing([
            "https://www.example.com/{{ page.url }}",
            "https://www.example.com/[object Object]",
            "http://localhost/",
            "/relative",
        ])
        .into_bytes(),
        urlset("<url><loc>https://www.example.com/</loc><lastmod>06/05/2024</lastmod></url>")
            .into_bytes(),
    ];
    for bytes in cases {
        let project = Project::with("a.xml", &bytes);
        let run = project.check("a.xml --fix --unsafe-fixes");
        assert!(
            run.diagnostics().iter().all(|found| found["fix"].is_null())
                && !run.diagnostics().is_empty()
        );
        assert_eq!(std::fs::read(project.path("a.xml")).unwrap(), bytes);
    }
}

#[test]
fn gzip_stays_gzip_and_its_twin_is_fixed_too() {
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/a b"]));
    project
        .write("sitemap.xml.gz", gzip(listing(["https://www.example.com/a b"])))
        .check("--fix")
        .assert_clean();
    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(project.path("sitemap.xml.gz")).unwrap())
        .read_to_string(&mut unpacked)
        .unwrap();
    assert_eq!(
        [unpacked, project.read("sitemap.xml")],
        [listing(["https://www.example.com/a%20b"]), listing(["https://www.example.com/a%20b"])]
    );
}

#[test]
fn stdin_is_fixed_onto_stdout() {
    for text in
        [listing(["https://www.example.com/a b"]), listing(["https://www.example.com/a%20b"])]
    {
        let run = Run::of(Project::new().command("check - --fix").write_stdin(text));
        assert_eq!(run.stdout, listing(["https://www.example.com/a%20b"]));
        assert!(run.stderr.contains("no problems"));
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let project = Project::with("real.xml", listing(["https://www.example.com/a b"]));
    let real = project.path("real.xml");
    symlink("real.xml", project.path("link.xml")).unwrap();

    set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
    project.run("check link.xml --fix").assert_refused("read-only");
    assert_eq!(project.read("real.xml"), listing(["https://www.example.com/a b"]));

    set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    project.check("link.xml --fix").assert_clean();
    let fixed = metadata(&real).unwrap();
    assert!(project.path("link.xml").is_symlink() && fixed.mode() & 0o777 == 0o640);
    project.check("link.xml --fix").assert_clean();
    assert_eq!(metadata(&real).unwrap().ino(), fixed.ino());
}
