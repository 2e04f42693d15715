use crate::rules::prelude::*;
use crate::value::url::HostClass;

pub const RULE: Rule = Rule::hint("example-host", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/host/example-host.md"));

fn check(file: &File, findings: &mut Findings) {
    let Some(home) = file.home.filter(|home| {
        home.class == HostClass::Example && file.origin_status(home) == OriginStatus::Own
    }) else {
        return;
    };
    if let Some(loc) =
        file.document.locs().find(|loc| loc.origin().is_some_and(|origin| origin.is(home)))
    {
        findings.add_about_file(
            loc.origin_span(),
            format!("{} is reserved for examples", quote(&home.host)),
            "use your own domain before you publish this",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://example.dev/", "https://notexample.com/"])
        .fail(&["https://www.example.com/a\nhttps://www.example.com/b"]);
}
