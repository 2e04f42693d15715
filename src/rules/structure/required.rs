use crate::model::Occurs;
use crate::rules::prelude::*;

/// The required children or attributes among `slots` that the node lacks. Returns nothing for an
/// entry with broken XML, which may have hidden them.
pub fn missing(node: Node, slots: &'static [(Kind, Occurs)]) -> impl Iterator<Item = Kind> {
    node.lacks(slots).filter(move |_| node.entry().reading() != Reading::Spoiled)
}
