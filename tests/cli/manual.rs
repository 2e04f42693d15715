//! The commands of the manual, run in `fixtures/shop`. With `INSTA_UPDATE=always`, the outputs that
//! it shows are written anew.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::support::http::Server;
use crate::support::{Project, Run, SITE};

/// The manual's live and local sites, which one server stands for.
const SERVERS: [&str; 3] =
    ["https://www.example.com/", "http://localhost:8080/", "https://staging.example.com/"];

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// A line that ends in a backslash goes on in the next, as in a shell.
fn lines_with_continuations(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(String::from).coalesce(|line, next| {
        if line.ends_with('\\') { Ok(format!("{line}\n{next}")) } else { Err((line, next)) }
    })
}

struct Shop {
    project: Project,
    server: Server,
}

impl Shop {
    fn new() -> Self {
        let project = Project::of_fixtures();
        for (name, original) in [
            ("sitemap.xml", "draft.xml"),
            ("big.xml", "old/sitemap.xml"),
            ("release.csv", "last-night.csv"),
        ] {
            project.write(format!("shop/{name}"), project.read(&format!("shop/{original}")));
        }
        project.write("shop/fixtures/broken.xml", project.read("broken.xml"));
        let authority = rcgen::generate_simple_self_signed(["ca.example.com".into()]).unwrap();
        project.write("shop/company-ca.pem", authority.cert.pem());
        project.write("shop/release.jsonl", project.read("stored/v1/urls.jsonl"));
        let route = |path: &str| {
            let file =
                format!("shop/dist{path}{}", if path.ends_with('/') { "index.html" } else { "" });
            (path.to_owned(), format!("200 OK\n\n{}", project.read(&file)))
        };
        let server =
            Server::of(["/sitemap.xml", "/", "/tea/", "/cups/", "/offer/", "/guide/"].map(route));
        Self { project, server }
    }

    /// Runs a line up to its comment or pipe. No request leaves for a site that the line names.
    fn run(&self, line: &str) -> Run {
        let command = line.split(['#', '|']).next().unwrap().trim_start_matches("sitemaplint ");
        let words = [""]
            .into_iter()
            .chain(command.split_whitespace())
            .tuple_windows()
            .map(|(before, word)| {
                if SERVERS.contains(&word) && before != "--base-url" {
                    &self.server.origin
                } else {
                    word
                }
            })
            .join(" ");
        let run = Run::of(self.project.command(&words).current_dir(self.project.path("shop")));
        Run { stdout: run.stdout.replace(&self.server.origin, SITE), ..run }
    }
}

#[test]
fn each_command_runs_and_prints_what_the_manual_shows() {
    let mut commands = 0;
    for path in pages() {
        let text = std::fs::read_to_string(&path).unwrap();
        let shop = Shop::new();
        let mut rewritten = String::new();
        let mut is_in_console = false;
        for line in lines_with_continuations(&text) {
            let joined = line.replace("\\\n", " ");
            let command = joined.trim_start().trim_start_matches("$ ");
            if line.starts_with("```") {
                is_in_console = line == "```console";
            }
            if !is_in_console || line.starts_with(['$', '`']) {
                rewritten.extend([&line, "\n"]);
            }
            // A sentence may start with the name too.
            let verb = command.strip_prefix("sitemaplint ").and_then(|rest| rest.split(' ').next());
            if verb.is_some_and(|verb| {
                ["check", "urls", "diff", "explain", "lastmod", "rewrite", "split", "completions"]
                    .contains(&verb)
            }) {
                let run = shop.run(command);
                assert!(run.code < 2, "{}: {command}: {}", path.display(), run.stderr);
                rewritten += if is_in_console { &run.stdout } else { "" };
                commands += 1;
            }
        }
        // The README's example runs in the repository's root, and `check.rs` holds its output.
        if path.ends_with("README.md") {
            continue;
        }
        if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
            std::fs::write(&path, &rewritten).unwrap();
        } else {
            assert_eq!(text, rewritten, "{}", path.display());
        }
    }
    assert!(commands > 30, "{commands}");
}

#[test]
fn short_help_fits_a_screen_and_long_help_starts_with_examples() {
    let help = |flag| Project::new().run(&format!("check {flag}")).stdout;
    assert!(help("-h").lines().count() <= 40);
    assert!(help("--help").starts_with("Examples:"));
}
