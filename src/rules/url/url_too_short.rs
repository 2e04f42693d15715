use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("url-too-short", &[Check::Node(&[Kind::Loc, Kind::SitemapLoc], check)])
        .yields_to(WRONG_HOST)
        .only_if(|chunk, _| chunk.summary.has(Anomaly::OddUrl))
        .page(include_str!("../../../rules/url/url-too-short.md"));

const LEAST_CHARACTERS: usize = 12;

fn check(node: Node, file: &File, findings: &mut Findings) {
    if file.document.format != FileFormat::Text
        && node.text().len() < LEAST_CHARACTERS
        && node.url().is_some()
    {
        let message =
            format!("{} is shorter than the schema's {LEAST_CHARACTERS} characters", node.quoted());
        findings.add(node.value_span(), message, "add the final `/`");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in(Cases::URL).pass(&["http://a.io/"]).fail(&["http://a.io"]);
}
