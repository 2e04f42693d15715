//! Places, finding and following sitemaps, and reading pages. All disk and network access for a
//! sitemap is here.

mod check;
mod crawl;
mod discover;
mod folder;
mod handle;
mod http;
mod infer;
mod input;
mod pages;
mod place;
mod plan;
mod write;

pub use check::{Checked, check};
pub use crawl::{Trail, Visit, walk};
pub use handle::{Handle, read_limited};
pub use input::Input;
pub use write::{replace_sitemap, write_atomically};
