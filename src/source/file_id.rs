//! The identity of a file that a run has read.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Span;

/// One reading of one file, and so one content. Two ids with the same path are not equal: a span
/// that was taken from one text must never be looked up in another.
#[derive(Clone, Debug, Default)]
pub struct FileId(Arc<str>);

/// A span in any file of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileSpan {
    pub file: FileId,
    pub span: Span,
}

impl FileId {
    pub fn new(path: &str) -> Self {
        Self(path.into())
    }

    /// The path or URL that reports show.
    pub fn path(&self) -> &Arc<str> {
        &self.0
    }

    pub fn at(&self, span: Span) -> FileSpan {
        FileSpan { file: self.clone(), span }
    }
}

impl PartialEq for FileId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for FileId {}

impl Hash for FileId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

#[test]
fn two_readings_of_one_path_are_two_files() {
    let first = FileId::new("robots.txt");
    assert_eq!(first, first.clone());
    assert_ne!(first, FileId::new("robots.txt"));
}
