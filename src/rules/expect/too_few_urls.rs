use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-few-urls", &[Check::Fact(check)])
    .never_accepted()
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/expect/too-few-urls.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::TooFewUrls { listed, expected, unread } = fact.kind {
        let (remark, help) = super::unread::allow_for(
            unread,
            "find what the generator lost, or lower `min-urls` if the site has shrunk",
        );
        let message = format!(
            "the sitemaps list {}, and `min-urls` expects {}{remark}",
            count(listed, "distinct URL"),
            thousands(expected)
        );
        findings.add(fact.span, message, help);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("expect.min-urls = 2")
        .pass(&["https://www.example.com/a\nhttps://www.example.com/b"])
        .fail(&[
            "https://www.example.com/a",
            "https://www.example.com/a\nhttps://www.example.com/a",
        ]);
}
