//! The stages that read a site through a `Place`: discover, load, plan its survey, and audit that.
//! `check` puts them together with the stages of `lint`.

mod analysis;
mod audit;
mod baseline;
mod check;
mod discover;
mod expect;
mod hidden;
mod input;
mod job;
mod load;
mod needed;
mod old_urls;
mod plan;
mod repair;
mod result;
mod stored;
mod surveyed;

pub use analysis::{SiteAnalysis, analyse, read_again};
pub use audit::{Overlap, PassedOver, compare_with_previous, meant_pages, omitted_pages};
pub use baseline::{BaselineRun, Scope, Update, is_acceptable};
pub use check::{Checked, check};
pub use discover::{FoundSite, discover, infer};
pub use input::Input;
pub use job::{Job, PageOptions, Purpose};
pub use load::{Sitemap, load};
pub use old_urls::{OldUrlSurvey, survey_old_urls};
pub use repair::{Repairs, repair};
pub use surveyed::{Surveyed, inputs_with_no_page_seen, survey};
