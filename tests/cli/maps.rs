//! A map of redirects is read as it was meant, or refused, and never passes unread.

use crate::support::http::Server;
use crate::support::{Project, Run, SITE, listing, sitemap_of};

/// The site that the maps in `fixtures/maps` are for, with or without its redirects.
fn site(has_redirects: bool) -> Server {
    let moved = |to: &str| format!("301 Moved\nLocation: {to}");
    let redirects = [
        ("/old-tea/", moved("/tea/")),
        ("/old-cups.html", moved("/cups/")),
        ("/sale", "410 Gone".into()),
        ("/to-hidden", moved("/hidden/")),
    ];
    let pages = [
        ("/sitemap.xml", sitemap_of(["/", "/tea/", "/cups/", "/hidden/"])),
        ("/", "200 OK\n\nHome".into()),
        ("/tea/", "200 OK\n\nTea".into()),
        ("/cups/", "200 OK\n\nCups".into()),
        ("/hidden/", "200 OK\n\n<meta name=robots content=noindex>".into()),
    ];
    Server::of(pages.into_iter().chain(redirects.into_iter().filter(|_| has_redirects)))
}

fn gate(project: &Project, map: &str, server: &Server) -> Run {
    project
        .run(&format!("diff {map} {} --base-url {SITE} --redirects --max-removed 0", server.origin))
}

fn gate_on(text: impl AsRef<[u8]>) -> Run {
    gate(&Project::with("map.csv", text), "map.csv", &site(true))
}

#[test]
fn each_tools_map_passes_only_with_its_redirects() {
    let project = Project::of_fixtures();
    for (tool, columns, tally) in [
        ("rank-math", "`source` to `destination`", "2 redirected properly, 1 retired"),
        ("redirection", "`source` to `target`", "2 redirected properly, 1 retired"),
        ("yoast", "`Origin` to `Target`", "2 redirected properly, 1 retired"),
        ("cloudflare", "`source_url` to `target_url`", "2 redirected properly"),
    ] {
        let map = format!("maps/{tool}.csv");
        let server = site(true);
        let run = gate(&project, &map, &server);
        assert!(
            run.code == 0 && run.stdout.contains(&format!("in the map: {tally}\n")),
            "{tool}: {}{}",
            run.stdout,
            run.stderr
        );
        assert!(
            run.stderr.contains(&format!("a map of redirects from {columns}")),
            "{}",
            run.stderr
        );
        assert!(!run.stdout.contains("dded"), "{}", run.stdout);
        assert_eq!(server.requests_for("/off") + server.requests_for("/blog"), 0, "{tool}");
        assert_eq!(gate(&project, &map, &site(false)).code, 1, "{tool}");
    }
    let said = gate(&project, "maps/redirection.csv", &site(true)).stderr;
    assert!(
        said.contains("1 row marked as disabled: `/off/` in line 5")
            && said.contains("1 row with a pattern"),
        "{said}"
    );
}

#[test]
fn the_gate_never_passes_a_site_with_no_redirects() {
    let server = site(false);
    for text in [
        "Old URL,Redirect URL\nold-tea,/tea/",
        "Old slug,URL\nold-tea,/tea/",
        "Original URL,URL\n/old-tea/,/tea/",
        "old-tea,/tea/,301",
        "Seite,Klicks\nold-tea/,9\n/tea/,3",
        "URL\nold-tea\n/tea/",
        "/old-tea/,9\nURL,Clicks\n/tea/,4",
        "Old URL,New URL,Old image,New image\nold-tea/,/tea/,/tea/,/tea/",
        "Origin,Target,Note\n/tea/,tea/,\"5 inch\nold-cups,cups,6 inch\"",
        "Origin,Target\n/tea/,tea/\ntotal,cups/",
    ] {
        assert_ne!(gate(&Project::with("map.csv", text), "map.csv", &server).code, 0, "{text}");
    }
}

#[test]
fn a_row_or_a_target_that_cannot_be_read_fails_the_gate() {
    for row in ["ask Sam,/cups/", "/old-cups.html,ask Sam", ",/cups/"] {
        let run = gate_on(format!("Old,New\n/old-tea/,/tea/\n{row}\n"));
        assert!(
            run.code == 1 && run.stderr.contains("1 row could not be read"),
            "{row}: {}",
            run.stderr
        );
    }
    assert!(
        gate_on("Old,New\r\n\r\n/old-tea/,/tea/\r\nask Sam,/x\r\n")
            .stderr
            .contains("`ask Sam` in line 4")
    );
    assert_eq!(gate_on("Old URL,New URL,Source,Final URL\n/old-tea/,/tea/,/a,/b\n").code, 0);
    assert_eq!(gate_on("Old,New,Code\n/sale,,410.0\n").code, 0);
    assert_eq!(gate_on("Old,New,Hits\n/old-tea/,/tea/,4\n,,\nTotal,,4\n").code, 0);

    let project = Project::with("list.csv", "Page,Views\n/,4\nthe shop,2\n");
    project.write("dist/index.html", "Home");
    assert_eq!(
        project.check(&format!("list.csv --base-url {SITE} --pages-from dist")).summary("complete"),
        false
    );
}

