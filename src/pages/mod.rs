//! What is known of a site's pages. It is only data: `survey` gathers it, and rules word it.

mod fingerprint;
mod indexing;
mod observation;
mod previous;
mod row;
mod survey;

pub use fingerprint::Fingerprint;
pub use indexing::Unindexable;
pub use observation::{
    Body, Directives, Hop, Html, MOST_HOPS, Observation, OwnDate, PageLink, PageRecord,
    RedirectKind, Response,
};
pub use previous::{PreviousPage, PreviousRelease, SincePrevious};
pub use row::{PageState, Row};
pub use survey::{CommonCause, LinkCounts, Orphans, Patterns, Survey};
