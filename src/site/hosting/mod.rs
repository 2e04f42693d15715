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

/// The mount as visitors will meet it. A server is that already.
pub fn deploy(mount: &Mount) -> Mount {
    match &mount.address {
        Some(address) if mount.place.kind() == PlaceKind::Folder => Mount {
            place: Arc::new(Hosted { files: mount.clone() }),
            root: address.clone(),
            address: Some(address.clone()),
        },
        _ => mount.clone(),
    }
}

/// The files that the kindest host would try for a path, the likeliest first.
pub fn candidates(path: &str) -> impl Iterator<Item = String> {
    let bare = path.trim_end_matches('/');
    let exact = (!path.ends_with('/') && !path.is_empty()).then(|| path.to_owned());
    let implied = ["/index.html", ".html", "/index.htm"]
        .map(|ending| format!("{bare}{ending}").trim_start_matches('/').to_owned());
    exact.into_iter().chain(implied)
}

impl Place for Hosted {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Folder
    }

    fn get(&self, url: &Address, want: Want) -> Result<Answer, Miss> {
        let path = self.files.locate(url)?.below(&self.files.root).unwrap_or_default();
        let mut missing = None;
        for candidate in candidates(&path) {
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