#[test]
fn what_would_lose_rows_or_letters_is_refused() {
    let unclosed = "Old,New,Note\n/old-tea/,/tea/,\"see 5 inch pots\n/b/,/cups/,\n";
    gate_on(unclosed).assert_refused("a quote that opens in line 2");
    gate_on(format!("{unclosed}/c/,/cups/,\"fine\"\n"))
        .assert_refused("a quote that opens in line 2");
    gate_on(b"Old;New\r\n/\xfcber-uns/;/tea/\r\n").assert_refused("CSV UTF-8");
    assert_eq!(gate_on(b"Old;New;Note\r\n/old-tea/;/tea/;gr\xfcn\r\n").code, 0);
}

#[test]
fn a_column_is_never_guessed() {
    for (text, names, column, url) in [
        ("Alt,Neu\nold/tea,/tea/\n", "`Alt` and `Neu`", "alt", "/old/tea"),
        ("Alt,Neu\nold-tea,/tea/\n", "`Alt` and `Neu`", "alt", "/old-tea"),
        ("Source,URL\n/old/,/tea/\n", "`Source` and `URL`", "url", "/tea/"),
        ("Page,URL\n/tea/,/old/\n", "`Page` and `URL`", "url", "/old/"),
        ("Old URL,URL,Anchor\n/old/,/tea/,x\n", "`Old URL` and `URL`", r#""old url""#, "/old/"),
        ("Name,Destination\nold-tea,/tea/\n", "`Name` and `Destination`", "name", "/old-tea"),
        (
            "example.com/a,https://example.com/b,301\n",
            "column 1 and column 2",
            "1",
            "https://example.com/a",
        ),
        (
            "Source,Destination,Anchor\n/tea/,/gone/,Pots\n",
            "`Source` and `Destination`",
            "DESTINATION",
            "/gone/",
        ),
    ] {
        let project = Project::with("table.csv", text);
        project.run("urls table.csv").assert_refused(&format!(
            "{names} hold some; name the one that you mean with `--column`"
        ));
        assert_eq!(project.run(&format!("urls table.csv --column {column}")).stdout.trim(), url);
        project.run("urls table.csv --column nope").assert_refused("it has no column `nope`");
    }
    let late = format!("A,B\n{}/x,/y\n", "/a,/a\n".repeat(600));
    Project::with("late.csv", late).run("urls late.csv").assert_refused("differ in line 602");
}

#[test]
fn a_redirect_must_end_on_an_indexable_page() {
    let run = gate_on("Old,New\n/to-hidden,/hidden/\n");
    assert!(run.code == 1 && run.stdout.starts_with("to-unindexable-page (1)"), "{}", run.stdout);
    assert!(run.stdout.contains("it is marked noindex"));
}

#[test]
fn the_suggestions_are_a_map_that_can_be_fed_back() {
    let project = Project::with("old.txt", "/shop/tea/\n/shop/saucers/\n/old-tea/\n/cups/\n");
    let server = site(true);
    let command =
        format!("diff old.txt {} --base-url {SITE} --format map -o map.csv", server.origin);
    project.run(&command).assert_refused("needs `--redirects`");
    assert_eq!(project.run(&format!("{command} --redirects")).code, 0);
    assert_eq!(
        project.read("map.csv").replace(SITE, ""),
        "old,new\n/shop/tea/,/tea/\n/shop/saucers/,\n"
    );
    assert!(gate(&project, "map.csv", &server).stdout.contains("2 URLs in the map: 2 to fix"));
}

#[test]
fn split_refuses_a_list() {
    let project = Project::with("sitemap.xml", listing(["https://www.example.com/"]));
    project.run("urls sitemap.xml --format csv -o list.csv");
    project
        .run(&format!("split list.csv -o out --base-url {SITE}"))
        .assert_refused("it is a list of URLs");
    assert!(!project.path("out").exists());
}

#[test]
fn a_url_with_escapes_is_found_in_its_line() {
    let project = Project::with(
        "list.jsonl",
        ["a", "b"]
            .map(|name| format!("{{\"url\":\"https:\\/\\/www.example.com\\/{name}\"}}\n"))
            .concat(),
    );
    project.write("dist/a.html", "A");
    let found = project.check("list.jsonl --pages-from dist").diagnostics();
    assert_eq!((&found[0]["start"]["line"], &found[0]["start"]["column"]), (&2.into(), &9.into()));
}
