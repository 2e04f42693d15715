//! What the rules that hold dates against the previous release share.

use crate::pages::{OwnDate, SincePrevious};
use crate::value::date::DAY;

/// Some themes write the time of the build into the page too.
pub fn is_stamped_by_build(own: &OwnDate, since: Option<&SincePrevious>, now: i64) -> bool {
    since.is_some_and(|since| !since.has_changed) && own.date.latest() + DAY > now
}
