//! What most rules need.

pub use super::host::WRONG_HOST;
pub use super::{Check, Evidence, Findings, Rule, Seen};
pub use crate::diagnostic::{Edit, Harm, Safety, Severity};
pub use crate::model::{
    Anomaly, Engine, Fact, FactKind, Fault, FaultKind, FetchErrorKind, Fetcher, File, FileFormat,
    Kind, Node, OriginStatus, Reading, Syntax,
};
pub use crate::pages::Body;
pub use crate::source::{GIVE_THE_ADDRESS, Span, count, for_command_or_page, quote, thousands};
pub use crate::value::url::{Mark, Url};

#[cfg(test)]
pub use crate::invariants::Cases;
