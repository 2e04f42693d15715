//! A pass means that it was checked: coverage, the verdict, and what is never overwritten.

use crate::support::http::{Server, respond};
use crate::support::{Project, SITE, gzip, index, listing, urlset};

fn site_with_a_refused_child(first: &str) -> Server {
    Server::of([
        (
            "/sitemap.xml",
            format!(
                "200 OK\n\n{}",
                index(["https://www.example.com/a.xml", "https://www.example.com/b.xml"])
            ),
        ),
        ("/a.xml", first.into()),
        ("/b.xml", "403 Forbidden".into()),
    ])
}

#[test]
fn an_incomplete_run_says_so_in_every_format() {
    let server = site_with_a_refused_child(&format!("200 OK\n\n{SITE}/"));
    let project = Project::new();
    let check = format!("check {} --base-url {SITE}", server.origin);
    for format in ["human", "concise", "json", "sarif", "github", "gitlab", "junit", "html"] {
        let run = project.run(&format!("{check} -q --format {format}"));
        assert!(
            run.code == 0 && run.stdout.contains("b.xml") && !run.stdout.contains("no problems"),
            "{format}"
        );
    }
    assert!(project.run(&check).stdout.contains("incomplete"));
    assert_eq!(project.run(&format!("{check} --deny-unchecked")).code, 1);
    project
        .write("urls.txt", "before")
        .run(&format!("urls {} --base-url {SITE} -o urls.txt", server.origin))
        .assert_refused("403");
    assert_eq!(project.read("urls.txt"), "before");
    let run = project.write("sitemaplint.toml", "expect.min-urls = 2").run(&check);
    assert!(run.code == 1 && run.stdout.contains("1 sitemap went unread"));
}

