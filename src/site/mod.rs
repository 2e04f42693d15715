//! Finding, following and relating a site's sitemaps, and observing its pages, through a `Place`.

mod check;
mod coverage;
mod crawl;
mod discover;
mod expect;
mod fetch;
mod hosting;
mod infer;
mod inquiry;
mod job;
mod layout;
mod mount;
mod names;
mod observer;
mod pages;
mod place;
mod plan;
mod reading;
mod record;
mod repair;
mod stored;
mod upkeep;

pub use check::{Checked, check};
pub use crawl::walk;
pub use inquiry::{Inquiry, inquire};
pub use job::{Input, Job, Pages, Progress};
pub use names::marks_a_site;
pub use place::{Answer, Inventory, Place, PlaceKind, ProjectFile, Want};
pub use reading::walk_pages;
pub use repair::{Repairs, repair};
pub use upkeep::{Scope, Update, Upkeep, is_acceptable};
