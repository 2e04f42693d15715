//! The URLs that one release of a site lists, and how two releases differ.

mod changes;
mod compare;
mod list;
mod page_columns;
mod pages;
mod previous;
mod redirects;

pub use changes::{Changed, What};
pub use compare::{Comparison, Difference, Section};
pub use list::{ListInfo, Listed, list};
pub use page_columns::PageColumns;
pub use pages::Release;
pub use previous::PreviousBuilder;
pub use redirects::{OldUrl, Outcome, Redirects};
