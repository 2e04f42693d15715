//! `diff --redirects`.

use insta::assert_snapshot;

use crate::support::http::Server;
use crate::support::{Project, SITE, listing};

const RULES: [(&str, &str, u16); 7] = [
    ("/redirected", "/new", 301),
    ("/temporary", "/new", 302),
    ("/chain", "/redirected", 301),
    ("/loop", "/loop", 301),
    ("/to-dead-page", "/nowhere", 301),
    ("/to-unlisted-page", "/unlisted", 301),
    ("/to-home-page", "/", 301),
];

#[test]
fn a_folder_and_a_server_give_every_old_url_its_outcome() {
    let old = RULES
        .iter()
        .map(|rule| rule.0)
        .chain(["/unlisted", "/gone", "/new"])
        .map(|path| format!("{SITE}{path}\n"));
    let project =
        Project::with("old.txt", old.collect::<String>() + "https://old.example.com/not-checked");
    let sitemap = listing(["https://www.example.com/", "https://www.example.com/new"]);
    let pages = [("/", "index"), ("/new", "new"), ("/unlisted", "unlisted")];
    project.write("dist/sitemap.xml", &sitemap).write(
        "dist/_redirects",
        RULES.map(|(from, to, status)| format!("{from} {to} {status}\n")).concat(),
    );
    pages.iter().for_each(|(_, name)| _ = project.write(format!("dist/{name}.html"), name));
    let redirects =
        RULES.map(|(from, to, status)| (from, format!("{status} Moved\nLocation: {to}")));
    let server = Server::of(
        redirects
            .into_iter()
            .chain(pages.map(|(path, name)| (path, format!("200 OK\n\n{name}"))))
            .chain([("/sitemap.xml", format!("200 OK\n\n{sitemap}"))]),
    );
    let diff = |new: &str, flags: &str| {
        project.run(&format!(
            "diff old.txt {new} --base-url {SITE} --redirects --hosting netlify {flags}"
        ))
    };
    for new in ["dist", &server.origin] {
        let fates = diff(new, "--format json").json()["redirects"].as_array().unwrap().clone();
        assert!(
            fates.len() == 10
                && fates.iter().all(|fate| fate["url"].as_str().unwrap().rsplit('/').next()
                    == fate["outcome"].as_str()),
            "{fates:?}"
        );
        assert_eq!(
            fates[2]["hops"][1],
            serde_json::json!({ "status": 301, "location": format!("{SITE}/new") })
        );
        assert_eq!([diff(new, "--max-removed 9").code, diff(new, "--max-removed 8").code], [0, 1]);
    }
    diff("dist", "--format csv -o moves.csv");
    assert_snapshot!(diff("dist", "").stdout + &project.read("moves.csv"));
    diff("old.txt", "").assert_refused("needs a folder or a server");
}

#[test]
fn a_move_to_another_domain_is_proved_by_the_folders_rules_for_the_old_one() {
    let project =
        Project::with("old.txt", "https://old.example.com/a?id=7\nhttps://old.example.com/a");
    project
        .write(
            "dist/sitemap.xml",
            listing(["https://www.example.com/a", "https://www.example.com/7"]),
        )
        .write("dist/a.html", "A")
        .write("dist/7.html", "7");
    let diff = format!(
        "diff old.txt dist --base-url {SITE} --redirects --hosting netlify --max-removed 0"
    );
    assert_eq!(project.run(&diff).code, 1);
    project.write(
        "dist/_redirects",
        format!(
            "https://old.example.com/a id=:id {SITE}/:id 301!\nhttps://old.example.com/* \
             {SITE}/:splat 301!"
        ),
    );
    assert_eq!(project.run(&diff).code, 0);
}
