//! The fingerprint of a page's own content: its title, structured data and words, where its links
//! lead, and which pictures it shows. What a build or another page may change is left out.
//!
//! Users store fingerprints, so any change to what is hashed needs a new method number.

mod blocks;
mod names;
mod reader;
mod selectors;
mod structured_data;
mod targets;
#[cfg(test)]
mod tests;
mod update_dates;

pub use reader::ContentReader;
pub use selectors::Selectors;
