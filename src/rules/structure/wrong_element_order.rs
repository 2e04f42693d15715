use super::order;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "wrong-element-order",
    &[Check::Node(&[Kind::Url, Kind::Sitemap], check_entry), Check::Sitemap(check_root)],
)
.fix(Safety::Safe)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddChildren))
.page(include_str!("../../../rules/structure/wrong-element-order.md"));

const EXTENSION_RANK: usize = 4;

fn check_entry(node: Node, file: &File, findings: &mut Findings) {
    let rank = |kind| match kind {
        Kind::Loc | Kind::SitemapLoc => Some(0),
        Kind::LastMod => Some(1),
        Kind::ChangeFreq => Some(2),
        Kind::Priority => Some(3),
        // Baidu's own samples put its element before `lastmod`.
        Kind::BaiduMobile if file.context.has_engine(Engine::Baidu) => None,
        _ => Some(EXTENSION_RANK),
    };
    let finding = order::check(node, findings, rank, |_| {
        "the order is `loc`, `lastmod`, `changefreq`, `priority`, then extensions".into()
    });
    // Next.js writes extensions right after `loc`, and engines accept that.
    let mut ranks = node.children().filter_map(|child| rank(child.kind()));
    if let Some(finding) = finding
        && ranks.next() == Some(0)
        && ranks.filter(|&rank| rank < EXTENSION_RANK).is_sorted()
    {
        finding.hint();
    }
}

fn check_root(file: &File, findings: &mut Findings) {
    // Without a foreign namespace there is no foreign element, and no need to look at each entry.
    if !file.document.has_fault(|kind| matches!(kind, FaultKind::UnknownNamespace(_))) {
        return;
    }
    let is_foreign = |node: &Node| node.kind() == Kind::Foreign;
    if let Some(late) =
        file.document.top_level_nodes().skip_while(|top| !top.kind().is_entry()).find(is_foreign)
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

#[test]
fn cases_with_an_extension() {
    Cases::of(&RULE)
        .named("extension")
        .each_in("<xhtml:link rel='alternate' hreflang='en' href='https://www.example.com/'/>{}")
        .fail(&[
            "<lastmod>2024-05-06</lastmod>",
            "<priority>0.5</priority><lastmod>2024-05-06</lastmod>",
        ]);
}
