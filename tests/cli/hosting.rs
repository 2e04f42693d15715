//! A folder as GitHub Pages, Netlify, Cloudflare Pages and Vercel serve it.

use std::time::Duration;

use itertools::Itertools;

use crate::support::{Project, SITE, findings, listing, with_bom_and_crlf};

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
        listing(
            ["/index.html"]
                .into_iter()
                .chain(paths.split(' '))
                .map(|path| format!("https://www.example.com{path}")),
        ),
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

#[cfg(target_os = "linux")]
#[test]
fn netlify_finds_a_file_in_any_case_and_prefers_lower_case() {
    let project = site();
    project.write("dist/Mixed/index.html", "Mixed").write("dist/c++/index.html", "C++");
    project.write("dist/To/index.html", "<meta http-equiv=refresh content='0;url=/a'>");
    project.write("dist/to/index.html", "To");
    let paths = "/mixed/ /MIXED/ /C%2B%2B/ /TO/ /To/";
    assert_eq!(answers(&project, "--hosting netlify", paths), "200 200 200 200 200/a");
}

#[test]
fn each_host_has_its_habits() {
    let project = site();
    let paths = "/a /a/ /a.html /d /d/ /d/index.html /both /gone";
    for (host, expected) in [
        ("none", "200 200 200 200 200 200 200 404"),
        ("github-pages", "200 404 200 301/d/ 200 200 200 404"),
        ("netlify", "200 301/a 200 301/d/ 200 200 200 404"),
        ("cloudflare-pages", "200 308/a 308/a 308/d/ 200 308/d/ 200 404"),
        ("vercel", "200 200 200 200 200 200 200 404"),
        ("static", "404 404 200 301/d/ 200 200 301/both/ 404"),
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
    let project = site();
    let paths = "/a /old /old/ /news /news/x/y /2020/post /shop/d/ /Old /proxy /up /de";
    let rules = "# moved\n/a /d/ 301\n/old /a\n/news/* /n/:splat 301\n/:year/post /p/:year 302\n\
        /shop/* /:splat 200\n/proxy https://api.example.com/ 200\n\
        /up /../secret.html 200\n/de /a 302 Language=de";
    project.write("dist/_redirects", with_bom_and_crlf(rules)).write("secret.html", "Secret");
    assert_eq!(
        answers(&project, "--hosting netlify", paths),
        "200 301/a 301/a 301/n/ 301/n/x/y 302/p/2020 200 404 ? 404 404"
    );
    assert_eq!(
        answers(&project, "--hosting cloudflare-pages", paths),
        "301/d/ 302/d/ 404 404 301/n/x/y 302/p/2020 200 404 404 404 404"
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
    let config = serde_json::json!({
        "redirects": [
            rule("/blog/:path*", "/b/:path*"),
            rule("/x/(.*)", "/y/$1"),
            rule("/id/:id(\\d+)", "/a"),
            { "source": "/a", "destination": "/d/", "permanent": false },
            { "source": "/d/", "destination": "/", "has": [{ "type": "cookie", "key": "a" }] },
        ],
        "rewrites": [rule("/app/:page", "/index.html"), rule("/both", "/gone")],
    });
    project.write("vercel.json", config.to_string());
    assert_eq!(
        answers(
            &project,
            "",
            "/blog /blog/p/q /blog/p/ /x/p/?q=1 /id/7 /a /d/ /app/p /both /api/p"
        ),
        "308/b/ 308/b/p/q 404 308/y/p/?q=1 308/d/ 307/d/ 200 200 200 ?"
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

/// The answers are those of wrangler 4.86, netlify-redirector 0.5 and @vercel/routing-utils 6.6.
#[test]
fn rules_as_each_makers_own_code_reads_them() {
    let vercel = |rule: &str| format!(r#"{{"redirects": [{{"destination": "/d/", {rule}}}]}}"#);
    let many = |line: &str, count| {
        (0..count).map(|n| line.replace('#', &n.to_string())).collect::<String>()
    };
    let past_the_limit = format!("/n/* /d/\n{}/old /d/", many("/f# /d/\n", 99));
    for (host, file, text, paths, expected, faults) in [
        ("cloudflare-pages", "_redirects", past_the_limit, "/f98 /old", "302/d/ 404", 1),
        ("cloudflare-pages", "_redirects", "/* /index.html 200".into(), "/old", "404", 1),
        (
            "cloudflare-pages",
            "_redirects",
            "/old /a.html 200".into(),
            "/old /d/index",
            "308/a 308/d/",
            0,
        ),
        ("cloudflare-pages", "_redirects", "/post-:id /:id/".into(), "/post-d", "302/d/", 0),
        (
            "cloudflare-pages",
            "_redirects",
            "/x d/\n/*/* /d/\n/y /a\n/y /d/".into(),
            "/x /y",
            "404 302/a",
            3,
        ),
        ("cloudflare-pages", "_headers", many("/f#\n A: b\n", 102), "/a", "200", 1),
        (
            "netlify",
            "_redirects",
            "/x d/\n/jobs/*.html /d/".into(),
            "/x /jobs/a.html /A",
            "404 404 200",
            2,
        ),
        ("cloudflare-pages", "_headers", "/a\n A: b\n/a\n C: d".into(), "/a", "200", 1),
        ("netlify", "_redirects", "/* /d/\n/d/old /a".into(), "/d/old", "404", 0),
        ("netlify", "_redirects", "/x /a\n/x /d/\n/x /a".into(), "/x", "301/d/", 0),
        ("netlify", "_redirects", "/* /d/".into(), "/old /d/old", "301/d/ 404", 0),
        (
            "netlify",
            "_redirects",
            "/x.php id=7 /d/".into(),
            "/x.php?id=7 /x.php?id=70",
            "301/d/ 404",
            0,
        ),
        (
            "netlify",
            "netlify.toml",
            "build.processing.html.pretty_urls = false".into(),
            "/a/ /d",
            "200 200",
            0,
        ),
        (
            "vercel",
            "vercel.json",
            vercel(r#""source": "/:l(en|de)/x""#),
            "/de/x /fr/x",
            "308/d/ 404",
            0,
        ),
        ("vercel", "vercel.json", vercel(r#""source": "/b/*""#), "/b/x", "404", 1),
        (
            "vercel",
            "vercel.json",
            vercel(r#""source": "/x", "permanent": true, "statusCode": 301"#),
            "/x",
            "404",
            1,
        ),
        (
            "vercel",
            "vercel.json",
            vercel(r#""source": "/x", "has": [{"type": "query", "key": "q"}]"#),
            "/x?q=1 /x",
            "308/d/?q=1 404",
            0,
        ),
        (
            "vercel",
            "vercel.json",
            vercel(r#""source": "/x", "missing": [{"type": "cookie", "key": "c"}]"#),
            "/x",
            "308/d/",
            0,
        ),
        ("vercel", "vercel.json", vercel(r#""source": "/x/((?!y).*)""#), "/x/z /z", "? 404", 0),
        (
            "vercel",
            "vercel.json",
            vercel(r#""source": "/x/((?:a{999}){999})""#),
            "/x/z /z",
            "? 404",
            1,
        ),
        (
            "vercel",
            "vercel.json",
            r#"{"bulkRedirectsPath": "all.csv"}"#.into(),
            "/a /x",
            "200 ?",
            0,
        ),
        ("vercel", "vercel.json", "{".into(), "/a /x", "200 ?", 1),
    ] {
        let project = site();
        let flags = format!("--hosting {host}");
        project.write(format!("dist/{file}"), &text);
        assert_eq!(answers(&project, &flags, paths), expected, "{text}");
        let check = project
            .check(&format!("dist --base-url {SITE} --pages --select invalid-host-file {flags}"));
        assert_eq!(check.rules().len(), faults, "{text}");
    }
}

#[test]
fn headers_as_each_makers_own_code_reads_them() {
    let vercel = |value| {
        format!(
            r#"{{"source": "/(.*)", "headers": [{{"key": "X-Robots-Tag", "value": "{value}"}}]}}"#
        )
    };
    for (file, text, is_noindex) in [
        (
            "netlify.toml",
            "[[headers]]\nfor = '*'\nvalues.X-Robots-Tag = ['nofollow', 'noindex']".into(),
            true,
        ),
        (
            "netlify.toml",
            "[[headers]]\nfor = '/:page'\nvalues.X-Robots-Tag = 'noindex'".into(),
            true,
        ),
        (
            "vercel.json",
            format!(r#"{{"headers": [{}, {}]}}"#, vercel("noindex"), vercel("all")),
            false,
        ),
        (
            "vercel.json",
            format!(r#"{{"headers": [{}, {}]}}"#, vercel("all"), vercel("noindex")),
            true,
        ),
    ] {
        let project = site();
        project
            .write(file, &text)
            .write("dist/sitemap.xml", listing(["https://www.example.com/a"]));
        let run = project.check(&format!("dist --base-url {SITE} --pages --select noindex-page"));
        assert_eq!(run.rules().len(), usize::from(is_noindex), "{text}");
    }
}

#[test]
fn missing_pages_on_a_host_that_ignores_case_never_hang_many_threads() {
    let project = Project::with("_redirects", "/old/ /p/0/ 301");
    for number in 0..300 {
        project.write(format!("p/{number}/index.html"), format!("Page {number}"));
    }
    project.write(
        "sitemap.xml",
        listing((0..32).map(|number| format!("https://www.example.com/q/{number}/"))),
    );
    // Whether threads meet is a matter of chance.
    for _ in 0..60 {
        let mut command = project.command(&format!("check --base-url {SITE} --pages"));
        command.env("RAYON_NUM_THREADS", "16").timeout(Duration::from_secs(60)).assert().code(1);
    }
}

#[test]
fn a_header_counts_only_if_both_possible_hosts_send_it() {
    // Only Cloudflare Pages takes a header away again, and only it redirects `c.html`.
    let headers = "/*\n  X-Robots-Tag: noindex\n/a/*\n  ! X-Robots-Tag";
    let project = Project::with("_headers", headers);
    project.write("a/index.html", "A").write("b/index.html", "B").write("c.html", "C");
    project.write(
        "sitemap.xml",
        listing([
            "https://www.example.com/a/",
            "https://www.example.com/b/",
            "https://www.example.com/c.html",
        ]),
    );
    let check = |flags| findings(&project.check(&format!("--base-url {SITE} --pages {flags}")));
    assert_eq!(check(""), ["noindex-page /b/", "noindex-page /c.html"]);
    assert!(check("--hosting netlify").contains(&"noindex-site /a/".to_owned()));
}

#[test]
fn each_of_many_rules_with_a_splat_applies_to_its_own_urls() {
    let each = |line: &dyn Fn(usize) -> String| (0..300).map(line).join("\n");
    let project = Project::with("_redirects", each(&|n| format!("/old{n}-* /new/{n} 301")));
    project.write("_headers", each(&|n| format!("/*-Draft{n}.html\n  X-Robots-Tag: noindex")));
    project.write("a-draft7.html", "A").write("a-draft.html", "B").write("new/27.html", "C");
    project.write(
        "sitemap.xml",
        listing([
            "https://www.example.com/old27-x",
            "https://www.example.com/a-draft7.html",
            "https://www.example.com/a-draft.html",
        ]),
    );
    let run = project.check(&format!("--base-url {SITE} --pages --hosting netlify"));
    assert_eq!(findings(&run), ["redirected-page /old27-x", "noindex-page /a-draft7.html"]);
    assert!(run.stdout.contains("301 to `/new/27`"));
}
