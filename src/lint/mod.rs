//! The stages that do no I/O: running rules, relating files, resolving what is reported, building
//! the report, and applying fixes.

mod digest;
mod fix;
pub mod leftover;
mod relate;
mod report;
mod resolve;
mod run;
mod select;

pub use digest::Digest;
pub use fix::{Fixed, edit, fix};
pub use relate::{Mention, relate};
pub use report::{Detail, ReportBuilder};
pub use resolve::Resolver;
pub use run::{check, check_alone, explain, observes};
pub use select::Selected;
