use super::editing;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("tracking-parameter", &[Check::OddUrl(Kind::LINKS, check)])
    .fix(Safety::Unsafe)
    .page(include_str!("../../../rules/url/tracking-parameter.md"));

const TRACKERS: [&str; 11] = [
    "gclid", "gbraid", "wbraid", "dclid", "fbclid", "msclkid", "yclid", "mc_cid", "mc_eid", "_ga",
    "srsltid",
];

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::Parameters) else { return };
    let is_tracker = |name: &str| name.starts_with("utm_") || TRACKERS.contains(&name);
    if let Some((name, span)) = url.parameters().find(|(name, _)| is_tracker(name)) {
        findings
            .add(
                node.span_of(span),
                format!("the URL holds the tracking parameter {}", quote(name)),
                "list the page's canonical URL, without it",
            )
            .like(name)
            .fix(Safety::Unsafe, editing::drop_parameters(node, url, is_tracker));
    }
}
