//! What the user named, as a place to read.

use std::sync::Arc;

use crate::fetch::Place;
use crate::value::url::Address;

/// Something that the user named.
#[derive(Clone)]
pub struct Input {
    /// As the user wrote it. Of several files in one folder, it is the first.
    pub name: String,
    pub place: Arc<dyn Place>,
    /// The folder, or on a server the URL as it was given.
    pub root: Address,
    /// The files that were named in that folder. If there are none, the whole folder is searched.
    /// On a server, the sitemaps that were named besides `root`.
    pub files: Vec<Address>,
    /// The folders between the top of the site and `root`, when files are named below that top.
    pub prefix: String,
    /// Other origins that the place may send requests to.
    pub further_origins: Vec<Address>,
}

impl Input {
    pub fn new(place: impl Place + 'static, root: Address, files: Vec<Address>) -> Self {
        Self {
            name: place.name(files.first().unwrap_or(&root)),
            place: Arc::new(place),
            root,
            files,
            prefix: String::new(),
            further_origins: Vec::new(),
        }
    }
}
