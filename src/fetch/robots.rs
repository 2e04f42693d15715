//! The one reader of robots.txt.

use std::sync::Arc;

use super::mount::Mount;
use super::place::Need;
use super::redirects::follow_redirects;
use crate::model::{
    Coverage, Document, Engine, FaultKind, FetchError, FetchErrorKind, Node, Robots, limits,
};
use crate::parse::{self, Contents, Parsed};
use crate::source::FileId;
use crate::value::url::Address;

/// What a robots.txt says. The default stands for one that is absent.
#[derive(Clone, Default)]
pub struct RobotsTxt {
    pub rules: Option<Arc<Robots>>,
    pub sitemaps: Vec<Address>,
    /// Whether the file may exist but was not read to its end, so that any URL may be disallowed.
    pub is_unknown: bool,
}

/// `url` is the place's own URL, not the public one.
pub fn read_robots(mount: &Mount, url: &Address) -> Result<Parsed, FetchError> {
    let first_response = mount.place.get(url, Need::Robots)?;
    let response = follow_redirects(mount, url, first_response, Need::Robots)?;
    Ok(Parsed::robots(Contents::unpack_start(response.body, limits::ROBOTS_BYTES)))
}

impl RobotsTxt {
    pub fn new(document: &Document, file: FileId, engines: &[Engine], mount: &Mount) -> Self {
        let is_template = !mount.place.kind().is_server()
            && document.has_fault(|kind| *kind == FaultKind::Template);
        let rules = || Robots::new(file, &parse::robots::groups(document.text()), engines).into();
        Self {
            rules: (!is_template).then(rules),
            sitemaps: document.locs().filter_map(Node::address).collect(),
            is_unknown: document.coverage() != Coverage::Whole,
        }
    }

    /// Crawlers treat a redirect loop or a refusal as if there were no robots.txt. Storage buckets
    /// often refuse a request for a file that does not exist.
    pub fn of_failure(error: &FetchError) -> Self {
        let is_absent = error.is_missing()
            || matches!(error.kind, FetchErrorKind::Refused | FetchErrorKind::Loop);
        Self { is_unknown: !is_absent, ..Self::default() }
    }
}
