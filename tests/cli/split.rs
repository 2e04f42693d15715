//! `split`.

use crate::support::{Project, SITE, index, listing, urlset, with_bom_and_crlf};

fn split(project: &Project, flags: &str) -> crate::support::Run {
    project.run(&format!("split --base-url {SITE} -o out {flags}"))
}

#[test]
fn entries_are_copied_byte_for_byte_under_the_original_root() {
    let saved = |numbers: &[u8]| {
        with_bom_and_crlf(&format!(
            "<!-- made by hand -->\n{}",
            urlset(
                &numbers
                    .iter()
                    .map(|n| format!(
                        "\t<url ><loc><![CDATA[https://www.example.com/{n}?a&b]]></loc><!-- </url> --></url>"
                    ))
                    .collect::<Vec<_>>()
                    .join("\n")
            )
        ))
    };
    let project = Project::with("big.xml", saved(&[1, 2, 3, 4, 5]));
    assert_eq!(split(&project, "big.xml --max-urls 2").code, 0);
    assert_eq!(
        [1, 2, 3].map(|n| project.read(&format!("out/sitemap-{n}.xml"))),
        [saved(&[1, 2]), saved(&[3, 4]), saved(&[5])]
    );
    let checked = project.check(&format!("out --base-url {SITE} --deny-unchecked"));
    checked.assert_clean();
    assert_eq!([checked.summary("files"), checked.summary("urls")], [4, 5]);
}

#[test]
fn a_shard_respects_the_limit_on_bytes() {
    let project = Project::with(
        "big.txt",
        (0..27_000).map(|n| format!("{SITE}/{n:01970}\n")).collect::<String>(),
    );
    assert_eq!(split(&project, "big.txt").code, 0);
    let sizes = [1, 2].map(|n| project.read(&format!("out/sitemap-{n}.txt")).len());
    assert!(
        (52_426_000..=52_428_800).contains(&sizes[0])
            && sizes[0] + sizes[1] == project.read("big.txt").len()
    );
}

#[test]
fn gzip_shards_read_back() {
    let project =
        Project::with("a.xml", listing(["https://www.example.com/a", "https://www.example.com/b"]));
    split(&project, "a.xml --max-urls 1 --gzip");
    assert_eq!(project.run("urls out").stdout, project.run("urls a.xml").stdout);
    assert!(project.path("out/sitemap-2.xml.gz").exists());
}

#[test]
fn it_leaves_all_the_files_or_none() {
    let good = listing(["https://www.example.com/a", "https://www.example.com/b"]);
    for (text, words) in [
        (good.replace("</urlset>", ""), "cut off"),
        (good.replacen("</url>", "", 1), "broken"),
        (index(["https://www.example.com/a.xml"]), "an index"),
        (urlset(""), "lists nothing"),
    ] {
        let project = Project::with("a.xml", text);
        split(&project, "a.xml").assert_refused(words);
        assert!(!project.path("out").exists());
    }
    for (input, obstacle, words) in [
        ("out/sitemap.xml", "a", "were read"),
        ("a.xml", "out/sitemap-2.xml/a", "not a regular file"),
    ] {
        let project = Project::with(input, &good);
        split(project.write(obstacle, ""), &format!("{input} --max-urls 1")).assert_refused(words);
        assert!(
            project.path("out").read_dir().unwrap().count() == 1 && project.read(input) == good
        );
    }
}

#[cfg(unix)]
#[test]
fn no_spelling_of_an_output_leads_back_to_the_input() {
    let text = listing(["https://www.example.com/a", "https://www.example.com/b"]);
    let project = Project::with("sitemap.xml", &text);
    std::os::unix::fs::symlink(".", project.path("here")).unwrap();
    let through_dev = format!("/dev/..{}", project.path("").display());
    for folder in ["new/..", "new/deeper/../..", "new/../here", "here/new/..", &through_dev] {
        project
            .run(&format!("split sitemap.xml --base-url {SITE} --max-urls 1 -o {folder}"))
            .assert_refused("were read");
        project
            .run(&format!("urls sitemap.xml -o {folder}/sitemap.xml"))
            .assert_refused("were read");
        assert_eq!(project.read("sitemap.xml"), text, "{folder}");
    }
}

#[cfg(unix)]
#[test]
fn two_outputs_that_are_one_file_are_refused() {
    for target in ["existing.xml", "absent.xml"] {
        let project = Project::with(
            "a.xml",
            listing(["https://www.example.com/a", "https://www.example.com/b"]),
        );
        project.write("out/existing.xml", "kept");
        for link in ["out/sitemap-1.xml", "out/sitemap-2.xml"] {
            std::os::unix::fs::symlink(target, project.path(link)).unwrap();
        }
        split(&project, "a.xml --max-urls 1").assert_refused("the same file as out/sitemap-1.xml");
        assert_eq!(project.read("out/existing.xml"), "kept");
    }
}
