//! Turns the examples on a rule's page into files and a server.
//!
//! Each fenced block is a file, `sitemap.xml` unless its first line names another, as in
//! `text robots.txt`. A snippet of XML is completed into a whole sitemap. "Checked with `--flags`"
//! under "Bad" applies to both examples.
//!
//! - `{a * 100}` is that text 100 times.
//! - `<!-- 5 times -->` repeats its line, and `<!-- 5 entries -->` makes an entry of each repeat.
//!   `{n}` counts them.
//! - `gzip`, `cut` or `latin-1` after the name gives the file compressed, cut in half, or in that
//!   encoding. `501-files` gives that many copies, and `60x30-pixels` a picture of that size.
//! - A block that starts `http /path` is a server's answer: its status, headers, a blank line and
//!   the body.

use crate::support::http::{Server, THIS_SERVER};
use crate::support::{Project, SITE, gzip};

#[path = "../../src/invariants/cases/snippet.rs"]
mod snippet;

/// A folder with the section's files, and the input to check there.
pub fn lay_out(section: &str) -> (Project, String) {
    let project = Project::new();
    let mut routes = Vec::new();
    for block in section.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        let words: Vec<_> = info.split(' ').collect();
        let name = words
            .get(1)
            .filter(|word| word.contains('.') || word.starts_with('/'))
            .unwrap_or(&"sitemap.xml");
        if words[0] == "http" {
            routes.push((*name, body.replace(SITE, THIS_SERVER)));
            continue;
        }
        let text = if words[0] == "xml" { snippet::sitemap(body) } else { body.to_owned() };
        let bytes = words[1..].iter().fold(text.into_bytes(), |bytes, word| transform(bytes, word));
        let copies = words.iter().find_map(|word| word.strip_suffix("-files")?.parse().ok());
        for number in 0..copies.unwrap_or(1) {
            project.write(name.replace("{n}", &number.to_string()), &bytes);
        }
    }
    (project, if routes.is_empty() { ".".into() } else { Server::of(routes).origin })
}

fn transform(bytes: Vec<u8>, word: &str) -> Vec<u8> {
    let size = word.strip_suffix("-pixels").and_then(|size| size.split_once('x'));
    match (word, size) {
        ("gzip", _) => gzip(bytes),
        ("cut", _) => bytes[..bytes.len() / 2].to_vec(),
        ("latin-1", _) => {
            String::from_utf8(bytes).unwrap().chars().map(|character| character as u8).collect()
        }
        (_, Some((width, height))) => {
            [b"GIF89a", &[width.parse().unwrap(), 0, height.parse().unwrap(), 0][..], &[0; 16]]
                .concat()
        }
        _ => bytes,
    }
}
