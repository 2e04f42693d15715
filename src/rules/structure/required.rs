use crate::model::Occurs;
use crate::rules::prelude::*;

/// The required parts, among these slots of the node's shape, that it lacks. Broken XML may have
/// swallowed them, so a spoiled entry lacks nothing.
pub fn missing(node: Node, slots: &'static [(Kind, Occurs)]) -> impl Iterator<Item = Kind> {
    let required =
        slots.iter().filter(|&&(_, occurs)| occurs == Occurs::Once).map(|&(kind, _)| kind);
    required.filter(move |&kind| {
        node.child(kind).is_none() && node.entry().reading() != Reading::Spoiled
    })
}
