//! Requests to any kind of place: the `Place` trait, public addresses, statuses and redirects. This
//! module opens no file or socket itself, and does not judge a site.

mod mount;
pub mod names;
mod place;
mod redirects;
mod robots;
mod setbacks;
mod workers;

pub use mount::Mount;
pub use place::{Inventory, Need, Place, PlaceKind, ProjectFile, Response};
pub use redirects::{RedirectChain, hop, interpret};
pub use robots::{RobotsTxt, read_robots};
pub use workers::{Fallible, Workers};
