//! A sitemap as an in-memory tree, and what is known about the site around it.

mod chunk;
mod chunk_builder;
mod chunk_summary;
mod context;
mod coverage;
mod document;
mod engine;
mod entry_table;
mod fact;
mod fault;
mod fetch_error;
mod file;
mod fingerprint;
mod indexing;
mod kind;
pub mod limits;
mod namespace;
mod node;
mod observation;
mod offsets;
mod previous;
mod record;
mod robots;
mod row;
mod schema;
mod survey;
mod tabulate;
mod wildcards;

pub use chunk::Chunk;
pub use chunk_builder::{ChunkBuilder, Open};
pub use chunk_summary::{Anomaly, ChunkSummary};
pub use context::{Context, Policy, TrailingSlash};
pub use coverage::Coverage;
pub use document::{Declaration, Document, FileFormat, Root};
pub use engine::{Engine, Fetcher};
pub use entry_table::{Alternates, EntryTable, Listing};
pub use fact::{BasePath, Fact, FactKind};
pub use fault::{Fault, FaultKind, Syntax};
pub use fetch_error::{FetchError, FetchErrorKind};
pub use file::{File, OriginStatus};
pub use fingerprint::Fingerprint;
pub use indexing::Unindexable;
pub use kind::Kind;
pub use namespace::Namespace;
pub use node::Node;
pub use observation::{
    Body, Directives, Hop, Html, MOST_HOPS, Observation, OwnDate, PageLink, PageRecord,
    RedirectKind, Response,
};
pub use previous::{PreviousPage, PreviousRelease, SincePrevious};
pub use record::{Reading, Tags};
pub use robots::{Block, Directive, Group, Robots};
pub use row::{PageState, Row};
pub use schema::{Content, Occurs};
pub use survey::{CommonCause, LinkCounts, Orphans, Patterns, Survey};
