//! Patterns for files and URLs.

use std::path::{Component, Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

use crate::source::quote;

/// Patterns for paths, relative to the folder that they were written for.
#[derive(Clone)]
pub struct PathGlobs {
    set: GlobSet,
    base: PathBuf,
    current_folder: PathBuf,
}

impl PathGlobs {
    /// As in `.gitignore`, a pattern with no slash matches at any depth, and a pattern that matches
    /// a folder also matches everything in it.
    pub fn new<'a>(
        patterns: impl IntoIterator<Item = &'a str>,
        base: &Path,
        current_folder: &Path,
    ) -> Result<Self, String> {
        let mut globs = Vec::new();
        for pattern in patterns {
            glob(pattern)?;
            let pattern = pattern.trim_end_matches('/');
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            globs.extend([
                glob(&format!("{anywhere}{pattern}"))?,
                glob(&format!("{anywhere}{pattern}/**"))?,
            ]);
        }
        Ok(Self {
            set: set(globs)?,
            base: base.to_owned(),
            current_folder: current_folder.to_owned(),
        })
    }

    pub fn matches(&self, path: &str) -> bool {
        self.set.is_match(if path.contains("://") {
            path.to_owned()
        } else {
            relative_path(path, &self.current_folder, &self.base)
        })
    }
}

pub fn glob(pattern: &str) -> Result<Glob, String> {
    let built = GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build();
    built.map_err(|cause| format!("{} is not a valid pattern: {}", quote(pattern), cause.kind()))
}

pub fn set(globs: impl IntoIterator<Item = Glob>) -> Result<GlobSet, String> {
    GlobSet::new(globs).map_err(|cause| cause.to_string())
}

/// A path as seen from `base`, with forward slashes. Both folders are absolute.
pub fn relative_path(path: impl AsRef<Path>, current_folder: &Path, base: &Path) -> String {
    let absolute = without_dots(&current_folder.join(path));
    let relative = pathdiff::diff_paths(&absolute, without_dots(base)).unwrap_or(absolute);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, component| {
        if component != Component::ParentDir || !plain.pop() {
            plain.push(component);
        }
        plain
    })
}
