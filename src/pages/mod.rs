//! What is known of a site's pages. It is only data: `survey` gathers it, and rules report on it.

mod audit;
mod endless_link;
mod fingerprint;
mod listed;
mod observation;
mod optional;
mod page_id;
mod previous;
mod row;
mod survey;
mod table;
mod verdict;

pub use audit::{Audit, Identical, MeantPage, Orphans, Patterns, Unbuilt, Unindexable};
pub use endless_link::EndlessLink;
pub use fingerprint::{Change, Fingerprint, Fingerprints};
pub use listed::{ListedPages, path_and_query_of};
pub use observation::{
    Body, Directives, Hop, Html, MOST_HOPS, Observation, OwnDate, PageLink, PageRecord,
    RedirectKind, ResponseKind, Role,
};
pub use optional::OptionalPages;
pub use page_id::PageId;
pub use previous::{Previous, PreviousPage, PreviousRelease, SincePrevious, TrueDate};
pub use row::{PageState, Row};
pub use survey::Survey;
pub use table::{Page, PageTable, Skip};
pub use verdict::{Exclusion, Verdict};
