use std::collections::BTreeMap;
use std::io;

use crate::lint::Fixed;

/// A file after its repairs.
///
/// ```
/// # use sitemaplint::*;
/// let site = Site::from_bytes("sitemap.txt", b"https://www.example.com/a b");
/// let repaired = site.fix(&Settings::default(), Safety::Safe).remove(0)?;
/// assert_eq!(repaired.path(), "sitemap.txt");
/// assert!(repaired.bytes().ends_with(b"/a%20b"));
/// assert!(repaired.fixes().eq([("illegal-url-character", 1)]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Repaired {
    path: String,
    bytes: Vec<u8>,
    fixes: BTreeMap<&'static str, usize>,
}

impl Repaired {
    pub(super) fn new(path: &str, fixed: Fixed) -> io::Result<Self> {
        Ok(Self { path: path.into(), bytes: fixed.contents.pack()?, fixes: fixed.counts })
    }

    /// The path that diagnostics show for the file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The whole file, compressed if it was before.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Each rule whose faults were repaired, with their number.
    pub fn fixes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.fixes.iter().map(|(&rule, &count)| (rule, count))
    }
}
