//! Replacing a file so that a crash at any moment leaves the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_if(path, |out| out.write_all(bytes), || Ok(()))
}

/// Keeps the file's permissions, and follows a symbolic link to its target.
pub(super) fn write_if(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    may_replace: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&target).ok();
    // A rename would get past the file's own permissions.
    if existing.as_ref().is_some_and(|file| file.permissions().readonly() || !file.is_file()) {
        return Err(io::Error::other("it is read-only, or not a regular file"));
    }
    let folder = target.parent().unwrap_or(&target);
    let mut temporary = tempfile::Builder::new()
        .prefix(".sitemaplint-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only a privileged user may keep another's ownership.
            let _ = fchown(temporary.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    write(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    may_replace()?;
    temporary.persist(&target).map(drop).map_err(|failure| failure.error)
}
