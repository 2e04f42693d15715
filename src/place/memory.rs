//! Files in memory, as a place.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use crate::fetch::{Inventory, Need, Place, PlaceKind, Response};
use crate::model::{FetchError, FetchErrorKind};
use crate::site::Input;
use crate::value::url::{Address, path_segment};

#[derive(Clone)]
pub struct Memory {
    kind: PlaceKind,
    /// Whether these are all the files of a site, among which its sitemaps are to be found.
    has_all_files: bool,
    /// Each file's name and bytes, by its decoded path.
    files: Arc<RwLock<BTreeMap<String, MemoryFile>>>,
}

#[derive(Clone)]
struct MemoryFile {
    name: String,
    bytes: Arc<[u8]>,
}

impl Memory {
    /// One file with nothing beside it. `name` is the path that reports show.
    pub fn stream(name: &str, bytes: Arc<[u8]>) -> Self {
        let last = name.rsplit('/').find(|part| !matches!(*part, "" | "." | "..")).unwrap_or("-");
        let files =
            BTreeMap::from([(last.to_owned(), MemoryFile { name: name.to_owned(), bytes })]);
        Self { kind: PlaceKind::Stream, has_all_files: false, files: Arc::new(files.into()) }
    }

    /// A whole site, each file by its path from the top.
    pub fn folder(files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Self {
        let files = files.into_iter().map(|(name, bytes)| {
            (
                name.trim_start_matches("./").trim_start_matches('/').to_owned(),
                MemoryFile { name, bytes },
            )
        });
        Self {
            kind: PlaceKind::Folder,
            has_all_files: true,
            files: Arc::new(files.collect::<BTreeMap<_, _>>().into()),
        }
    }

    /// Only some of a site's sitemaps. A file that is not among them may still exist.
    pub fn selection(files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Self {
        Self { has_all_files: false, ..Self::folder(files) }
    }

    pub fn input(&self) -> Input {
        let root = Address::of_files();
        let named = if self.has_all_files {
            Vec::new()
        } else {
            self.paths().iter().map(|path| root.descend(path)).collect()
        };
        Input::new(self.clone(), root, named)
    }

    fn paths(&self) -> Vec<String> {
        self.read_files()
            .keys()
            .map(|path| {
                path.split('/')
                    .map(|name| path_segment(name.as_bytes()))
                    .collect::<Vec<_>>()
                    .join("/")
            })
            .collect()
    }

    /// Each file's name and bytes, as they are now.
    pub fn contents(&self) -> Vec<(String, Arc<[u8]>)> {
        self.read_files().values().map(|file| (file.name.clone(), file.bytes.clone())).collect()
    }

    fn read_files(&self) -> std::sync::RwLockReadGuard<'_, BTreeMap<String, MemoryFile>> {
        self.files.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A caller may name a file with the query of its URL.
fn path_of(url: &Address) -> String {
    percent_encoding::percent_decode_str(&url.normal_path_and_query()[1..])
        .decode_utf8_lossy()
        .into_owned()
}

impl Place for Memory {
    fn kind(&self) -> PlaceKind {
        self.kind
    }

    fn get(&self, url: &Address, need: Need) -> Result<Response, FetchError> {
        match self.read_files().get(&path_of(url)) {
            Some(MemoryFile { bytes, .. }) => {
                Response::of_file(url, need, |most| Ok(bytes[..most.min(bytes.len())].to_vec()))
            }
            None if !self.has_all_files => {
                Err(FetchErrorKind::Unknown.because("it is not among the files that were given"))
            }
            None if url.has_query() => Err(Response::refuse_query()),
            None => Ok(Response::not_found(format!(
                "there is no file {}",
                crate::source::quote(&path_of(url))
            ))),
        }
    }

    fn name(&self, url: &Address) -> String {
        self.read_files().get(&path_of(url)).map_or_else(
            || if url.path() == "/" { ".".into() } else { path_of(url) },
            |file| file.name.clone(),
        )
    }

    fn is_partial(&self) -> bool {
        !self.has_all_files
    }

    fn files(&self, folder: &Address, is_needed: &dyn Fn(&str) -> bool) -> Option<Inventory> {
        let below = |path: String| Some(path.strip_prefix(&folder.path()[1..])?.to_owned());
        Some(Inventory {
            files: self
                .paths()
                .into_iter()
                .filter_map(below)
                .filter(|path| is_needed(path))
                .collect(),
            unreadable: Vec::new(),
        })
    }

    fn replace(&self, url: &Address, _: u64, bytes: Vec<u8>) -> Result<(), String> {
        let mut files = self.files.write().unwrap_or_else(PoisonError::into_inner);
        files
            .get_mut(&path_of(url))
            .map(|file| file.bytes = bytes.into())
            .ok_or_else(|| "there is no such file".into())
    }
}
