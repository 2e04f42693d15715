//! The order of an element's children.

use crate::model::Occurs;
use crate::rules::Finding;
use crate::rules::prelude::*;
use itertools::Itertools;

/// Reports the first child that comes too late, with a fix that moves the children and leaves the
/// comments and whitespace between them.
pub fn check<'f>(
    parent: Node,
    findings: &'f mut Findings,
    rank: impl Fn(Kind) -> Option<usize>,
    help: fn(Kind) -> String,
) -> Option<&'f mut Finding> {
    let ranked = || parent.children().filter_map(|child| Some((rank(child.kind())?, child)));
    if ranked().is_sorted_by_key(|(rank, _)| rank) || parent.entry().reading() == Reading::Spoiled {
        return None;
    }
    let written: Vec<_> = ranked().collect();
    let mut sorted = written.clone();
    sorted.sort_by_key(|&(rank, _)| rank);
    let is_single =
        |kind| matches!(parent.kind().allows(kind), Some(Occurs::Once | Occurs::Optional));
    // A repeated element is out of order only because it is repeated.
    if sorted
        .windows(2)
        .any(|pair| pair[0].1.kind() == pair[1].1.kind() && is_single(pair[0].1.kind()))
    {
        return None;
    }
    let (&(_, earlier), &(_, late)) =
        written.iter().tuple_windows().find(|(one, next)| one.0 > next.0)?;
    let moved = written.iter().zip(&sorted).filter(|((_, old), (_, new))| old.span() != new.span());
    let finding = findings
        .add(
            late.name_span(),
            format!("{} comes after {}", late.name(), earlier.name()),
            help(parent.kind()),
        )
        .group_by(late.kind())
        .fix(
            Safety::Safe,
            moved.map(|((_, old), (_, new))| Edit::replace(old.span(), new.written())),
        );
    Some(finding)
}
