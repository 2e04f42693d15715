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
             origin",
        );
    }
}
