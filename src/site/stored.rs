//! A way back to a file's text after its tree is gone.

use super::place::{Place, Want};
use crate::model::limits;
use crate::parse::Contents;
use crate::value::url::Address;

pub enum Stored {
    InPlace {
        url: Address,
        hash: u64,
    },
    /// Compressed, for what cannot be read twice.
    Copy(Vec<u8>),
}

impl Stored {
    pub fn copy_of(contents: &Contents) -> Self {
        Self::Copy(contents.compressed_copy())
    }

    /// Fails when the file is no longer what it was.
    pub fn load(&self, place: &dyn Place) -> Result<Contents, String> {
        match self {
            Self::Copy(bytes) => Ok(Contents::unpack(bytes.clone())),
            Self::InPlace { url, hash } => {
                let answer =
                    place.get(url, Want::File(limits::BYTES)).map_err(|error| error.cause)?;
                Some(Contents::unpack(answer.body))
                    .filter(|contents| contents.hash() == *hash)
                    .ok_or_else(|| "it changed while it was being checked".into())
            }
        }
    }
}
