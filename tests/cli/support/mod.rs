//! A scratch folder to run the binary in.

pub mod http;

use std::io::Write;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub const NOW: &str = "2026-12-26T00:00:00Z";
pub const SITE: &str = "https://www.example.com";
pub const XMLNS: &str = r#"xmlns="http://www.sitemaps.org/schemas/sitemap/0.9""#;

pub struct Project(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        // This stops the search for a config file.
        std::fs::create_dir(project.path(".git")).unwrap();
        project
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let project = Self::new();
        project.write(name, content);
        project
    }

    /// A copy of `fixtures/`.
    pub fn of_fixtures() -> Self {
        let project = Self::new();
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
        for entry in walkdir::WalkDir::new(&fixtures)
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            project.write(
                entry.path().strip_prefix(&fixtures).unwrap(),
                std::fs::read(entry.path()).unwrap(),
            );
        }
        project
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces, except between double quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sitemaplint"));
        command.env_clear().envs(std::env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        command.current_dir(self.0.path()).args(split_arguments(arguments));
        if arguments.starts_with("check") && !arguments.contains("--now") {
            command.args(["--now", NOW]);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs `check` for its JSON.
    pub fn check(&self, arguments: &str) -> Run {
        self.run(&format!("check --format json {arguments}"))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {}", self.stderr))
    }

    pub fn diagnostics(&self) -> Vec<Value> {
        self.json()["diagnostics"].as_array().unwrap().clone()
    }

    pub fn rules(&self) -> Vec<String> {
        self.diagnostics().iter().map(|found| found["rule"].as_str().unwrap().to_owned()).collect()
    }

    pub fn summary(&self, field: &str) -> Value {
        self.json()["summary"][field].clone()
    }

    #[track_caller]
    pub fn assert_clean(&self) {
        assert_eq!((self.code, self.diagnostics()), (0, vec![]), "{}", self.stderr);
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert!(
            self.code == 2 && self.stderr.contains(words),
            "exit {}: {}",
            self.code,
            self.stderr
        );
    }
}

/// Unlike a shell, this keeps the backslashes of a Windows path.
pub fn split_arguments(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let is_separator = |character: char| {
        is_quoted ^= character == '"';
        character.is_whitespace() && !is_quoted
    };
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| word.replace('"', "")).collect()
}

pub fn urlset(entries: &str) -> String {
    format!("<urlset {XMLNS}>\n{entries}\n</urlset>\n")
}

pub fn listing<T: AsRef<str>>(urls: impl IntoIterator<Item = T>) -> String {
    urlset(
        &urls
            .into_iter()
            .map(|url| format!("<url><loc>{}</loc></url>", url.as_ref()))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

pub fn index<T: AsRef<str>>(urls: impl IntoIterator<Item = T>) -> String {
    listing(urls).replace("urlset", "sitemapindex").replace("url>", "sitemap>")
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// As Windows editors save text.
pub fn with_bom_and_crlf(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

/// Each finding as its rule and the path of its URL.
pub fn findings(run: &Run) -> Vec<String> {
    let words = |found: &Value| {
        let url = found["url"].as_str().unwrap_or_default();
        format!("{} {}", found["rule"].as_str().unwrap(), url.trim_start_matches(SITE))
    };
    run.diagnostics().iter().map(words).collect()
}

/// A reply for `Server::of`, with a sitemap that lists these paths at the example site.
pub fn sitemap_of(paths: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!(
        "200 OK\n\n{}",
        listing(paths.into_iter().map(|path| format!("https://www.example.com{path}")))
    )
}
