//! `check` on files: what it prints, its flags and its exit codes.

use insta::assert_snapshot;

use crate::support::{Project, Run, gzip, listing, urlset, with_bom_and_crlf};

#[test]
fn good_sitemaps_of_every_kind_are_clean_however_they_are_saved() {
    let project = Project::of_fixtures();
    for entry in project.path("good").read_dir().unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let (first, second) = text.split_at(text.len() / 2);
        let two_members = [gzip(first), gzip(second), b"\n".to_vec()].concat();
        for saved in [
            text.clone().into(),
            with_bom_and_crlf(&text).into(),
            text.replace('\n', "\r").into(),
            two_members,
        ] {
            project.write("my plan é.XML", saved).check(r#""my plan é.XML""#).assert_clean();
        }
    }
}

#[test]
fn faults_are_shown_at_their_places() {
    let project = Project::of_fixtures();
    for name in ["syntax.xml", "values.xml", "extensions.xml", "list.txt"] {
        let run = project.run(&format!("check bad/{name}"));
        assert_eq!(run.code, 1);
        assert_snapshot!(name, run.stdout);
    }
}

#[test]
fn the_readme_shows_real_output() {
    let project = Project::with("fixtures/broken.xml", include_str!("../../fixtures/broken.xml"));
    assert!(
        include_str!("../../README.md").contains(&project.run("check fixtures/broken.xml").stdout)
    );
}

#[test]
fn offsets_count_the_bom_and_columns_do_not() {
    let found =
        Project::with("a.txt", "\u{feff}https://www.example.com/é b").check("a.txt").diagnostics();
    assert_eq!(found[0]["start"], serde_json::json!({ "line": 1, "column": 26, "offset": 29 }));
    assert_eq!(found[0]["fix"]["edits"][0]["offset"], 29);
}

#[test]
fn repeats_are_folded_for_people_and_complete_for_programs() {
    let project =
        Project::with("a.xml", listing((0..3000).map(|n| format!("/{n}"))).replace('\n', ""));
    let folded = project.run("check a.xml").stdout;
    assert_snapshot!(folded);
    assert_eq!(project.run("check a.xml --report json=a.json").stdout, folded);
    assert_eq!(project.run("check a.xml --show-all").stdout.matches("error[").count(), 3000);
    let with_threads = |threads| {
        Run::of(project.command("check a.xml --format json").env("RAYON_NUM_THREADS", threads))
    };
    assert_eq!(with_threads("1").rules().len(), 3000);
    assert_eq!(with_threads("1").stdout, with_threads("5").stdout);
}

#[test]
fn the_gate_decides_the_exit_code() {
    let project = Project::with(
        "warns.xml",
        listing(["https://www.example.com/a#b", "https://www.example.com/c#d"]),
    );
    project.write("fails.xml", listing(["/a"]));
    let cases = [
        ("warns.xml", 0),
        ("warns.xml --deny-warnings", 1),
        ("warns.xml --max-warnings 1", 1),
        ("warns.xml --max-warnings 2", 0),
        ("warns.xml --deny-warnings --min-severity error", 0),
        ("fails.xml", 1),
        ("fails.xml --exit-zero", 0),
        ("fails.xml --ignore url", 0),
        ("fails.xml --ignore url --select relative-url", 1),
        ("fails.xml --select date,xml", 0),
        ("absent.xml --exit-zero", 2),
    ];
    for (arguments, code) in cases {
        assert_eq!(project.run(&format!("check {arguments}")).code, code, "{arguments}");
    }
    project.run("check --select relativ-url").assert_refused("did you mean `relative-url`?");
}

#[test]
fn an_unreadable_input_does_not_stop_the_others() {
    let run = Project::with("a.xml", listing(["/a"])).check("absent.xml a.xml");
    run.assert_refused("cannot read absent.xml");
    assert_eq!(run.rules(), ["relative-url"]);
    assert_eq!(run.summary("not_checked")[0]["target"], "absent.xml");
}

#[test]
fn stdin_takes_a_name() {
    let run = Run::of(
        Project::new()
            .command("check - --stdin-filename piped.xml --format concise -q")
            .write_stdin(gzip(listing(["/a"]))),
    );
    assert_eq!(run.stdout, "piped.xml:2:11: error[relative-url] `/a` is not an absolute URL\n");
}

#[test]
fn quiet_statistics_and_colour() {
    let project = Project::of_fixtures();
    assert_eq!(project.run("check good/core.xml -q").stdout, "");
    assert_snapshot!(project.run("check bad/values.xml --statistics").stdout);
    assert!(project.run("check broken.xml --color always").stdout.contains('\x1b'));
    assert!(
        !Run::of(
            project.command("check broken.xml").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")
        )
        .stdout
        .contains('\x1b')
    );
}

#[test]
fn an_engine_is_named_when_it_raises_a_severity() {
    let project = Project::with(
        "a.xml",
        urlset("<url><loc>https://www.example.com/</loc><lastmod>1955-03-14</lastmod></url>"),
    );
    assert_eq!(project.check("a.xml").diagnostics()[0]["severity"], "warning");
    let raised = &project.check("a.xml --engine google").diagnostics()[0];
    assert_eq!(raised["severity"], "error");
    assert!(raised["message"].as_str().unwrap().contains("Google"));
}

#[test]
fn a_report_never_replaces_a_sitemap() {
    let project = Project::with("a.xml", listing(["https://www.example.com/"]));
    project.run("check a.xml -o ./a.xml").assert_refused("files that were read");
    assert_eq!(project.read("a.xml"), listing(["https://www.example.com/"]));
}

#[test]
fn completions_and_man_pages_come_from_the_flags() {
    let project = Project::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(project.run(&format!("completions {shell}")).stdout.contains("unsafe-fixes"));
    }
    assert!(project.run("completions zsh").stdout.contains("duplicate-url"));
    assert_eq!(project.run("man pages").code, 0);
    assert!(project.read("pages/sitemaplint-check.1").contains(r"unsafe\-fixes"));
}

#[test]
fn a_first_attempt_gets_the_command_that_was_meant() {
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/"]));
    project.run("sitemap.xml").assert_refused("`sitemaplint check sitemap.xml`");
    project
        .run("www.site.localhost")
        .assert_refused("`sitemaplint check https://www.site.localhost`");
    project
        .run("check www.site.localhost/docs")
        .assert_refused("`sitemaplint check https://www.site.localhost/docs`");
}
