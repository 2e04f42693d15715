use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("blocked-sitemap", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/robots/blocked-sitemap.md"));

fn check(file: &File, findings: &mut Findings) {
    if let Some(location) = &file.context.location
        && let Some((crawler, line)) = file.blocked(&location.origin, &location.normal_tail())
    {
        findings
            .add(
                Span::FILE,
                format!("robots.txt forbids {crawler} to fetch this sitemap"),
                "remove or narrow that rule, or add an `Allow` line for the sitemap",
            )
            .related("blocked", line);
    }
}
