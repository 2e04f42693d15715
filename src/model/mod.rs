//! A sitemap as an in-memory tree, and what is known about the site around it.

mod context;
mod coverage;
mod document;
mod fact;
mod fault;
mod file;
mod kind;
pub mod limits;
mod miss;
mod namespace;
mod node;
mod observation;
mod offsets;
mod robots;
mod run;
mod schema;
mod survey;
mod wildcards;

pub use context::{Context, Engine, Fetcher, Policy, TrailingSlash};
pub use coverage::Coverage;
pub use document::{Declaration, Document, Format, Root};
pub use fact::{BasePath, Fact, FactKind};
pub use fault::{Fault, FaultKind, Syntax};
pub use file::{File, Standing};
pub use kind::Kind;
pub use miss::{Miss, MissKind};
pub use namespace::Namespace;
pub use node::Node;
pub use observation::{Body, Declared, Hop, Html, MOST_HOPS, Means, Observation, Outcome, Step};
pub use robots::{Block, Directive, Group, Robots};
pub use run::{Reading, Run};
pub use schema::{Content, Occurs};
pub use survey::Survey;
