//! The stages that read a site through a `Place`: discover, load and survey. `check` puts them
//! together with the stages of `lint`.

mod analysis;
mod baseline;
mod check;
mod coverage;
mod discover;
mod expect;
mod job;
mod load;
mod old_urls;
mod repair;
mod stored;
mod survey;

pub use analysis::{SiteAnalysis, analyse};
pub use baseline::{BaselineRun, Scope, Update, is_acceptable};
pub use check::{Checked, check};
pub use coverage::CoverageLog;
pub use discover::discover;
pub use job::{Input, Job, Pages, Progress};
pub use load::load;
pub use old_urls::{OldUrlSurvey, survey_old_urls};
pub use repair::{Repairs, repair};
pub use survey::survey;
