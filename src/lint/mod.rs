//! The stages that do no I/O: running rules, relating files, resolving what is reported, building
//! the report, and applying fixes.

mod digest;
mod fix;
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
#[cfg(any(test, fuzzing))]
pub use run::check;
pub use run::{check_alone, explain, observes};
pub use select::Selected;
