//! Servers, well-behaved and not. Every request goes to a listener that the test starts.

use std::io::{self, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE, gzip, index, listing};

fn check(server: &Server, flags: &str) -> Run {
    Project::new().check(&format!("{} {flags}", server.origin))
}

fn ok(body: &str) -> String {
    format!("200 OK\n\n{body}")
}

#[test]
fn a_server_gives_the_findings_of_its_folder() {
    let project = Project::of_fixtures();
    let root = project.path("site");
    let server = Server::start(move |_, path, stream| {
        match std::fs::read(root.join(if path == "/" { "index.html" } else { &path[1..] })) {
            Ok(body) => respond(stream, "200 OK\nContent-Encoding: gzip", gzip(body)),
            Err(_) => respond(stream, "404 Not Found", ""),
        }
    });
    let places = |run: Run| {
        run.diagnostics()
            .iter()
            .map(|found| format!("{} {}", found["rule"], found["start"]))
            .collect::<Vec<_>>()
    };
    let in_folder = places(project.check(&format!("site --base-url {SITE} --pages")));
    assert_eq!(places(check(&server, &format!("--base-url {SITE} --pages"))), in_folder);
    assert_eq!(
        places(project.check(&format!("site --base-url {SITE} --pages-from {}", server.origin))),
        in_folder
    );
    assert!(server.requests().iter().all(|head| head.contains("user-agent: sitemaplint/")));
}

#[test]
fn other_origins_are_requested_only_when_allowed_and_never_get_the_header() {
    let other = Server::of([("/more.txt", ok("")), ("/moved.txt", ok(""))]);
    let server = Server::of([
        (
            "/robots.txt",
            ok(&format!(
                "Sitemap: {}/more.txt\nSitemap: http://this-server/moved.txt",
                other.origin
            )),
        ),
        ("/moved.txt", format!("302 Found\nLocation: {}/moved.txt", other.origin)),
        ("/sitemap.txt", ok(&format!("http://this-server/\n{}/page", other.origin))),
        ("/", format!("301 Moved\nLocation: {}/page", other.origin)),
    ]);
    let refused = check(&server, "--pages --header X-Key:hunter2");
    assert_eq!(refused.rules(), ["redirected-page", "foreign-origin"]);
    assert_eq!(refused.stdout.matches("--allow-origin").count(), 2);
    assert_eq!(other.connections(), 0);

    let allowed =
        check(&server, &format!("--header X-Key:hunter2 --allow-origin {}", other.origin));
    assert_eq!((other.requests_for("/more.txt"), other.requests_for("/moved.txt")), (1, 1));
    assert!(server.requests().iter().all(|head| head.contains("x-key: hunter2")));
    let malformed = check(&server, "--header hunter2");
    assert!(
        ![other.requests().concat(), allowed.stdout, refused.stdout, malformed.stderr]
            .concat()
            .contains("hunter2")
    );
}

#[test]
fn a_hosts_robots_txt_lets_a_sitemap_elsewhere_list_its_urls() {
    let store = Server::start(|_, path, stream| {
        respond(
            stream,
            if path == "/a.txt" { "200 OK" } else { "404 Not Found" },
            format!("{SITE}/"),
        )
    });
    let site = Server::of([("/robots.txt", ok(&format!("Sitemap: {}/a.txt", store.origin)))]);
    let run = check(
        &site,
        &format!("--base-url {SITE} --ignore local-host --allow-origin {}", store.origin),
    );
    run.assert_clean();
    assert_eq!(run.summary("urls"), 1);
}

#[test]
fn a_usual_name_that_an_index_lists_must_exist() {
    let server = Server::start(|server, path, stream| match path {
        "/sitemap_index.xml" => {
            respond(stream, "200 OK", index([format!("{}/sitemap.xml", server.origin)]))
        }
        _ => respond(stream, "404 Not Found", ""),
    });
    assert_eq!(check(&server, "").rules(), ["missing-sitemap"]);
}

type Misbehaviour = fn(&mut TcpStream) -> io::Result<()>;

fn forever(stream: &mut TcpStream, piece: &[u8], pause: Duration) -> io::Result<()> {
    stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    loop {
        stream.write_all(piece)?;
        std::thread::sleep(pause);
    }
}

