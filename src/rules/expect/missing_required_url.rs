use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("missing-required-url", &[Check::Fact(check)])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/expect/missing-required-url.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::RequiredUrlMissing { url, unread } = &fact.kind {
        let (remark, help) = super::unread::allow_for(
            *unread,
            "restore the page, or take it out of `require` if it has moved",
        );
        findings
            .add(
                fact.span,
                format!("no sitemap lists the required URL {}{remark}", quote(url)),
                help,
            )
            .about(url);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("expect.require = ['https://www.example.com/a']")
        .pass(&["https://www.example.com/a"])
        .fail(&["https://www.example.com/a/", "https://www.example.com/b"]);
}
