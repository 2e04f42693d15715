//! A file together with its tree, as one value that can be passed between stages.

use super::Contents;
use super::list::{self, Layout, ListContext, Omissions};
use crate::model::{Document, FileFormat};
use crate::source::Source;
use std::io;

self_cell::self_cell!(
    struct Cell {
        owner: Contents,
        #[covariant]
        dependent: Document,
    }
);

pub struct Parsed(Cell);

impl Parsed {
    pub fn sitemap(contents: Contents) -> Self {
        Self(Cell::new(contents, super::sitemap))
    }

    /// Hashing keeps a second core busy while the first finds where to cut the file.
    pub fn sitemap_and_hash(contents: Contents) -> (Self, u64) {
        let mut hash = 0;
        let cell = Cell::new(contents, |contents| {
            rayon::join(|| super::sitemap(contents), || hash = contents.hash()).0
        });
        (Self(cell), hash)
    }

    pub fn robots(contents: Contents) -> Self {
        Self(Cell::new(contents, super::robots::document))
    }

    pub fn list(
        contents: Contents,
        layout: &Layout,
        context: &ListContext,
    ) -> (Self, io::Result<Omissions>) {
        let mut omissions = Ok(Omissions::default());
        let cell = Cell::new(contents, |contents| {
            let document;
            (document, omissions) = list::document(contents, layout, context);
            document
        });
        (Self(cell), omissions)
    }

    pub fn into_contents(self) -> Contents {
        self.0.into_owner()
    }

    /// Stands for a file that could not be fetched.
    pub fn absent(format: FileFormat) -> Self {
        Self(Cell::new(Contents::default(), |_| Document::new(Source::decode(&[]), format)))
    }

    pub fn contents(&self) -> &Contents {
        self.0.borrow_owner()
    }

    pub fn document(&self) -> &Document<'_> {
        self.0.borrow_dependent()
    }
}
