use crate::source::GIVE_THE_ADDRESS;
use std::sync::Arc;

use super::place::{Need, Place, PlaceKind};
use crate::model::{FetchError, FetchErrorKind};
use crate::value::url::Address;

/// A folder of a place, and the public address that it stands for.
#[derive(Clone)]
pub struct Mount {
    pub place: Arc<dyn Place>,
    pub root: Address,
    pub address: Option<Address>,
}

impl Mount {
    /// The place's URL for a percent-encoded path below the root.
    pub fn below(&self, path: &str) -> Address {
        self.root.descend(path)
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.place
            .get(&self.below(path), Need::Start(0))
            .is_ok_and(|response| response.is_success())
    }

    pub fn has_page(&self, path: &str) -> bool {
        super::names::files_for(path).any(|file| self.has_file(&file))
    }

    /// Where the place keeps what the site publishes at `url`.
    pub fn locate(&self, url: &Address) -> Result<Address, FetchError> {
        let reason = match (self.place.kind(), &self.address) {
            (PlaceKind::Stream, _) => "there is no folder or server to read it from".to_owned(),
            (_, None) => format!("the site's address is not known; {GIVE_THE_ADDRESS}"),
            (_, Some(address)) if *address == self.root => return Ok(url.clone()),
            (kind, Some(address)) => match url.below(address) {
                Some(path) => return Ok(self.below(&path)),
                None if kind.is_server() => return Ok(url.clone()),
                None => format!("it is outside {address}"),
            },
        };
        Err(FetchErrorKind::Unknown.because(reason))
    }

    /// Where the site publishes what the place keeps at `url`.
    pub fn publish(&self, url: &Address) -> Option<Address> {
        let address = self.address.as_ref()?;
        let path = (*address != self.root).then(|| url.below(&self.root)).flatten();
        Some(path.map_or_else(|| url.clone(), |path| address.descend(&path)))
    }
}
