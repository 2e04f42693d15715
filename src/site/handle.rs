//! Where one file's bytes are, and how to have them again.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::limits;
use crate::parse::Contents;
use crate::value::url::Address;

#[derive(Clone)]
pub enum Handle {
    Disk(PathBuf),
    Remote(Address),
    Memory { name: String, bytes: Arc<[u8]> },
}

impl Handle {
    /// The path or URL that reports show.
    pub fn name(&self) -> String {
        match self {
            Self::Disk(path) => display(path),
            Self::Remote(address) => address.to_string(),
            Self::Memory { name, .. } => name.clone(),
        }
    }
}

/// A path with forward slashes and no `./` in front.
pub fn display(path: &Path) -> String {
    let plain =
        path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path);
    plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Reads one byte past the limit at most, which is enough to refuse the file.
pub fn read_limited(reader: impl Read, expected_size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_size.min(limits::BYTES) + 1);
    reader.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_limited(&file, file.metadata()?.len() as usize)
}

/// A way back to a file's text after its tree is gone.
pub enum Stored {
    Disk {
        path: PathBuf,
        hash: u64,
    },
    /// Compressed, for what cannot be read twice.
    Copy(Vec<u8>),
    Memory(Arc<[u8]>),
}

impl Stored {
    pub fn new(handle: &Handle, contents: &Contents, hash: u64) -> Self {
        match handle {
            Handle::Disk(path) if path.is_file() => Self::Disk { path: path.clone(), hash },
            Handle::Memory { bytes, .. } => Self::Memory(bytes.clone()),
            _ => Self::Copy(contents.compressed_copy()),
        }
    }

    /// Fails when the file is no longer what it was.
    pub fn load(&self) -> io::Result<Contents> {
        match self {
            Self::Copy(bytes) => Ok(Contents::unpack(bytes.clone())),
            Self::Memory(bytes) => Ok(Contents::unpack(bytes.to_vec())),
            Self::Disk { path, hash } => Some(Contents::unpack(read_file(path)?))
                .filter(|contents| contents.hash() == *hash)
                .ok_or_else(|| io::Error::other("it changed while it was being checked")),
        }
    }
}
