//! The only way that files are written: atomically, and never over a file that the run has read.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use soft_canonicalize::soft_canonicalize;
use xxhash_rust::xxh3::xxh3_64;

use super::interrupt::with_temporary_files;
use crate::Error;

const BUFFER_BYTES: usize = 64 << 10;

/// Remembers the files that a run has read or written, so as not to overwrite them under any name.
#[derive(Clone, Default)]
pub struct Writer {
    protected: Arc<Mutex<HashSet<Identity>>>,
}

/// A temporary file that is written in full beside its target, and replaces the target on `commit`.
/// A crash at any moment leaves either the old file or the new one.
pub struct Staged {
    temporary: tempfile::TempPath,
    target: PathBuf,
}

/// A hash of what makes a file the same under any name. A site may have a million.
type Identity = u64;

#[cfg(unix)]
fn identity(_: &Path, metadata: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    xxh3_64([metadata.dev(), metadata.ino()].map(u64::to_le_bytes).as_flattened())
}

#[cfg(not(unix))]
fn identity(path: &Path, _: &Metadata) -> Identity {
    xxh3_64(path.canonicalize().as_deref().unwrap_or(path).as_os_str().as_encoded_bytes())
}

impl Writer {
    pub fn protect(&self, path: &Path) {
        if let Ok(metadata) = path.metadata() {
            self.protect_opened(path, &metadata);
        }
    }

    pub(super) fn protect_opened(&self, path: &Path, metadata: &Metadata) {
        self.protected().insert(identity(path, metadata));
    }

    /// Leaves the file as it was when `write` fails. What `write` itself reads is protected too.
    pub fn write(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if is_stream(path) {
            self.require_unprotected(path)?;
            return buffered(&mut File::options().append(true).open(path)?, write);
        }
        let target = soft_canonicalize(path)?;
        let staged = Staged::new(&target, write)?;
        self.require_unprotected(&target)?;
        staged.commit()?;
        self.protect(&target);
        Ok(())
    }

    /// Writes every file or none. `write` gets the index of a path.
    pub fn write_all(
        &self,
        paths: &[PathBuf],
        write: impl Fn(usize, &mut dyn Write) -> io::Result<()> + Sync,
    ) -> Result<(), Error> {
        let write_error =
            |index: usize, cause| Error::cannot("write", paths[index].display(), cause);
        let mut indexes_by_target = HashMap::default();
        for (index, path) in paths.iter().enumerate() {
            let target = soft_canonicalize(path).map_err(|cause| write_error(index, cause))?;
            self.require_unprotected(&target).map_err(|cause| write_error(index, cause))?;
            if let Some(earlier) = indexes_by_target.insert(target, index) {
                let cause = format!("it is the same file as {}", paths[earlier].display());
                return Err(write_error(index, io::Error::other(cause)));
            }
        }
        let stage = |index: usize| {
            Staged::new(&paths[index], |out| write(index, out))
                .map_err(|cause| write_error(index, cause))
        };
        let staged: Vec<_> =
            (0..paths.len()).into_par_iter().map(stage).collect::<Result<_, _>>()?;
        // Hold off Ctrl-C until every file is committed.
        with_temporary_files(|_| {
            for (index, staged) in staged.into_iter().enumerate() {
                staged.commit().map_err(|cause| write_error(index, cause))?;
            }
            Ok(())
        })
    }

    /// Fails if this run has already read or written the file.
    fn require_unprotected(&self, path: &Path) -> io::Result<()> {
        match path.metadata() {
            Ok(metadata)
                if metadata.is_file() && self.protected().contains(&identity(path, &metadata)) =>
            {
                Err(io::Error::other(
                    "it is one of the files that were read or written in this run",
                ))
            }
            _ => Ok(()),
        }
    }

    fn protected(&self) -> MutexGuard<'_, HashSet<Identity>> {
        self.protected.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether the path is a device, a pipe, or a name for an open file, none of which can be replaced.
fn is_stream(path: &Path) -> bool {
    let is_open_file = ["/dev/stdout", "/dev/stderr"].iter().any(|name| path == Path::new(name))
        || path.parent() == Some(Path::new("/dev/fd"));
    is_open_file || path.metadata().is_ok_and(|file| !file.is_file())
}

impl Staged {
    /// Keeps the file's permissions. Symbolic links and `..` are followed, as far as they lead.
    pub fn new(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = soft_canonicalize(path)?;
        let existing = fs::metadata(&target).ok();
        // A rename would replace even a read-only file, so check first.
        if existing.as_ref().is_some_and(|file| file.permissions().readonly() || !file.is_file()) {
            return Err(io::Error::other("it is read-only, or not a regular file"));
        }
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let create = |path: &Path| {
            with_temporary_files(|files| {
                let file = File::create_new(path)?;
                files.insert(path.to_owned());
                Ok(file)
            })
        };
        let mut temporary =
            tempfile::Builder::new().prefix(".sitemaplint-").make_in(folder, create)?;
        if let Some(existing) = existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only a privileged user can give the file another owner, so a failure is ignored.
                let _ = fchown(temporary.as_file(), Some(existing.uid()), Some(existing.gid()));
            }
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        buffered(temporary.as_file_mut(), write)?;
        temporary.as_file().sync_all()?;
        Ok(Self { temporary: temporary.into_temp_path(), target })
    }

    pub fn commit(self) -> io::Result<()> {
        self.temporary.persist(&self.target).map_err(|failure| failure.error)
    }
}

pub fn buffered(
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    write(&mut out).and_then(|()| out.flush())
}
