//! Ctrl-C or SIGTERM in the middle of a run.
#![cfg(unix)]

use std::process::{Command, Output, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Barrier};
use std::time::Duration;

use signal_hook::consts::SIGINT;

use crate::support::http::{Server, respond, server_of_pages};
use crate::support::{Project, SITE, listing};

/// A child inherits an ignored signal, but not a handled one, however these tests were started.
fn stop_ignoring_sigint() {
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)))
        .unwrap();
}

/// Starts a check from a shell that first runs `setup`, and sends it SIGINT during its first page.
fn interrupt_after(setup: &str) -> Output {
    stop_ignoring_sigint();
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

#[test]
fn a_signal_leaves_no_temporary_file() {
    stop_ignoring_sigint();
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let server = Server::start(|_, _, _| Ok(()));
        let project = Project::with("out/saved.txt", "last night");
        let mut child = Command::new(env!("CARGO_BIN_EXE_sitemaplint"))
            .args(["urls", &server.origin, "-o", "out/saved.txt"])
            .env_clear()
            .current_dir(project.path(""))
            .spawn()
            .unwrap();
        while server.requests().is_empty() {
            std::thread::sleep(Duration::from_millis(10));
        }
        let files = || project.path("out").read_dir().unwrap().count();
        assert_eq!(files(), 2);
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert_eq!((files(), &*project.read("out/saved.txt")), (1, "last night"));
    }
}

#[test]
fn ctrl_c_gives_the_report_so_far() {
    stop_ignoring_sigint();
    let server = server_of_pages(|stream| {
        std::thread::sleep(Duration::from_millis(200));
        respond(stream, "404 Not Found", "")
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_sitemaplint"));
    command.env_clear().args([
        "check",
        &server.origin,
        "--isolated",
        "--pages",
        "--format",
        "json",
    ]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while server.requests_for("/page") == 0 {
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let summary = &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["summary"];
    assert_eq!((output.status.code(), &summary["complete"]), (Some(2), &false.into()));
    assert!((1..100).contains(&summary["errors"].as_u64().unwrap()));
}
