use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("foreign-stylesheet", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/xml/foreign-stylesheet.md"));

fn check(file: &File, findings: &mut Findings) {
    if let Some((span, home)) = file.document.stylesheet.zip(file.home)
        && let Ok(site) = home.text.parse::<crate::value::url::Address>()
        && site.join(span.of(file.text())).is_some_and(|url| !url.origin.is(home))
    {
        findings.add(
            span,
            format!("the stylesheet {} is not on {}", file.quote(span), quote(&home.text)),
            "give it as a path: crawlers do not mind, but a browser refuses one from another \
             host",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(
            "<?xml-stylesheet href='{}'?><urlset \
         xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'><url><loc>https://www.example.com/</loc></url></urlset>",
        )
        .pass(&["/s.xsl", "https://www.example.com/s.xsl"])
        .fail(&["//cdn.example.com/s.xsl", "http://www.example.com/s.xsl"]);
}
