//! Files that a caller holds.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use crate::model::Miss;
use crate::site::{Answer, Input, Place, PlaceKind, Want};
use crate::value::url::{Address, path_segment};

#[derive(Clone)]
pub struct Memory {
    kind: PlaceKind,
    /// Each file's name and bytes, by its decoded path.
    files: Arc<RwLock<BTreeMap<String, Held>>>,
}

#[derive(Clone)]
struct Held {
    name: String,
    bytes: Arc<[u8]>,
}

impl Memory {
    /// One file with nothing beside it. `name` is the path that reports show.
    pub fn stream(name: &str, bytes: Arc<[u8]>) -> Self {
        let last = name.rsplit('/').find(|part| !matches!(*part, "" | "." | "..")).unwrap_or("-");
        let files = BTreeMap::from([(last.to_owned(), Held { name: name.to_owned(), bytes })]);
        Self { kind: PlaceKind::Stream, files: Arc::new(files.into()) }
    }

    pub fn input(&self) -> Input {
        let root = Address::of_files();
        let files =
            self.held().keys().map(|path| root.descend(&path_segment(path.as_bytes()))).collect();
        Input::new(self.clone(), root, files)
    }

    /// Each file's name and bytes, as they are now.
    pub fn contents(&self) -> Vec<(String, Arc<[u8]>)> {
        self.held().values().map(|file| (file.name.clone(), file.bytes.clone())).collect()
    }

    fn held(&self) -> std::sync::RwLockReadGuard<'_, BTreeMap<String, Held>> {
        self.files.read().unwrap_or_else(PoisonError::into_inner)
    }
}

fn path_of(url: &Address) -> String {
    percent_encoding::percent_decode_str(&url.path()[1..]).decode_utf8_lossy().into_owned()
}

impl Place for Memory {
    fn kind(&self) -> PlaceKind {
        self.kind
    }

    fn get(&self, url: &Address, want: Want) -> Result<Answer, Miss> {
        match self.held().get(&path_of(url)) {
            Some(Held { bytes, .. }) => {
                Answer::of_file(url, want, |most| Ok(bytes[..most.min(bytes.len())].to_vec()))
            }
            None => Ok(Answer::not_found(format!(
                "there is no file {}",
                crate::source::quote(&path_of(url))
            ))),
        }
    }

    fn name(&self, url: &Address) -> String {
        self.held().get(&path_of(url)).map_or_else(|| path_of(url), |file| file.name.clone())
    }

    fn replace(&self, url: &Address, _: u64, bytes: Vec<u8>) -> Result<(), String> {
        let mut files = self.files.write().unwrap_or_else(PoisonError::into_inner);
        files
            .get_mut(&path_of(url))
            .map(|file| file.bytes = bytes.into())
            .ok_or_else(|| "there is no such file".into())
    }
}
