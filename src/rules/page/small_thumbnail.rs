use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("small-thumbnail", &[Check::Fact(check)])
    .page(include_str!("../../../rules/page/small-thumbnail.md"));

const LEAST_WIDTH: usize = 60;
const LEAST_HEIGHT: usize = 30;

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::ThumbnailSize { width, height } = fact.kind
        && (width < LEAST_WIDTH || height < LEAST_HEIGHT)
    {
        let message = format!(
            "the thumbnail is {width}×{height} pixels, under Google's {LEAST_WIDTH}×{LEAST_HEIGHT}"
        );
        findings.add(
            fact.span,
            message,
            "give a larger picture; this may be a placeholder for lazy loading",
        );
    }
}
