//! Where a site is read. Its address is where it is published, and may be somewhere else.

use super::folder::Folder;
use super::handle::Handle;
use super::http::Client;
use crate::config::Http;
use crate::model::Failure;
use crate::value::url::Address;

pub enum Place {
    Folder(Folder),
    Server {
        client: Box<Client>,
        root: Address,
    },
    /// Standard input, which has nothing beside it.
    Nowhere,
}

/// Why something was not read.
#[derive(Clone, Debug)]
pub enum Miss {
    /// The site is at fault.
    Failed(Failure),
    /// We could not tell.
    Unchecked(String),
}

impl Miss {
    pub fn missing(cause: impl Into<String>) -> Self {
        Self::Failed(Failure::Missing(cause.into()))
    }

    pub fn broken(cause: impl Into<String>) -> Self {
        Self::Failed(Failure::Broken(cause.into()))
    }

    pub fn cause(&self) -> &str {
        match self {
            Self::Failed(failure) => failure.cause(),
            Self::Unchecked(cause) => cause,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    File,
    Page,
}

impl Place {
    pub fn server(root: Address, options: Http) -> Self {
        Self::Server { client: Box::new(Client::new(root.origin.clone(), options)), root }
    }
    /// Where this place keeps what the site publishes at `url`.
    pub fn locate(
        &self,
        address: Option<&Address>,
        url: &Address,
        sought: Sought,
    ) -> Result<Handle, Miss> {
        let unchecked = |reason: &str| Err(Miss::Unchecked(reason.to_owned()));
        match (self, address, address.and_then(|address| url.below(address))) {
            (Self::Server { root, .. }, Some(address), Some(below)) if root != address => root
                .join(&format!("./{below}"))
                .map_or_else(|| unchecked("it is no URL"), |url| Ok(Handle::Remote(url))),
            (Self::Server { .. }, ..) => Ok(Handle::Remote(url.clone())),
            (Self::Folder(folder), _, Some(below)) if sought == Sought::Page => {
                folder.page(&below).map(Handle::Disk)
            }
            (Self::Folder(folder), _, Some(below)) => folder.file(&below).map(Handle::Disk),
            (Self::Folder(_), Some(address), None) => {
                unchecked(&format!("it is outside {address}"))
            }
            (Self::Folder(_), None, None) => {
                unchecked("the site's address is not known; pass `--base-url`")
            }
            (Self::Nowhere, ..) => unchecked("there is no folder or server to read it from"),
        }
    }

    /// Where the site publishes what this place keeps under `handle`.
    pub fn publish(&self, address: &Address, handle: &Handle) -> Option<Address> {
        match (self, handle) {
            (Self::Folder(folder), Handle::Disk(path)) => {
                Some(address.child(folder.names_of(path).iter().map(String::as_str)))
            }
            (Self::Server { root, .. }, Handle::Remote(url)) => match url.below(root) {
                Some(below) if root != address => address.join(&format!("./{below}")),
                _ => Some(url.clone()),
            },
            (_, Handle::Memory { name, .. }) => Some(address.child(name.rsplit('/').next())),
            _ => None,
        }
    }
}
