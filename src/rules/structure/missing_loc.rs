use super::required::missing;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::error("missing-loc", &[Check::Node(&[Kind::Url, Kind::Sitemap], check)])
        .fix(Safety::Safe)
        .only_if(|chunk, _| chunk.summary.has(Anomaly::OddChildren))
        .harm(Harm::ExcludesPages)
        .page(include_str!("../../../rules/structure/missing-loc.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if missing(node, &node.kind().shape().children[..1]).next().is_none() {
        return;
    }
    let Some(url) = bare_url(node, file) else {
        findings.add(
            node.name_span(),
            format!("{} has no `loc`", node.name()),
            "add `<loc>` with the absolute URL, or remove the entry",
        );
        return;
    };
    let name = node.name_span().of(file.text());
    let loc = format!("{}loc", &name[..name.find(':').map_or(0, |colon| colon + 1)]);
    findings
        .add(
            url,
            format!("the URL stands directly in {}, with no `loc` around it", node.name()),
            "put it between `<loc>` and `</loc>`",
        )
        .label("not in a `loc`")
        .fix(
            Safety::Safe,
            [
                Edit::insert(url.start(), format!("<{loc}>")),
                Edit::insert(url.end(), format!("</{loc}>")),
            ],
        );
}

fn bare_url(entry: Node, file: &File) -> Option<Span> {
    let later = &file.document.faults
        [file.document.faults.partition_point(|fault| fault.span < entry.span())..];
    let stray = later
        .iter()
        .take_while(|fault| entry.span().contains(fault.span))
        .filter(|fault| fault.kind == FaultKind::StrayText { parent: entry.kind() });
    let is_url = |text: &str| {
        crate::value::url::starts_with_web_scheme(text)
            && !text.contains(|c: char| c.is_whitespace() || c == '<')
    };
    itertools::Itertools::exactly_one(stray.map(|fault| fault.span))
        .ok()
        .filter(|span| is_url(span.of(file.text())))
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<url><priority>1</priority><loc>https://www.example.com/</loc></url>"])
        .fail(&[
            "<url/>",
            "<url> https://www.example.com/a </url>",
            "<url>see https://www.example.com/a</url>",
            "<sitemap></sitemap>",
        ]);
}
