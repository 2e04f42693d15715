use super::order;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "wrong-element-order",
    &[Check::Node(&[Kind::Url, Kind::Sitemap], entry), Check::Sitemap(root)],
)
.fix(Safety::Safe)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddChildren))
.page(include_str!("../../../rules/structure/wrong-element-order.md"));

fn entry(node: Node, file: &File, findings: &mut Findings) {
    let rank = |kind| match kind {
        Kind::Loc | Kind::SitemapLoc => Some(0),
        Kind::LastMod => Some(1),
        Kind::ChangeFreq => Some(2),
        Kind::Priority => Some(3),
        // Baidu's own samples put its element before `lastmod`.
        Kind::BaiduMobile if file.context.asks(Engine::Baidu) => None,
        _ => Some(4),
    };
    order::check(node, findings, rank, |_| {
        "the order is `loc`, `lastmod`, `changefreq`, `priority`, then extensions".into()
    });
}

fn root(file: &File, findings: &mut Findings) {
    // Without a foreign namespace there is no foreign element, and no need to look at each entry.
    if !file.document.has_fault(|kind| matches!(kind, FaultKind::UnknownNamespace(_))) {
        return;
    }
    let is_foreign = |node: &Node| node.kind() == Kind::Foreign;
    if let Some(late) =
        file.document.tops().skip_while(|top| !top.kind().is_entry()).find(is_foreign)
    {
        findings.add(
            late.name_span(),
            format!("{} comes after the first entry", late.name()),
            "move it before the entries",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<lastmod>2024-05-06</lastmod><priority>1</priority>"])
        .fail(&["<priority>1</priority><lastmod>2024-05-06</lastmod>"]);
}
