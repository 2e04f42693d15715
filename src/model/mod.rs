//! A sitemap as an in-memory tree, and what is known about the site around it.

mod context;
mod document;
mod fact;
mod fault;
mod file;
mod kind;
pub mod limits;
mod namespace;
mod node;
mod offsets;
mod robots;
mod run;
mod schema;

pub use context::{Context, Engine, Policy, TrailingSlash};
pub use document::{Declaration, Document, Format, Root};
pub use fact::{Fact, FactKind, Failure, Page, Spot};
pub use fault::{Fault, FaultKind, Syntax};
pub use file::{File, Verdict};
pub use kind::Kind;
pub use namespace::Namespace;
pub use node::Node;
pub use robots::{Directive, Group, Robots};
pub use run::{Reading, Run};
pub use schema::{Content, Occurs};
