use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("forbidden-url", &[Check::Node(Kind::PAGES, check)])
    .only_if(|_, file| !file.context.policy.forbidden.is_empty())
    .page(include_str!("../../../rules/expect/forbidden-url.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let policy = &file.context.policy;
    if !policy.forbidden.is_empty()
        && let Some(&index) = policy.forbidden.matches(node.text()).first()
    {
        let message = format!(
            "{} matches the forbidden pattern {}",
            node.quoted(),
            quote(&policy.forbidden_patterns[index])
        );
        findings.add(node.value_span(), message, "exclude it in the generator's settings");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("expect.forbid = ['**/drafts/**']")
        .pass(&["https://www.example.com/drafts-policy"])
        .fail(&["https://www.example.com/drafts/a/b"]);
}
