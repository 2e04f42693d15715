//! The paths that a worker or function handles on Cloudflare Pages, before any rule or file.

use serde::Deserialize;

use super::evidence::Project;
use super::rules::{Action, HostFile, Rules};
use super::syntax;
use crate::source::Span;

#[derive(Deserialize)]
struct Routes {
    include: Vec<String>,
    #[serde(default)]
    exclude: Vec<String>,
}

pub fn read(project: &mut Project, rules: &mut Rules) {
    let worker = ["_worker.js", "_worker.js/index.js"].into_iter().find_map(|name| {
        Some((HostFile::of(project.file(name)?).at(Span::FILE), vec!["*".to_owned()]))
    });
    let functions = || {
        project.file("functions").map(|folder| {
            (
                HostFile::of(folder).at(Span::FILE),
                folder.entries.iter().flat_map(|name| paths_of(name)).collect(),
            )
        })
    };
    let Some((line, mut paths)) = worker.or_else(functions) else { return };
    let mut is_forced = true;
    if let Some(file) = project.file("_routes.json").map(HostFile::of) {
        match serde_json::from_str::<Routes>(&file.source.text) {
            // Framework adapters exclude the pages that they built. So if anything is excluded, we
            // assume that an existing file wins over the function.
            Ok(routes) => {
                paths = routes.include;
                is_forced = routes.exclude.is_empty();
            }
            Err(error) => rules.record_parse_error(
                file.at(Span::FILE),
                format!("the file cannot be read: {error}"),
            ),
        }
    }
    // These patterns are parsed like the paths in Netlify's `_headers`.
    for pattern in paths.iter().flat_map(|path| syntax::netlify_header(path)) {
        rules.route(pattern.into(), Action::Unknown("a function"), is_forced, line.clone());
    }
}

/// The pattern of the paths that a file or folder directly in `functions` may handle.
fn paths_of(name: &str) -> Option<String> {
    match name.split('.').next()? {
        "" => None,
        "index" => Some("/".into()),
        stem if stem == "_middleware" || stem.starts_with('[') => Some("*".into()),
        _ => Some(format!("/{}/*", name.trim_end_matches(".js").trim_end_matches(".ts"))),
    }
}
