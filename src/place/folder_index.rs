//! The names in a folder and in those below it. Each is listed once, when it is first needed.

use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use crate::value::url::path_segment;

#[derive(Default)]
pub struct FolderIndex(OnceLock<Arc<Listing>>);

/// The entries in the order of their names, or why they cannot be listed.
type Listing = Result<Box<[Entry]>, Box<str>>;

pub struct Entry {
    name: Box<OsStr>,
    pub kind: FileType,
    pub inside: FolderIndex,
}

/// What `walk` finds. Each `String` is a percent-encoded path below the walk's top folder.
pub enum Found<'a> {
    File(String),
    /// A symbolic link, which is not followed.
    Link(String, PathBuf),
    Unreadable(PathBuf, &'a str),
}

impl FolderIndex {
    /// Looks up `name`. `path` is the folder that this index lists.
    pub fn get(&self, path: &Path, name: &OsStr) -> Result<Option<&Entry>, &str> {
        let entries = self.entries(path)?;
        Ok(entries.binary_search_by_key(&name, |entry| &entry.name).ok().map(|at| &entries[at]))
    }

    /// The index of the subfolder that these path segments lead to.
    pub fn below(&self, path: &Path, names: &[OsString]) -> Option<&Self> {
        let mut index = self;
        let mut path = path.to_owned();
        for name in names {
            index = &index.get(&path, name).ok()??.inside;
            path.push(name);
        }
        Some(index)
    }

    /// Visits the entries for which `is_needed` holds, depth first and in the order of their names.
    pub fn walk(&self, top: &Path, is_needed: fn(&OsStr) -> bool, mut visit: impl FnMut(Found)) {
        self.list_all(top, is_needed);
        let mut pending = Vec::new();
        let mut folder = Some((self, top.to_owned(), String::new()));
        loop {
            if let Some((index, path, prefix)) = folder.take() {
                match index.entries(&path) {
                    Ok(entries) => pending.push((entries.iter(), path, prefix)),
                    Err(cause) => visit(Found::Unreadable(path, cause)),
                }
            }
            let Some((entries, path, prefix)) = pending.last_mut() else { return };
            let Some(entry) = entries.find(|entry| is_needed(&entry.name)) else {
                pending.pop();
                continue;
            };
            let below = [prefix, &*path_segment(entry.name.as_encoded_bytes())].concat();
            if entry.kind.is_dir() {
                folder = Some((&entry.inside, path.join(&*entry.name), below + "/"));
            } else if entry.kind.is_symlink() {
                visit(Found::Link(below, path.join(&*entry.name)));
            } else {
                visit(Found::File(below));
            }
        }
    }

    /// Lists the folders in parallel, one depth at a time.
    fn list_all(&self, top: &Path, is_needed: fn(&OsStr) -> bool) {
        let is_folder = |entry: &&Entry| entry.kind.is_dir() && is_needed(&entry.name);
        let mut level = vec![(self, top.to_owned())];
        while !level.is_empty() {
            // The walk reports what cannot be listed.
            let folders = level.par_iter().flat_map(|(index, path)| {
                let folders = index.entries(path).unwrap_or_default().par_iter().filter(is_folder);
                folders.map(|entry| (&entry.inside, path.join(&*entry.name)))
            });
            let with_subfolders = folders.filter(|(index, path)| {
                index.entries(path).unwrap_or_default().iter().any(|entry| is_folder(&entry))
            });
            level = with_subfolders.collect();
        }
    }

    fn entries(&self, path: &Path) -> Result<&[Entry], &str> {
        let listing =
            self.0.get_or_init(|| share(list(path).map_err(|cause| cause.to_string().into())));
        listing.as_deref().map_err(|cause| &**cause)
    }
}

/// A built site has a folder for each page, with nothing but `index.html`. Those share one listing.
fn share(listing: Listing) -> Arc<Listing> {
    static OF_A_PAGE: OnceLock<Arc<Listing>> = OnceLock::new();
    match listing.as_deref() {
        Ok([only]) if only.kind.is_file() && *only.name == *"index.html" => {
            OF_A_PAGE.get_or_init(|| listing.into()).clone()
        }
        _ => listing.into(),
    }
}

fn list(folder: &Path) -> io::Result<Box<[Entry]>> {
    let found = match folder.read_dir() {
        Err(cause) if cause.kind() == io::ErrorKind::NotADirectory => return Ok(Box::default()),
        found => found?,
    };
    let mut entries = Vec::new();
    for entry in found {
        let entry = entry?;
        let name = entry.file_name().into();
        let kind = entry.file_type()?;
        entries.push(Entry { name, kind, inside: FolderIndex::default() });
    }
    entries.sort_unstable_by(|one, other| one.name.cmp(&other.name));
    Ok(entries.into())
}
