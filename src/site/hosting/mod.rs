//! A folder of files, answering as a static host would.

use std::sync::Arc;

use super::mount::Mount;
use super::names;
use super::place::{Answer, Place, PlaceKind, Want};
use crate::model::Miss;
use crate::value::url::Address;

struct Hosted {
    files: Mount,
}

/// A mount as visitors will meet it, and what was made of the host's files on the way.
pub struct Deployment {
    pub mount: Mount,
    pub assumption: Option<String>,
    pub files: Vec<super::ProjectFile>,
    pub faults: Vec<(crate::source::Spot, String)>,
}

impl Deployment {
    pub fn new(mount: &Mount, _: Option<crate::config::Hosting>) -> Self {
        let mount = match &mount.address {
            Some(address) if mount.place.kind() == PlaceKind::Folder => Mount {
                place: Arc::new(Hosted { files: mount.clone() }),
                root: address.clone(),
                address: Some(address.clone()),
            },
            _ => mount.clone(),
        };
        Self { mount, assumption: None, files: Vec::new(), faults: Vec::new() }
    }
}

impl Place for Hosted {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Folder
    }

    fn get(&self, url: &Address, want: Want) -> Result<Answer, Miss> {
        let path = self.files.locate(url)?.below(&self.files.root).unwrap_or_default();
        let mut missing = None;
        for candidate in names::files_for(&path) {
            let answer = self.files.place.get(&self.files.below(&candidate), want)?;
            if answer.is_success() {
                return Ok(answer);
            }
            if names::split(&candidate).1.contains('.') {
                missing.get_or_insert(answer);
            }
        }
        Ok(missing.unwrap_or_default())
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}
