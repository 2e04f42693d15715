//! A way back to a file's text after its tree is gone.

use std::sync::Arc;

use super::load::Sitemap;
use crate::fetch::{Need, Place};
use crate::model::limits;
use crate::parse::Contents;
use crate::value::url::Address;

pub enum Stored {
    InPlace {
        place: Arc<dyn Place>,
        url: Address,
        hash: u64,
    },
    /// A compressed copy, for a file that must not be requested twice.
    Copy(Box<[u8]>),
}

impl Stored {
    pub fn of(sitemap: &Sitemap) -> Self {
        match sitemap.repeatable_hash {
            Some(hash) => {
                Self::InPlace { place: sitemap.place.clone(), url: sitemap.url.clone(), hash }
            }
            None => Self::Copy(sitemap.parsed.contents().compressed_copy()),
        }
    }

    /// Fails when the file is no longer what it was.
    pub fn load(&self) -> Result<Contents, String> {
        match self {
            Self::Copy(bytes) => Ok(Contents::unpack(bytes.to_vec())),
            Self::InPlace { place, url, hash } => {
                let response =
                    place.get(url, Need::File(limits::BYTES)).map_err(|error| error.cause)?;
                let contents = Contents::unpack(response.body);
                if contents.hash() != *hash {
                    return Err("it changed while it was being checked".into());
                }
                Ok(contents)
            }
        }
    }
}
