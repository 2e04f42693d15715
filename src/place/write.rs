//! The one way that files are written: atomically, and never onto what the run has read.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashSet;
use rayon::prelude::*;
use tempfile::NamedTempFile;

use crate::Error;

const BUFFER_BYTES: usize = 64 << 10;

/// Knows the files that a run has read or written, under whatever name.
#[derive(Clone, Default)]
pub struct Writer {
    protected: Arc<Mutex<HashSet<Identity>>>,
}

/// A file that is written in full beside its target, and takes its place on `commit`. A crash at any
/// moment leaves the old file or the new one.
pub struct Staged {
    temporary: tempfile::TempPath,
    target: PathBuf,
}

#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

#[cfg(unix)]
fn identity(_: &Path, metadata: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (metadata.dev(), metadata.ino())
}

#[cfg(not(unix))]
fn identity(path: &Path, _: &Metadata) -> Identity {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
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
        // `/dev/stdout` and a pipe hold nothing that could be lost, and cannot be replaced.
        if path.starts_with("/dev") && !path.starts_with("/dev/shm")
            || path.metadata().is_ok_and(|file| !file.is_file())
        {
            return buffered(&mut File::options().append(true).open(path)?, write);
        }
        let staged = Staged::new(path, write)?;
        self.permit(path)?;
        staged.commit().inspect(|()| self.protect(path))
    }

    /// Writes every file or none. `write` gets the index of a path.
    pub fn write_all(
        &self,
        paths: &[PathBuf],
        write: impl Fn(usize, &mut dyn Write) -> io::Result<()> + Sync,
    ) -> Result<(), Error> {
        let blame = |path: &PathBuf, cause| Error::cannot("write", path.display(), cause);
        paths.iter().try_for_each(|path| self.permit(path).map_err(|cause| blame(path, cause)))?;
        let stage = |(index, path)| {
            Staged::new(path, |out| write(index, out)).map_err(|cause| blame(&paths[index], cause))
        };
        let staged: Vec<_> = paths
            .par_iter()
            .map(PathBuf::as_path)
            .enumerate()
            .map(stage)
            .collect::<Result<_, _>>()?;
        staged
            .into_iter()
            .zip(paths)
            .try_for_each(|(staged, path)| staged.commit().map_err(|cause| blame(path, cause)))
    }

    fn permit(&self, path: &Path) -> io::Result<()> {
        match path.metadata() {
            Ok(metadata) if self.protected().contains(&identity(path, &metadata)) => Err(
                io::Error::other("it is one of the files that were read or written in this run"),
            ),
            _ => Ok(()),
        }
    }

    fn protected(&self) -> MutexGuard<'_, HashSet<Identity>> {
        self.protected.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Staged {
    /// Keeps the file's permissions, and follows a symbolic link to its target.
    pub fn new(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&target).ok();
        // A rename would get past the file's own permissions.
        if existing.as_ref().is_some_and(|file| file.permissions().readonly() || !file.is_file()) {
            return Err(io::Error::other("it is read-only, or not a regular file"));
        }
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let mut temporary: NamedTempFile = tempfile::Builder::new()
            .prefix(".sitemaplint-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only a privileged user may keep another's ownership.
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
