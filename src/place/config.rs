use std::path::{Path, PathBuf};

use crate::Error;
use crate::config::{self, Config};

pub fn current_folder() -> Result<PathBuf, Error> {
    std::env::current_dir().map_err(|cause| Error::cannot("find", "the current folder", cause))
}

/// The absolute path with no symbolic link or `..` in it. The file need not exist.
pub fn real_path(path: &Path) -> Result<PathBuf, Error> {
    soft_canonicalize::soft_canonicalize(path)
        .map_err(|cause| Error::cannot("find", path.display(), cause))
}

pub fn read_config(path: &Path) -> Result<Config, Error> {
    let bytes =
        std::fs::read(path).map_err(|cause| Error::cannot("read", path.display(), cause))?;
    config::read(&bytes, path, &current_folder()?)
}
