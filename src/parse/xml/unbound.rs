//! Prefixes that a file uses and forgot to declare.

use itertools::Itertools;

use crate::model::Namespace;

/// The namespace for an undeclared prefix that is not a well-known one.
pub const UNBOUND_URI: &str = "urn:sitemaplint:unbound";

/// A start tag that binds the forgotten prefixes to what they usually mean.
pub fn outer_tag(unbound: &[&str]) -> String {
    let declare = |prefix: &&str| {
        let uri = Namespace::with_prefix(prefix).map_or(UNBOUND_URI, Namespace::uri);
        format!(" xmlns:{prefix}=\"{uri}\"")
    };
    format!("<w{}>", unbound.iter().unique().map(declare).join(""))
}
