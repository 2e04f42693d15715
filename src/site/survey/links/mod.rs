//! Following links, and what they show: pages that no sitemap lists, and listed ones with no link.

mod follow;
mod omitted;
mod orphans;
mod paths;

pub use follow::Follower;
pub use omitted::omitted_pages;
pub use orphans::orphans;
pub use paths::link_counts;
