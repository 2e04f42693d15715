//! The URLs that one release of a site lists, and how two releases differ.

mod answered;
mod changes;
mod compare;
mod list;
mod pages;
mod previous;
mod redirects;

pub use answered::Answered;
pub use changes::{Changed, What};
pub use compare::{Comparison, Difference, Section};
pub use list::{Listed, Listing, list};
pub use pages::Release;
pub use previous::PreviousBuilder;
pub use redirects::{OldUrl, Outcome, Redirects};
