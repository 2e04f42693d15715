//! The URLs that one release of a site lists, and how two releases differ.

mod compare;
mod list;

pub use compare::{Difference, Section, compare};
pub use list::{Listed, list, read_saved};
