//! The architecture, held by reading the source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module uses only those before it.
const LAYERS: [&str; 22] = [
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
    "lastmod",
    "rewrite",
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

/// A file's module, from the crate's root.
fn module_of(path: &Path) -> Vec<String> {
    let path = path.with_extension("");
    let names = path.iter().skip_while(|name| *name != "src").skip(1);
    names.filter(|name| *name != "mod").map(|name| name.display().to_string()).collect()
}

/// Each name that a file takes from a module above it, with that module.
fn imports<'a>(path: &Path, code: &'a str) -> Vec<(Vec<String>, &'a str)> {
    let module = module_of(path);
    let mut imports = Vec::new();
    for depth in 1..module.len() {
        let above = &module[..depth];
        let relative = "super::".repeat(module.len() - depth);
        for prefix in [
            format!(" {relative}"),
            format!("({relative}"),
            format!("crate::{}::", above.join("::")),
        ] {
            imports.extend(uses(code, &prefix).into_iter().map(|name| (above.to_vec(), name)));
        }
    }
    imports
}

/// The child that a `mod.rs` with this code takes the name from, or else the name itself.
fn child_that_has<'a>(name: &'a str, exports: &'a str) -> &'a str {
    let is_exported = |statement: &&str| {
        statement.split(|c: char| !c.is_alphanumeric() && c != '_').skip(1).any(|word| word == name)
    };
    let mut statements =
        exports.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    statements.find(is_exported).and_then(|statement| statement.split("::").next()).unwrap_or(name)
}

/// The files and folders that are part of a circle of imports among siblings, or import one that is.
fn in_circles(files: &BTreeMap<PathBuf, String>) -> Vec<String> {
    let by_module: BTreeMap<_, _> =
        files.iter().map(|(path, code)| (module_of(path), code)).collect();
    let mut imported = BTreeMap::<String, Vec<String>>::new();
    for (path, code) in files {
        for (above, name) in imports(path, code) {
            let own = &module_of(path)[above.len()];
            let sibling = child_that_has(name, by_module.get(&above).map_or("", |code| code));
            // A rule names the rules that it yields to, in any group.
            if sibling != own && above != ["rules"] {
                let [own, sibling] =
                    [own, sibling].map(|name| format!("{}::{name}", above.join("::")));
                imported.entry(own).or_default().push(sibling);
            }
        }
    }
    loop {
        let left = imported.clone();
        imported.retain(|_, siblings| siblings.iter().any(|sibling| left.contains_key(sibling)));
        if imported.len() == left.len() {
            return imported.into_keys().collect();
        }
    }
}

#[test]
fn sibling_files_do_not_import_each_other_in_a_circle() {
    let files = LAYERS.into_iter().flat_map(sources).collect();
    assert_eq!(in_circles(&files), [] as [String; 0]);
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let circle_from = |file: &str, import: &str| {
        let files =
            [("mod.rs", "pub use a::{A, Other};"), ("a.rs", "use super::b::B;"), (file, import)];
        in_circles(
            &files.map(|(name, code)| (Path::new("src/site").join(name), code.into())).into(),
        )
    };
    let circle = |import| circle_from("b.rs", import);
    for import in [
        "use super::a::A;",
        "use super::{Thing, a};",
        "use crate::site::a::A;",
        "use super::Other;",
    ] {
        assert_eq!(circle(import).len(), 2, "{import}");
    }
    assert_eq!(circle("use crate::model::a::A;").len(), 0);
    assert_eq!(circle_from("b/mod.rs", "use super::a::A;").len(), 2);
    assert_eq!(circle_from("b/inner.rs", "use crate::site::Other;").len(), 2);
    assert_eq!(circle_from("b/inner.rs", "use super::a::A;").len(), 0);
}
