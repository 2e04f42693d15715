use crate::model::Occurs;
use crate::rules::prelude::*;

/// The required children or attributes among `slots` that the node lacks. Returns nothing for an
/// entry with broken XML, which may have hidden them.
pub fn missing(node: Node, slots: &'static [(Kind, Occurs)]) -> impl Iterator<Item = Kind> {
    let required =
        slots.iter().filter(|&&(_, occurs)| occurs == Occurs::Once).map(|&(kind, _)| kind);
    required.filter(move |&kind| {
        node.child(kind).is_none() && node.entry().reading() != Reading::Spoiled
    })
}
