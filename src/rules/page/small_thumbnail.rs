use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("small-thumbnail", &[Check::Observed(&[Kind::Thumbnail], check)])
        .page(include_str!("../../../rules/page/small-thumbnail.md"));

const LEAST_WIDTH: u32 = 60;
const LEAST_HEIGHT: u32 = 30;

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if let Some(Body::Picture { width, height }) = seen.body()
        && (width < LEAST_WIDTH || height < LEAST_HEIGHT)
    {
        let message = format!(
            "the thumbnail is {width}×{height} pixels, under Google's {LEAST_WIDTH}×{LEAST_HEIGHT}"
        );
        findings.add(
            node.value_span(),
            message,
            "give a larger picture; this may be a placeholder for lazy loading",
        );
    }
}
