use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

use crate::Error;
use crate::value::url::{Address, starts_with_web_scheme};

/// What the user named.
#[derive(Clone)]
pub enum Input {
    /// A file or a folder.
    Path(PathBuf),
    /// A site or a sitemap.
    Server(Address),
    Bytes {
        name: String,
        bytes: Arc<[u8]>,
    },
}

impl Input {
    pub fn named(name: &OsStr) -> Result<Self, Error> {
        match name.to_str().filter(|name| starts_with_web_scheme(name)) {
            Some(url) => Self::server(url),
            None => Ok(Self::Path(name.into())),
        }
    }

    pub fn server(url: &str) -> Result<Self, Error> {
        if url.split('/').nth(2).is_some_and(|authority| authority.contains('@')) {
            return Err(Error::new(
                "a URL may not hold a password; pass `--header 'Authorization: Basic …'` instead",
            ));
        }
        url.parse().map(Self::Server).map_err(Error::new)
    }
}
