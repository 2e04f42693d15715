//! Ctrl-C while pages are being requested.
#![cfg(unix)]

use std::process::{Command, Output, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Barrier};

use signal_hook::consts::SIGINT;

use crate::support::http::{Server, respond};
use crate::support::{Project, SITE, listing};

/// Starts a check from a shell that first runs `setup`, and sends it SIGINT during its first page.
fn interrupt_after(setup: &str) -> Output {
    // A child inherits an ignored signal, but not a handled one, however these tests were started.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)))
        .unwrap();
    let meeting = Arc::new(Barrier::new(2));
    let server_meeting = meeting.clone();
    let server = Server::start(move |server, path, stream| {
        if path == "/sitemap.xml" {
            return respond(
                stream,
                "200 OK",
                listing((0..500).map(|n| format!("{SITE}/page-{n}"))),
            );
        }
        if !path.starts_with("/page-") {
            return respond(stream, "404 Not Found", "");
        }
        if server.requests_for("/page-") == 1 {
            server_meeting.wait();
            server_meeting.wait();
        }
        respond(stream, "200 OK", path)
    });
    let project = Project::new();
    let child = Command::new("sh")
        .args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_sitemaplint")])
        .args(["check", &format!("{}/sitemap.xml", server.origin), "--base-url", SITE])
        .args(["--pages", "--max-concurrency", "1"])
        .current_dir(project.path(""))
        .env_clear()
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    meeting.wait();
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    meeting.wait();
    child.wait_with_output().unwrap()
}

#[test]
fn ctrl_c_ends_the_requests_and_still_gives_a_report() {
    let output = interrupt_after("true");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stdout).contains("Checked 500 URLs"));
}

#[test]
fn an_ignored_sigint_stays_ignored() {
    let output = interrupt_after("trap '' INT");
    assert_eq!(output.status.code(), Some(0));
    assert!(String::from_utf8_lossy(&output.stdout).contains("500 pages"));
}
