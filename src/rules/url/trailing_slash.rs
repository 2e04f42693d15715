use crate::model::TrailingSlash;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "trailing-slash",
    &[Check::Node(Kind::PAGES, check), Check::Node(&[Kind::Href], check)],
)
.fix(Safety::Unsafe)
.yields_to(WRONG_HOST)
.only_if(|_, file| file.context.policy.trailing_slash.is_some())
.page(include_str!("../../../rules/url/trailing-slash.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let Some(policy) = file.context.policy.trailing_slash else { return };
    // Another site's alternates follow that site's policy.
    let url = if node.kind() == Kind::Href { file.own_url(node) } else { node.url() };
    let Some(url) = url.filter(|url| url.path().len() > 1 && url.extension().is_none()) else {
        return;
    };
    let end = url.path_start() + url.path().len();
    let last = url.path().trim_end_matches('/').rfind('/').unwrap_or_default();
    let (verb, help, edit) = match (policy, url.path().ends_with('/')) {
        (TrailingSlash::Always, false) => (
            "does not end",
            "add it, as `trailing-slash = \"always\"` asks",
            node.edit(end..end, "/"),
        ),
        (TrailingSlash::Never, true) => {
            let slashes = url.path_start() + url.path().trim_end_matches('/').len().max(1)..end;
            ("ends", "remove it, as `trailing-slash = \"never\"` asks", node.edit(slashes, ""))
        }
        _ => return,
    };
    findings
        .add(
            node.span_of(url.path_start() + last..end),
            format!("{} {verb} in a slash", node.quoted()),
            help,
        )
        .fix(Safety::Unsafe, edit);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("trailing-slash = 'always'")
        .pass(&[
            "https://www.example.com",
            "https://www.example.com/a/",
            "https://www.example.com/a.pdf",
            "https://www.example.com/a/?b",
        ])
        .fail(&["https://www.example.com/a", "https://www.example.com/a?b"]);
}

#[test]
fn cases_without_a_slash() {
    Cases::of(&RULE)
        .named("never")
        .each_in(Cases::URL)
        .config("trailing-slash = 'never'")
        .pass(&["https://www.example.com/", "https://www.example.com/a"])
        .fail(&["https://www.example.com/a/", "https://www.example.com/a//"]);
}