#[test]
fn nothing_to_go_on_is_exit_2_and_no_clean_sarif() {
    let project = Project::new();
    let server = site_with_a_refused_child("403 Forbidden");
    project
        .run(&format!("check {} --base-url {SITE} --report sarif=s", server.origin))
        .assert_refused("not one page URL");
    assert!(project.read("s").contains(r#""executionSuccessful":false"#));
    project.write("sitemap.xml", listing(["https://www.example.org/"]));
    project
        .check(&format!("--base-url {SITE} --pages --ignore host"))
        .assert_refused("not one listed page");
}

#[test]
fn coverage_depends_on_no_rule() {
    let good = listing(["https://www.example.com/"]);
    let files: [(&str, Vec<u8>); 6] = [
        ("a.xml", format!("---\n---\n{good}").into()),
        ("a.xml", good[..good.len() - 5].into()),
        ("a.xml", gzip(&good)[..20].into()),
        ("a.xml", good.repeat(2).into()),
        ("a.xml", format!("<urlset a='{}'/>", "a".repeat(33_000)).into()),
        ("robots.txt", "#\n".repeat(300_000).into()),
    ];
    for (name, bytes) in files {
        let project = Project::with("sitemap.xml", &good);
        let run = project.write(name, bytes).check(&format!("{name} --select future-date"));
        assert_eq!(
            (run.code, run.summary("complete"), &run.summary("not_checked")[0]["target"]),
            (0, false.into(), &name.into())
        );
    }
    assert_eq!(Project::with("a.xml", good).check("a.xml").summary("complete"), true);
}

#[test]
fn min_urls_counts_distinct_urls_and_only_an_exclusion_suspends_it() {
    let project = Project::with("sitemaplint.toml", "expect.min-urls = 2");
    project
        .write(
            "sitemap.xml",
            index(["https://www.example.com/a.xml", "https://www.example.com/b.xml"]),
        )
        .write("a.xml", listing(["https://www.example.com/", "https://www.example.com/"]))
        .write("b.xml", listing(["https://www.example.com/"]));
    assert_eq!(project.check("--ignore url").rules(), ["too-few-urls"]);
    let excluding = project.check("--ignore url --exclude b.xml --deny-unchecked");
    excluding.assert_clean();
    assert_eq!(excluding.summary("not_checked")[1]["target"], "[expect]");
}

#[test]
fn a_rule_hides_another_only_when_it_is_reported() {
    let project = Project::with(
        "sitemap.xml",
        listing([
            "http://localhost:3000/a b",
            "ftp://other.example.com/a",
            "https://www.example.com/p.html",
        ]),
    );
    project.write("p.html", "<meta name=robots content=noindex><link rel=canonical href=/q>");
    let rules = |flags: &str| project.check(&format!("--base-url {SITE} --pages {flags}")).rules();
    assert_eq!(
        rules(""),
        ["local-host", "illegal-url-character", "foreign-origin", "noindex-page"]
    );
    assert_eq!(
        rules("--ignore illegal-url-character,local-host,noindex-page"),
        ["foreign-origin", "foreign-origin", "non-canonical-page"]
    );
    assert_eq!(rules("--baseline b --update-baseline").len() + rules("--baseline b").len(), 0);
}

#[test]
fn no_output_replaces_what_was_read() {
    let files = [
        ("d/sitemap.xml", listing(["https://www.example.com/p.html"]).into_bytes()),
        ("d/sitemap.xml.gz", gzip(listing(["https://www.example.com/p.html"]))),
        ("d/robots.txt", "#".into()),
        ("d/p.html", "p".into()),
        ("sitemaplint.toml", "#".into()),
    ];
    let project = Project::new();
    files.iter().for_each(|(name, bytes)| _ = project.write(name, bytes));
    for (name, bytes) in files {
        project.run(&format!("check d --pages --report json=./{name}")).assert_refused("were read");
        assert_eq!(std::fs::read(project.path(name)).unwrap(), bytes);
    }
    project.run("urls d -o d/sitemap.xml").assert_refused("were read");
    project
        .write("a.xml", listing(["https://www.example.com/a b"]))
        .run("check a.xml --diff -o a.patch");
    assert!(project.read("a.patch").contains("+<url><loc>https://www.example.com/a%20b"));
}

#[test]
fn a_release_must_be_whole() {
    let project = Project::with("good.xml", listing(["https://www.example.com/"]));
    for broken in
        [String::new(), urlset(""), listing(["https://www.example.com/"]).replace("</urlset>", "")]
    {
        project.write("broken.xml", broken);
        for command in
            ["diff broken.xml good.xml", "diff good.xml broken.xml", "urls broken.xml -o saved"]
        {
            project.run(command).assert_refused("broken.xml");
        }
    }
    assert!(!project.path("saved").exists());
}

#[test]
fn shards_with_images_repeat_each_other_but_not_a_plain_sitemap() {
    let image = "<image xmlns='http://www.google.com/schemas/sitemap-image/1.1'><loc>https://www.example.com/a.jpg</loc></image>";
    let shard = |other: &str| {
        urlset(&format!(
            "<url><loc>https://www.example.com/</loc>{image}</url><url><loc>https://www.example.com/{other}</loc>{image}</url>"
        ))
    };
    let project = Project::with("sitemap-1.xml", shard("a"));
    project
        .write("sitemap.xml", listing(["https://www.example.com/", "https://www.example.com/a"]))
        .check("")
        .assert_clean();
    assert_eq!(project.write("sitemap-2.xml", shard("b")).check("").rules(), ["duplicate-url"]);
}

#[test]
fn a_sample_sees_both_languages_and_the_seed_changes_it() {
    let project = Project::with(
        "sitemap.xml",
        listing((0..100).flat_map(|n| {
            ["en", "de"].map(|code| format!("https://www.example.com/{code}/{n}.html"))
        })),
    );
    (0..100).for_each(|n| _ = project.write(format!("en/{n}.html"), n.to_string()));
    let sample =
        |seed| project.check(&format!("--base-url {SITE} --pages --sample 50 --seed {seed}"));
    assert!((10..40).contains(&sample(0).rules().len()) && sample(0).summary("complete") == true);
    assert_eq!(sample(0).stdout, sample(0).stdout);
    assert_ne!(sample(0).stdout, sample(1).stdout);
}

#[cfg(unix)]
#[test]
fn pipes_links_out_and_shut_folders_are_not_checked() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    let project = Project::with("d/sitemap.xml", listing(["https://www.example.com/"]));
    project.write("outside.txt", "User-agent: *\nDisallow: /").write("d/shut/sitemap.xml", "");
    symlink("../outside.txt", project.path("d/robots.txt")).unwrap();
    Command::new("mkfifo").arg(project.path("d/sitemap-2.xml")).status().unwrap();
    let permit = |name, mode| {
        std::fs::set_permissions(project.path(name), PermissionsExt::from_mode(mode)).unwrap()
    };
    permit("", 0o755);
    permit("d/shut", 0);
    // No folder is shut to root, and another user may not reach the build folder.
    Command::new("cp")
        .arg(env!("CARGO_BIN_EXE_sitemaplint"))
        .arg(project.path("linter"))
        .status()
        .unwrap();
    let mut command = Command::new(project.path("linter"));
    if project.path("d").metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    let output = command.current_dir(project.path("")).args(["check", "d", "-q"]).output().unwrap();
    permit("d/shut", 0o755);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success()
            && ["d/shut", "d/robots.txt", "d/sitemap-2.xml"]
                .iter()
                .all(|name| said.contains(&format!("Not checked: {name}"))),
        "{said}"
    );
}

