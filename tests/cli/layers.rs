//! The architecture, held by reading the source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module uses only those before it.
const LAYERS: [&str; 20] = [
    "source",
    "error",
    "diagnostic",
    "value",
    "model",
    "pages",
    "parse",
    "rules",
    "config",
    "lint",
    "fetch",
    "hosting",
    "survey",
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

/// The siblings that a file imports: by `super::`, by a path from the crate's root, or by a name
/// that their folder's `mod.rs` exports for them.
fn imported_siblings(files: &BTreeMap<PathBuf, String>, path: &Path) -> Vec<PathBuf> {
    let folder = path.parent().unwrap();
    let modules = folder.iter().skip_while(|name| *name != "src").skip(1);
    let own_module: String = modules.map(|name| format!("{}::", name.display())).collect();
    let exports = files.get(&folder.join("mod.rs")).map_or("", String::as_str);
    let file_of = |name: &str| {
        let is_exported = |statement: &&str| {
            statement
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .skip(1)
                .any(|word| word == name)
        };
        let export = exports
            .split("use ")
            .skip(1)
            .map(|rest| rest.split(';').next().unwrap())
            .find(is_exported);
        let module = export.and_then(|statement| statement.split("::").next());
        [Some(name), module]
            .into_iter()
            .flatten()
            .map(|name| folder.join(format!("{name}.rs")))
            .find(|file| files.contains_key(file))
    };
    let code = &files[path];
    let names =
        uses(code, "super::").into_iter().chain(uses(code, &format!("crate::{own_module}")));
    names.filter_map(file_of).filter(|sibling| sibling != path).collect()
}

/// The files that are part of a circle of imports, or import one that is.
fn in_circles(files: &BTreeMap<PathBuf, String>) -> Vec<PathBuf> {
    let mut imports: BTreeMap<_, _> = files
        .keys()
        .filter(|path| !path.ends_with("mod.rs"))
        .map(|path| (path.clone(), imported_siblings(files, path)))
        .collect();
    loop {
        let left = imports.clone();
        imports.retain(|_, imported| imported.iter().any(|sibling| left.contains_key(sibling)));
        if imports.len() == left.len() {
            return imports.into_keys().collect();
        }
    }
}

#[test]
fn sibling_files_do_not_import_each_other_in_a_circle() {
    let files = LAYERS.into_iter().flat_map(sources).collect();
    assert_eq!(in_circles(&files), [] as [PathBuf; 0]);
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let circle = |import: &str| {
        let files =
            [("mod.rs", "pub use a::{A, Other};"), ("a.rs", "use super::b::B;"), ("b.rs", import)];
        in_circles(
            &files.map(|(name, code)| (Path::new("src/site").join(name), code.into())).into(),
        )
    };
    for import in [
        "use super::a::A;",
        "use super::{Thing, a};",
        "use crate::site::a::A;",
        "use super::Other;",
    ] {
        assert_eq!(circle(import).len(), 2, "{import}");
    }
    assert_eq!(circle("use crate::model::a::A;").len(), 0);
}
