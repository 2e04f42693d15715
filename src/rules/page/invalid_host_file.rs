use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("invalid-host-file", &[Check::Fact(check)])
    .page(include_str!("../../../rules/page/invalid-host-file.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::HostFile(line, problem) = &fact.kind {
        findings
            .add(
                fact.span,
                &**problem,
                "correct it: the pages were checked without it, and the host will skip it or \
                 refuse the deploy",
            )
            .group_by(problem)
            .shown_at(line.clone());
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/sitemap.xml urls / | / Home")
        .pass(&["/_redirects /a /b 301", "/vercel.json {}"])
        .fail(&["/_redirects /a", "/vercel.json {", "/netlify.toml redirects = ["]);
}