#[test]
fn entries_that_were_passed_over_make_the_run_incomplete() {
    let entry = "<url><loc>https://www.example.com/lost</loc></url>";
    let kept = "<url><loc>https://www.example.com/</loc></url>";
    for text in [
        urlset(&format!("{kept}<group>{entry}</group>")),
        urlset(&format!("{kept}{}", urlset(entry))),
        urlset(&format!("{kept}<x:group xmlns:x='urn:x'>{entry}</x:group>")),
        urlset(&format!("{kept}<loc>https://www.example.com/lost</loc>")),
        urlset(&format!("{kept}<sitemap><loc>https://www.example.com/lost.xml</loc></sitemap>")),
        urlset(&format!("<url><loc>https://www.example.com/</loc><more>{entry}</more></url>")),
        urlset(
            "<url><loc>https://www.example.com/</loc><loc>https://www.example.com/lost</loc></url>",
        ),
        format!("<all>{}{}</all>", urlset(kept), urlset(entry)),
    ] {
        let project = Project::with("sitemap.xml", &text);
        assert_eq!(project.check("sitemap.xml").summary("complete"), false, "{text}");
        project.run("urls sitemap.xml").assert_refused("cannot read sitemap.xml");
    }
    let with_image = urlset(
        "<url><loc>https://www.example.com/</loc><image><loc>https://www.example.com/a.png</loc></image></url>",
    );
    assert_eq!(Project::with("sitemap.xml", with_image).check("").summary("complete"), true);
}

#[test]
fn robots_txt_is_the_way_into_its_site() {
    let project = Project::with("d/robots.txt", format!("Sitemap: {SITE}/maps/all.xml"));
    project
        .write("d/maps/all.xml", listing(["https://www.example.com/maps/a b"]))
        .write("d/sitemap.xml", listing(["https://www.example.com/"]));
    let run = project.check("d/robots.txt");
    assert_eq!(
        (run.rules(), run.summary("urls")),
        (vec!["illegal-url-character".into()], 2.into())
    );
    Project::with("robots.txt", "User-agent: *").check("robots.txt").assert_refused("no sitemap");
}

#[test]
fn a_robots_txt_that_was_not_read_makes_the_run_incomplete() {
    let is_complete = |robots: &str, path: &str| {
        let sitemap = format!("200 OK\n\n{}", listing(["https://www.example.com/"]));
        let server = Server::of([("/robots.txt", robots), ("/sitemap.xml", &sitemap)]);
        Project::new()
            .check(&format!("{}{path} --base-url {SITE}", server.origin))
            .summary("complete")
    };
    for path in ["/", "/sitemap.xml"] {
        for robots in
            ["429 Slow\nRetry-After: 0", "403 No\ncf-mitigated: challenge", "206 Part\n\nUser"]
        {
            assert_eq!(is_complete(robots, path), false, "{robots}");
        }
        assert_eq!(is_complete("403 Forbidden", path), true);
    }

    let project = Project::with("sitemap.xml", listing(["https://www.example.com/"]));
    let reason = |robots: &[u8]| {
        project.write("robots.txt", robots).check("").summary("not_checked")[0]["reason"]
            .to_string()
    };
    assert!(reason(&gzip("User-agent: *")[..14]).contains("does not unpack"));
    assert!(reason(&gzip("#\n".repeat(1 << 20))).contains("first 500 KiB"));
}

#[cfg(unix)]
#[test]
fn what_a_folder_keeps_from_us_makes_the_run_incomplete() {
    let link = |project: &Project, target, name| {
        std::os::unix::fs::symlink(target, project.path(name)).unwrap()
    };
    let project = Project::with(
        "d/sitemap.xml",
        listing(["https://www.example.com/", "https://www.example.com/moved"]),
    );
    project.write("d/index.html", "Home").write("d/en/a.txt", "").write("elsewhere/rules", "");
    link(&project, "en", "d/latest");
    assert_eq!(project.check("d").summary("complete"), true);
    link(&project, "../elsewhere", "d/blog");
    assert_eq!(project.check("d").summary("not_checked")[0]["target"], "d/blog");
    assert_eq!(project.check("d --exclude blog").summary("complete"), true);

    link(&project, "../elsewhere/rules", "d/_redirects");
    let run = project.check("d --exclude blog --pages --hosting netlify");
    run.assert_clean();
    let targets = [0, 1].map(|index| run.summary("not_checked")[index]["target"].clone());
    assert_eq!(targets, ["d/_redirects".to_owned(), format!("{SITE}/moved")]);
}

#[test]
fn what_a_browser_forgives_is_no_error() {
    let server = Server::start(|_, path, stream| match path {
        "/sitemap.xml" => {
            let packed = gzip(listing([
                "https://www.example.com/",
                "https://www.example.com/folded",
                "https://www.example.com/spaced",
                "https://www.example.com/half",
            ]));
            respond(stream, "200 OK\nContent-Encoding: gzip", [&packed[..], b"\n"].concat())
        }
        "/" => respond(stream, "200 OK", "Home"),
        "/folded" => respond(stream, "200 OK\nX-Long: a\n b", "Folded"),
        "/spaced" => respond(stream, "200 OK\nX-Frame-Options : DENY", "Spaced"),
        "/half" => respond(stream, "206 Partial Content", "<html>"),
        _ => respond(stream, "404 No", ""),
    });
    let run = Project::new().check(&format!("{} --base-url {SITE} --pages", server.origin));
    run.assert_clean();
    assert_eq!(run.summary("not_checked").as_array().unwrap().len(), 3);
}
