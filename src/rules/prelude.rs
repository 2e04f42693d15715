//! What most rules need.

pub use super::host::WRONG_HOST;
pub use super::{Check, Evidence, Findings, Rule};
pub use crate::diagnostic::{Edit, Safety, Severity};
pub use crate::model::{
    Engine, Fact, FactKind, Fault, FaultKind, File, Format, Kind, Miss, MissKind, Node,
    Observation, Reading, Standing, Syntax,
};
pub use crate::source::{Span, count, quote, thousands};
pub use crate::value::url::{Mark, Url};
