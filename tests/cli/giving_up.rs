//! A server that keeps failing, stalling or inventing sitemaps is given up on.

use std::io::Write;

use crate::support::http::{Server, respond, server_of_pages};
use crate::support::{Project, SITE, index, listing};

#[test]
fn a_server_that_invents_indexes_is_given_up_on() {
    let server = Server::start(|server, path, stream| {
        respond(stream, "200 OK", index((0..30).map(|n| format!("{}{path}-{n}", server.origin))))
    });
    let run = Project::new().check(&format!("{}/sitemap.xml", server.origin));
    assert!(run.code == 1 && run.stdout.contains("without end") && server.requests().len() < 200);
}

#[test]
fn a_server_that_keeps_refusing_or_stalling_is_left_alone() {
    let refusing = server_of_pages(|stream| respond(stream, "403 Forbidden", ""));
    let stalling =
        server_of_pages(|stream| stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n"));
    for server in [refusing, stalling] {
        let run = Project::new()
            .check(&format!("{} --pages --timeout 0.5 --max-concurrency 10", server.origin));
        assert!(
            run.code != 0 && run.summary("complete") == false && server.requests_for("/page") < 40
        );
    }
}

#[test]
fn a_long_retry_after_ends_the_requests() {
    let pages: Vec<_> = (0..50).map(|n| format!("https://www.example.com/{n}")).collect();
    let server = Server::start(move |server, path, stream| match path {
        "/sitemap.xml" => respond(stream, "200 OK", listing(&pages)),
        _ if server.requests().len() == 7 => respond(stream, "429 Slow\nRetry-After: 3600", ""),
        _ => respond(stream, "200 OK", path),
    });
    let run = Project::new().check(&format!(
        "{}/sitemap.xml --base-url {SITE} --pages --max-concurrency 1",
        server.origin
    ));
    assert_eq!((run.summary("pages"), server.requests().len()), (3.into(), 7));
    assert!(run.summary("not_checked")[1]["reason"].to_string().contains("pause of 3600 s"));
}

#[test]
fn a_host_that_keeps_timing_out_is_given_up() {
    let shards: Vec<_> = (0..100).map(|n| format!("https://www.example.com/{n}.xml")).collect();
    let server = Server::start(move |_, path, stream| match path {
        "/robots.txt" => respond(stream, "404 No", ""),
        "/sitemap.xml" => respond(stream, "200 OK", index(&shards)),
        _ => Ok(()),
    });
    let run = Project::new()
        .check(&format!("{}/sitemap.xml --base-url {SITE} --timeout 0.3", server.origin));
    assert!(run.summary("not_checked")[99]["reason"].to_string().contains("timed out"));
    assert!(server.requests().len() < 16);
}
