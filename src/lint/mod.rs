//! Runs rules, relates files to each other, turns findings into diagnostics, and applies fixes.

mod digest;
mod fix;
mod ledger;
mod relate;
mod run;
mod select;

pub use digest::Digest;
pub use fix::{Fixed, fix};
pub use ledger::{Detail, Ledger};
pub use relate::{Mention, relate};
pub use run::{check, explain, observes};
pub use select::Reported;
