//! All that rules know beyond the file itself.

use std::sync::Arc;

use globset::GlobSet;

use super::{Engine, Robots};
use crate::source::FileId;
use crate::value::url::Address;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TrailingSlash {
    Always,
    Never,
}

/// What the user chose, for every file alike.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Seconds since 1970.
    pub now: i64,
    pub has_previous_release: bool,
    pub engines: Vec<Engine>,
    pub allowed_hosts: Vec<String>,
    pub trailing_slash: Option<TrailingSlash>,
    pub forbidden: GlobSet,
    pub forbidden_patterns: Vec<String>,
    /// The column that holds the URLs of a list.
    pub list_column: Option<String>,
}

#[derive(Clone, Default)]
pub struct Context {
    pub policy: Arc<Policy>,
    pub id: FileId,
    /// The file's path within the site, by which a baseline identifies it.
    pub path_in_site: Arc<str>,
    /// Where the site is published, as a folder.
    pub address: Option<Address>,
    /// Whether the user gave the address. An address that we only inferred may be wrong, so a URL
    /// is neither accepted nor rejected for its origin on that ground.
    pub is_address_given: bool,
    /// Where this file is published.
    pub location: Option<Address>,
    /// Hosts whose own robots.txt names this file.
    pub submitting_hosts: Vec<String>,
    /// Whether robots.txt, or an index at the site's root, names this file.
    pub is_named_at_root: bool,
    pub is_served: bool,
    /// Whether it came with `Content-Encoding: gzip`, and so was unpacked on the way.
    pub was_unpacked: bool,
    pub robots: Option<Arc<Robots>>,
}

impl Context {
    /// The path or URL that reports show.
    pub fn path(&self) -> &Arc<str> {
        self.id.path()
    }

    pub fn has_engine(&self, engine: Engine) -> bool {
        self.policy.engines.contains(&engine)
    }

    /// The site's address, unless it was only inferred.
    pub fn given_address(&self) -> Option<&Address> {
        if self.is_address_given { self.address.as_ref() } else { None }
    }

    /// The last part of the path, in lower case and without a query.
    pub fn file_name(&self) -> String {
        let path = self.path().split('?').next().unwrap_or_default();
        path.rsplit('/').next().unwrap_or_default().to_lowercase()
    }
}
