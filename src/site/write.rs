//! Replacing a file so that a crash at any moment leaves the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::handle::Stored;
use crate::parse::Contents;

/// Writes a fixed sitemap, unless the file is no longer `original`.
pub fn replace_sitemap(path: &Path, original: &Contents, fixed: Contents) -> io::Result<()> {
    let unchanged = Stored::Disk { path: path.to_owned(), hash: original.hash() };
    write_if(path, &fixed.pack()?, || unchanged.load().map(drop))
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_if(path, bytes, || Ok(()))
}

/// Keeps the file's permissions, and follows a symbolic link to its target.
fn write_if(path: &Path, bytes: &[u8], may_replace: impl Fn() -> io::Result<()>) -> io::Result<()> {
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
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    may_replace()?;
    temporary.persist(&target).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_a_file_that_changed_since_it_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sitemap.xml");
        fs::write(&path, "newer").unwrap();
        let [read, fixed] = ["older", "fixed"].map(|text| Contents::unpack(text.into()));
        assert!(replace_sitemap(&path, &read, fixed).unwrap_err().to_string().contains("changed"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "newer");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
