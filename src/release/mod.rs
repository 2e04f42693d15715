//! The URLs that one release of a site lists, and how two releases differ.

mod answered;
mod compare;
mod list;
mod pages;
mod redirects;
pub mod saved;
mod table;

pub use answered::Answered;
pub use compare::{Comparison, Difference, Section};
pub use list::{Listed, list};
pub use pages::Release;
pub use redirects::{OldUrl, Outcome, Redirects};