#[test]
fn a_misbehaving_server_costs_one_finding() {
    let cases: [(&str, Misbehaviour); 5] = [
        ("within 1 s", |_| Ok(())),
        ("within 1 s", |stream| forever(stream, b" ", Duration::from_millis(50))),
        ("could not be read", |_| Err(io::ErrorKind::ConnectionReset.into())),
        ("could not be read", |stream| {
            stream
                .write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n<")
                .and(Err(io::ErrorKind::Other.into()))
        }),
        ("redirects in a loop", |stream| respond(stream, "302 Found\nLocation: /bad.xml", "")),
    ];
    for (words, misbehave) in cases {
        let server = Server::start(move |server, path, stream| match path {
            "/sitemap.xml" => {
                respond(stream, "200 OK", index([format!("{}/bad.xml", server.origin)]))
            }
            "/bad.xml" => misbehave(stream),
            _ => respond(stream, "404 Not Found", ""),
        });
        let run = check(&server, "--timeout 1");
        assert!(
            run.rules() == ["unreadable-sitemap"] && run.stdout.contains(words),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn a_body_without_end_is_cut_at_the_limit() {
    let server = Server::start(|server, path, stream| match path {
        "/sitemap.txt" => respond(stream, "200 OK", format!("{}/page", server.origin)),
        "/sitemap.xml" | "/page" => forever(stream, &vec![b' '; 1 << 20], Duration::ZERO),
        _ => respond(stream, "404 Not Found", ""),
    });
    assert_eq!(check(&server, "--pages --timeout 120").rules(), ["empty-page", "limit-exceeded"]);
}

#[test]
fn a_place_that_never_answers_is_exit_2() {
    check(&Server::start(|_, _, _| Err(io::ErrorKind::ConnectionReset.into())), "")
        .assert_refused("cannot reach");
    check(&Server::of([("/robots.txt", "403 Forbidden")]), "").assert_refused("403");
}

#[test]
fn being_turned_away_is_no_dead_page() {
    let server = Server::start(|server, path, stream| match path {
        "/sitemap.xml" => respond(
            stream,
            "200 OK",
            listing(
                ["401", "403", "429", "busy", "410"]
                    .map(|page| format!("{}/{page}", server.origin)),
            ),
        ),
        "/busy" if server.requests_for("/busy") == 1 => {
            respond(stream, "503 Busy\nRetry-After: 0", "")
        }
        "/busy" => respond(stream, "200 OK", "Page"),
        "/401" | "/403" | "/429" | "/410" => respond(stream, &format!("{} No", &path[1..]), ""),
        _ => respond(stream, "404 Not Found", ""),
    });
    let run = check(&server, "--pages");
    assert_eq!(
        (run.rules(), run.summary("not_checked").as_array().unwrap().len()),
        (vec!["protected-page".into(), "missing-page".into()], 3)
    );
    assert_eq!(["/429", "/busy", "/403"].map(|path| server.requests_for(path)), [3, 2, 1]);
}

#[test]
fn headers_can_keep_a_page_out_of_the_index() {
    let server = Server::of([
        ("/sitemap.txt", "200 OK\n\nhttp://this-server/a\nhttp://this-server/b.pdf"),
        ("/a", "200 OK\nX-Robots-Tag: noindex"),
        ("/b.pdf", "200 OK\nLink: </b>; rel=\"canonical\"\nContent-Type: application/pdf"),
    ]);
    assert_eq!(check(&server, "--pages").rules(), ["noindex-page", "non-canonical-page"]);
}

#[test]
fn connections_are_few_and_reused() {
    let server = Server::start(|server, path, stream| match path {
        "/sitemap.xml" => respond(
            stream,
            "200 OK",
            listing((0..60).map(|n| format!("{}/page{n}", server.origin))),
        ),
        // A single-page app answers every path alike.
        _ => respond(stream, "200 OK", "<html><head></head><body>Hello</body></html>"),
    });
    check(&server, "--pages --max-concurrency 2 --ignore soft-404,identical-pages").assert_clean();
    assert_eq!(server.requests_for("/page"), 60);
    assert!(server.connections() <= 2, "{}", server.connections());
}

#[test]
fn the_proxy_variables_are_honoured() {
    let server = Server::of([("/sitemap.txt", "200 OK\n\nhttp://this-server/")]);
    let proxy = Server::of([("", ""); 0]);
    Run::of(
        Project::new()
            .command(&format!("check {}", server.origin))
            .env("http_proxy", &proxy.origin),
    );
    assert!(proxy.connections() > 0 && server.connections() == 0);
}

#[test]
fn shards_are_fetched_side_by_side_and_each_once() {
    let shards = || (0..8).map(|n| format!("https://www.example.com/{n}.xml"));
    let run = |connections: usize| {
        // No shard is sent until as many are waiting as there are connections.
        let full_house = std::sync::Barrier::new(connections);
        let server = Server::start(move |_, path, stream| match path {
            "/robots.txt" => {
                respond(stream, "200 OK", "Sitemap: https://www.example.com/index.xml")
            }
            "/index.xml" => respond(stream, "200 OK", crate::support::index(shards())),
            "/sitemap.xml" => respond(stream, "301 Moved\nLocation: /index.xml", ""),
            _ if path[1..].starts_with(char::is_numeric) => {
                full_house.wait();
                respond(stream, "200 OK", listing(["https://www.example.com/page"]))
            }
            _ => respond(stream, "404 No", ""),
        });
        let flags =
            format!("--base-url https://www.example.com/ --pages --max-concurrency {connections}");
        let report = Project::new().check(&format!("{} {flags}", server.origin));
        assert!(itertools::Itertools::all_unique(&mut server.requests().iter()));
        assert!(server.connections() <= connections);
        assert_eq!(report.summary("files"), 9);
        report.stdout.replace(&server.origin, "")
    };
    assert_eq!(run(4), run(1));
}

#[test]
fn a_picture_is_read_far_enough_for_all_that_is_wanted_of_it() {
    // A JPEG gives its size after its other headers.
    let comment = [&b"\xff\xd8\xff\xfe\x01\x02"[..], &[b' '; 256]].concat();
    let picture = [&comment[..], b"\xff\xc0\0\x11\x08\0\x01\0\x01\x03", &[0; 32]].concat();
    let entry = |page: &str, extension: &str, block: &str, element: &str| {
        crate::support::urlset(&format!(
            "<url><loc>https://www.example.com/{page}</loc><{block} xmlns='http://www.google.com/schemas/{extension}'>\
             <{element}>https://www.example.com/a.jpg</{element}></{block}></url>"
        ))
    };
    let project = Project::with("a.jpg", picture);
    project
        .write("a.html", "A")
        .write("sitemap-1.xml", entry("a", "sitemap-image/1.1", "image", "loc"));
    project
        .write("b.html", "B")
        .write("sitemap-2.xml", entry("b", "sitemap-video/1.1", "video", "thumbnail_loc"));
    assert_eq!(project.check("--pages --select page").rules(), ["small-thumbnail"]);
}
