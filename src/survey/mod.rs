//! The only way to a site's pages. It reads robots.txt, works out the host, and requests each URL
//! once.
//!
//! It reads no sitemap and reports no finding. Commands differ only in their `Plan`, and in what
//! they make of the verdicts.

mod actions;
mod crawl;
mod crawl_notes;
mod deployments;
mod error_page;
mod families;
mod family;
mod frontier;
mod link_counts;
mod link_policy;
mod links;
mod nesting;
mod plan;
mod progress;
mod reader;
mod requests;
mod robots;
mod surveyor;
mod yields;

pub use plan::{Follow, OtherUrl, Plan};
pub use progress::Progress;
pub use reader::Reader;
pub use robots::LoadedRobots;
pub use surveyor::{Location, Surveyor, Surveyors};
