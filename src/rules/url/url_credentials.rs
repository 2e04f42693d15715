use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("url-credentials", &[Check::Node(Kind::URLS, check)])
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::OddOrigin))
    .page(include_str!("../../../rules/url/url-credentials.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.origin().is_some_and(|origin| origin.has_credentials)
        && let Some(url) = node.url()
    {
        let user = url.origin.scheme().len() + "://".len()
            ..url.text[..url.path_start()].rfind('@').unwrap_or(url.path_start());
        findings.add(
            node.span_of(user),
            "the URL holds a user name or password",
            "remove it from the generator's site URL, and change the password: a sitemap is public",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/@me", "https://www.example.com/?to=a@b"])
        .fail(&["https://me:secret@www.example.com/", "https://me@www.example.com/"]);
}
