//! The architecture, held by reading the source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module uses only those before it.
const LAYERS: [&str; 16] = [
    "source",
    "error",
    "diagnostic",
    "value",
    "model",
    "parse",
    "rules",
    "config",
    "lint",
    "site",
    "place",
    "release",
    "split",
    "report",
    "api",
    "cli",
];

const SIGNS_OF_THE_WORLD: &str = "std::fs std::net std::env std::process fs:: env:: stdin( stdout( stderr( print! println! \
     SystemTime Instant Utc::now thread::sleep .canonicalize( .exists( .is_file( .is_dir( \
     .read_dir( .metadata( path::absolute ureq walkdir tempfile indicatif";

/// Each file of a layer with its code, less comments and tests.
fn sources(layer: &str) -> BTreeMap<PathBuf, String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
    let files =
        walkdir::WalkDir::new(&folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let code = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).ok()?;
        let lines = text
            .split("#[cfg(test)]\nmod tests")
            .next()?
            .split("#[cfg(test)]\npub use")
            .next()?
            .lines();
        Some((
            path,
            lines
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect::<Vec<_>>()
                .join("\n"),
        ))
    };
    let sources: BTreeMap<_, _> = files
        .chain([folder.with_extension("rs")])
        .filter(|path| path.extension().is_some_and(|e| e == "rs"))
        .filter_map(code)
        .collect();
    assert!(!sources.is_empty(), "{layer}");
    sources
}

/// The first name of each path that starts with `prefix`, in `use` lists too.
fn uses<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_name =
        |path: &'a str| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(first_name).collect()
}

#[test]
fn only_places_and_the_command_line_touch_the_world() {
    for layer in LAYERS.into_iter().filter(|layer| !matches!(*layer, "place" | "cli")) {
        for (path, code) in sources(layer) {
            let sign = SIGNS_OF_THE_WORLD.split(' ').find(|sign| code.contains(sign));
            assert_eq!(sign, None, "{}", path.display());
            assert!(
                layer == "api" || !uses(&code, "crate::").contains(&"place"),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn a_layer_uses_only_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in sources(layer) {
            let later =
                uses(&code, "crate::").into_iter().find(|name| LAYERS[index + 1..].contains(name));
            assert_eq!(later, None, "{}", path.display());
        }
    }
}

#[test]
fn sibling_files_do_not_import_each_other_in_a_circle() {
    let mut files: BTreeMap<_, _> = LAYERS
        .into_iter()
        .flat_map(sources)
        .filter(|(path, _)| !path.ends_with("mod.rs"))
        .collect();
    let imports_one_of = |files: &BTreeMap<PathBuf, String>, path: &Path| {
        uses(&files[path], "super::")
            .iter()
            .any(|name| files.contains_key(&path.with_file_name(format!("{name}.rs"))))
    };
    while let Some(leaf) = files.keys().find(|path| !imports_one_of(&files, path)).cloned() {
        files.remove(&leaf);
    }
    assert_eq!(files.into_keys().collect::<Vec<_>>(), [] as [PathBuf; 0]);
}
