//! How much is read before giving up. Each limit is far above any real sitemap.

pub const BYTES: usize = 256 << 20;
/// Google reads no further.
pub const ROBOTS_BYTES: usize = 500 << 10;
/// The protocol's own limits on a file, which is still read when it is past them.
pub const PROTOCOL_BYTES: usize = 52_428_800;
pub const PROTOCOL_ENTRIES: usize = 50_000;
/// Google's limits on its extensions.
pub const IMAGES_OF_URL: usize = 1000;
pub const TAGS_OF_VIDEO: usize = 32;
pub const ARTICLES_IN_FILE: usize = 1000;
/// The root's start tag is limited because every chunk is parsed with a copy of it.
pub const ROOT_TAG_BYTES: usize = 32 << 10;
/// A longer link or `base` is skipped. The protocol lets no sitemap list such a URL.
pub const LINK_BYTES: usize = 2048;

pub const DEPTH: usize = 20_000;
pub const ATTRIBUTES: usize = 256;
pub const NAMESPACES: usize = 128;
pub const NODES_IN_ENTRY: usize = 200_000;
/// For XML that cannot be cut into chunks of entries.
pub const NODES_IN_CHUNK: usize = 4_000_000;
pub const ENTRIES_AND_FAULTS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Bytes,
    RootTagBytes,
    Depth,
    Attributes,
    Namespaces,
    NodesInEntry,
    NodesInChunk,
    EntriesAndFaults,
}

impl Limit {
    /// The limit's value, and what it counts.
    pub fn describe(self) -> (usize, &'static str) {
        match self {
            Self::Bytes => (BYTES, "bytes once unpacked"),
            Self::RootTagBytes => (ROOT_TAG_BYTES, "bytes in the root's start tag"),
            Self::Depth => (DEPTH, "levels of nested elements"),
            Self::Attributes => (ATTRIBUTES, "attributes on one element"),
            Self::Namespaces => (NAMESPACES, "namespaces in scope"),
            Self::NodesInEntry => (NODES_IN_ENTRY, "tags and pieces of text in one entry"),
            Self::NodesInChunk => (NODES_IN_CHUNK, "tags and pieces of text in one element"),
            Self::EntriesAndFaults => (ENTRIES_AND_FAULTS, "entries and faults"),
        }
    }
}
