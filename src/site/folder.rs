//! A build folder, read as a static host would serve it, and never beyond its edge.

use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use super::handle::display;
use super::place::Miss;
use crate::source::quote;

type Listing = HashMap<OsString, FileType>;

pub struct Folder {
    pub root: PathBuf,
    /// Names are looked up in listings, so that letter case counts on every system and `..` is no name.
    listings: RwLock<HashMap<PathBuf, Arc<Listing>>>,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        Self { root: root.to_owned(), listings: RwLock::default() }
    }

    /// The file at a URL's path and query below the site's address.
    pub fn file(&self, below: &str) -> Result<PathBuf, Miss> {
        self.find(&names(below)?)?.ok_or_else(|| self.missing(below))
    }

    /// The file that a static host answers a page's URL with.
    pub fn page(&self, below: &str) -> Result<PathBuf, Miss> {
        let bare = below.trim_end_matches('/');
        let exact = (!below.ends_with('/')).then(|| below.to_owned());
        let implied =
            ["/index.html", ".html", "/index.htm"].map(|ending| format!("{bare}{ending}"));
        for candidate in exact.iter().chain(&implied) {
            if let Some(path) = self.find(&names(candidate)?)? {
                return Ok(path);
            }
        }
        let is_file_name = bare.rsplit('/').next().is_some_and(|name| name.contains('.'));
        Err(self.missing(exact.as_ref().filter(|_| is_file_name).unwrap_or(&implied[0])))
    }

    /// The path of the regular file with these names, each inside the one before.
    pub fn find(&self, names: &[impl AsRef<OsStr>]) -> Result<Option<PathBuf>, Miss> {
        let (mut path, mut is_file) = (self.root.clone(), false);
        for name in names {
            let Some(kind) = self.listing(&path).get(name.as_ref()).copied() else {
                return Ok(None);
            };
            path.push(name.as_ref());
            is_file = kind.is_file();
            if kind.is_symlink() {
                let (Ok(target), Ok(root)) = (path.canonicalize(), self.root.canonicalize()) else {
                    return Ok(None);
                };
                if !target.starts_with(root) {
                    return Err(Miss::Unchecked(format!(
                        "{} is a link that leads out of the folder",
                        display(&path)
                    )));
                }
                is_file = target.is_file();
            }
        }
        Ok(is_file.then_some(path))
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        if let Some(listing) =
            self.listings.read().unwrap_or_else(PoisonError::into_inner).get(folder)
        {
            return listing.clone();
        }
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let listing: Arc<Listing> = Arc::new(
            entries
                .filter_map(|entry| Some((entry.file_name(), entry.file_type().ok()?)))
                .collect(),
        );
        // Most folders hold one page, and are never asked about again.
        if listing.len() > 1 {
            self.listings
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(folder.to_owned(), listing.clone());
        }
        listing
    }

    fn missing(&self, below: &str) -> Miss {
        let relative = percent_decode_str(below.trim_start_matches('/')).decode_utf8_lossy();
        let is_packed = names(&format!("{below}.gz"))
            .is_ok_and(|names| matches!(self.find(&names), Ok(Some(_))));
        let remark = if is_packed { ", only one with `.gz` after that name" } else { "" };
        Miss::missing(format!(
            "there is no file {}{remark}",
            quote(&display(&self.root.join(&*relative)))
        ))
    }

    /// The files below the root, except in hidden folders and `node_modules`, in order of their paths.
    pub fn walk(&self) -> impl Iterator<Item = PathBuf> {
        let is_searched = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            entry.depth() == 0 || (!name.starts_with(b".") && name != b"node_modules")
        };
        let entries = walkdir::WalkDir::new(&self.root)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_searched);
        entries
            .flatten()
            .filter(|entry| !entry.file_type().is_dir())
            .map(walkdir::DirEntry::into_path)
    }

    /// The names that lead from the root to this path.
    pub fn names_of(&self, path: &Path) -> Vec<String> {
        let relative = path.strip_prefix(&self.root).unwrap_or(path);
        relative.iter().map(|name| name.to_string_lossy().into_owned()).collect()
    }
}

fn names(below: &str) -> Result<Vec<String>, Miss> {
    if below.contains('?') {
        return Err(Miss::Unchecked(
            "a folder cannot answer a URL with a query; check the server".into(),
        ));
    }
    let segments = below.split('/').filter(|segment| !segment.is_empty());
    Ok(segments
        .map(|segment| percent_decode_str(segment).decode_utf8_lossy().into_owned())
        .collect())
}
