//! A folder as GitHub Pages, Netlify, Cloudflare Pages and Vercel serve it.

use crate::support::{Project, SITE, listing, with_bom_and_crlf};

fn site() -> Project {
    let project = Project::new();
    for name in ["index", "404", "a", "d/index", "both", "both/index"] {
        project.write(format!("dist/{name}.html"), format!("<title>{name}</title>"));
    }
    project
}

/// For each path its first status, and where its redirects end. `?` is "not checked".
fn answers(project: &Project, flags: &str, paths: &str) -> String {
    project.write(
        "dist/sitemap.xml",
        listing(["/index.html"].into_iter().chain(paths.split(' ')).map(|path| format!("@{path}"))),
    );
    let rows =
        project.run(&format!("urls dist --base-url {SITE} --pages --format jsonl {flags}")).stdout;
    let answer = |row: &str| {
        let row: serde_json::Value = serde_json::from_str(row).unwrap();
        format!("{}{}", row["status"], row["target"].as_str().unwrap_or_default())
            .replace(SITE, "")
            .replace("null", "?")
    };
    rows.lines().skip(1).map(answer).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_host_has_its_habits() {
    let (project, paths) = (site(), "/a /a/ /a.html /d /d/ /d/index.html /both /gone");
    for (host, expected) in [
        ("none", "200 200 200 200 200 200 200 404"),
        ("github-pages", "200 404 200 301/d/ 200 200 200 404"),
        ("netlify", "200 301/a 200 301/d/ 200 200 200 404"),
        ("cloudflare-pages", "200 308/a 308/a 308/d/ 200 308/d/ 200 404"),
        ("vercel", "200 200 200 200 200 200 200 404"),
    ] {
        assert_eq!(answers(&project, &format!("--hosting {host}"), paths), expected, "{host}");
    }
    for (settings, expected) in [
        (r#""cleanUrls": true"#, "200 200 308/a 200 200 308/d 200 404"),
        (r#""trailingSlash": true"#, "308/a/ 200 200 308/d/ 200 200 308/both/ 308/gone/"),
        (r#""trailingSlash": false"#, "200 308/a 200 200 308/d 200 200 404"),
    ] {
        assert_eq!(
            answers(project.write("vercel.json", format!("{{{settings}}}")), "", paths),
            expected,
            "{settings}"
        );
    }
    std::fs::remove_file(project.path("dist/404.html")).unwrap();
    assert_eq!(answers(&project, "--hosting cloudflare-pages", "/gone"), "200");
}

#[test]
fn one_redirects_file_means_different_things_to_two_hosts() {
    let (project, paths) =
        (site(), "/a /old /old/ /news /news/x/y /2020/post /shop/d/ /Old /proxy /up /de");
    let rules = "# moved\n/a /d/ 301\n/old /a\n/news/* /n/:splat 301\n/:year/post /p/:year 302\n/shop/* /:splat 200\n/proxy https://api.example.com/ 200\n/up /../secret.html 200\n/de /a 302 Language=de";
    project.write("dist/_redirects", with_bom_and_crlf(rules)).write("secret.html", "Secret");
    assert_eq!(
        answers(&project, "--hosting netlify", paths),
        "200 301/a 301/a 301/n/ 301/n/x/y 302/p/2020 200 404 ? 404 404"
    );
    assert_eq!(
        answers(&project, "--hosting cloudflare-pages", paths),
        "301/d/ 302/d/ 404 404 301/n/x/y 302/p/2020 200 404 ? 404 404"
    );
    assert_eq!(
        answers(&project, "", paths),
        "200 301/a ? ? 301/n/x/y 302/p/2020 200 404 ? 404 404"
    );
}

#[test]
fn netlify_toml_comes_second_and_a_mistake_costs_one_rule() {
    let project = site();
    project.write("dist/_redirects", "/x /d/\n/broken\n").write(
        "netlify.toml",
        "[[redirects]]\nfrom = '/x'\nto = '/a'\n\n[[redirects]]\nfrom = \
         '/y'\n\n[[redirects]]\nfrom = '/a'\nto = '/'\nforce = true\n\n[[headers]]\nfor = \
         '/d/*'\nvalues = { X-Robots-Tag = 'noindex' }\n\n[[edge_functions]]\npath = '/both'\n",
    );
    assert_eq!(answers(&project, "", "/x /a /d/ /both"), "301/d/ 301/ 200 ?");
    let run = project.check(&format!("dist --base-url {SITE} --pages"));
    let line = |place: &serde_json::Value| {
        format!("{}:{}", place["path"].as_str().unwrap(), place["start"]["line"])
    };
    let lines: Vec<_> = run
        .diagnostics()
        .iter()
        .map(|found| line(found["related"].get(0).unwrap_or(found)))
        .collect();
    assert_eq!(
        lines,
        [
            "dist/_redirects:2",
            "dist/_redirects:1",
            "netlify.toml:9",
            "netlify.toml:15",
            "netlify.toml:5"
        ]
    );
    assert!(run.stdout.contains("Netlify, going by netlify.toml"));
}

#[test]
fn vercels_patterns() {
    let project = site();
    let rule =
        |source, destination| serde_json::json!({ "source": source, "destination": destination });
    let config = serde_json::json!({ "redirects": [rule("/blog/:path*", "/b/:path*"), rule("/x/(.*)", "/y/$1"), rule("/id/:id(\\d+)", "/a"), { "source": "/a", "destination": "/d/", "permanent": false }, { "source": "/d/", "destination": "/", "has": [{ "type": "cookie", "key": "a" }] }], "rewrites": [rule("/app/:page", "/index.html"), rule("/both", "/gone")] });
    project.write("vercel.json", config.to_string());
    assert_eq!(
        answers(
            &project,
            "",
            "/blog /blog/p/q /blog/p/ /x/p/?q=1 /id/7 /a /d/ /app/p /both /api/p"
        ),
        "308/b/ 308/b/p/q 404 308/y/p/?q=1 ? 307/d/ 200 200 200 ?"
    );
}

#[test]
fn a_host_is_taken_only_from_evidence_that_agrees() {
    let project = site();
    assert_eq!(answers(project.write("dist/.nojekyll", ""), "", "/a/"), "200");
    assert_eq!(answers(project.write("CNAME", "www.example.com"), "", "/a/"), "404");
    assert_eq!(answers(project.write("netlify.toml", ""), "", "/a/"), "200");
    assert_eq!(
        answers(project.write("sitemaplint.toml", "hosting = 'netlify'"), "", "/a/"),
        "301/a"
    );
    assert_eq!(
        answers(project.write("functions/d/[id].js", ""), "--hosting cloudflare-pages", "/a /d/"),
        "200 ?"
    );
}

/// Each of these is what the maker's own matcher gives, and is easy to get wrong.
#[test]
fn the_slashes_around_a_capture() {
    let project = site();
    project.write("dist/_redirects", "/news* /n/:splat");
    assert_eq!(
        answers(&project, "--hosting netlify", "/news/ /news/x /newsletter"),
        "301/n/ 301/n/x 301/n/letter"
    );
    project.write(
        "vercel.json",
        r#"{"redirects": [{"source": "/p/:a+/:b*", "destination": "/t/:a+/:b*"}]}"#,
    );
    assert_eq!(answers(&project, "", "/p/x"), "308/t/x/");
}
