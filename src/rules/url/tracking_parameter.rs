use super::editing;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("tracking-parameter", &[Check::Node(Kind::LINKS, check)])
    .fix(Safety::Unsafe)
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::Parameters))
    .page(include_str!("../../../rules/url/tracking-parameter.md"));

const TRACKERS: &str = "gclid gclsrc gbraid wbraid dclid gad_source srsltid _ga _gl fbclid igshid \
                        igsh msclkid yclid ysclid _openstat ttclid twclid li_fat_id epik mc_cid \
                        mc_eid _hsenc _hsmi mkt_tok vero_id s_kwcid ef_id spm pk_campaign pk_kwd \
                        pk_source pk_medium";
const TRACKER_PREFIXES: [&str; 3] = ["utm_", "mtm_", "hsa_"];

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::Parameters) else { return };
    let is_tracker = |name: &str| {
        let name = name.to_ascii_lowercase();
        TRACKER_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || TRACKERS.split(' ').any(|known| known == name)
    };
    if let Some((name, span)) = url.parameters().find(|(name, _)| is_tracker(name)) {
        findings
            .add(
                node.span_of(span),
                format!("the URL holds the tracking parameter {}", quote(name)),
                "list the page's canonical URL, without it",
            )
            .group_by(name)
            .fix(Safety::Unsafe, editing::drop_parameters(node, url, is_tracker));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/?autumn=1",
            "https://www.example.com/utm_source",
            "https://www.example.com/?a=gclid",
        ])
        .fail(&[
            "https://www.example.com/?utm_source=a",
            "https://www.example.com/?a=1&amp;gclid=2&amp;b=3",
            "https://www.example.com/?srsltid=1&amp;a=2",
        ]);
}
