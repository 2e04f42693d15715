use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("missing-stylesheet", &[Check::Fact(check)])
    .needs(&[Evidence::Stylesheet])
    .page(include_str!("../../../rules/page/missing-stylesheet.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::StylesheetMissing(error) = &fact.kind {
        findings.add(
            fact.span,
            format!("the stylesheet {} is missing: {}", file.quote(fact.span), error.cause),
            "publish it, or remove the instruction: crawlers do not mind, but a browser shows a \
             blank page",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server(
            "/sitemap.xml <?xml-stylesheet href='s.xsl?a&amp;b'?><urlset \
             xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'><url><loc>https://www.example.com/</loc></url></urlset> \
             | / Home",
        )
        .pass(&["/s.xsl?a&b <xsl/>", "/s.xsl?a&b 403"])
        .fail(&["/s.xsl <xsl/>"]);
}
