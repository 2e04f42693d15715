use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("session-id", &[Check::Node(Kind::LINKS, check)])
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::Parameters))
    .page(include_str!("../../../rules/url/session-id.md"));

/// Names that mean a session whatever their value.
const CERTAIN: [&str; 6] =
    ["jsessionid", "phpsessid", "aspsessionid", "cftoken", "oscsid", "zenid"];
/// Names that may also number a talk or a story, and so need a value that looks like a token.
const POSSIBLE: [&str; 4] = ["sid", "sessid", "sessionid", "session_id"];
fn is_token(value: &str) -> bool {
    let is_mixed =
        value.contains(|c: char| c.is_ascii_digit()) && value.contains(char::is_alphabetic);
    value.len() >= if is_mixed { 6 } else { 12 }
}

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::Parameters) else { return };
    let mut start = url.path_start();
    for part in url.after_origin().split([';', '?', '&', '#']) {
        let span = Span::at(start, part.len());
        start = span.end() + 1;
        let Some((name, value)) = part.split_once('=') else { continue };
        let name = name.to_ascii_lowercase();
        if CERTAIN.iter().any(|known| name.starts_with(known))
            || (POSSIBLE.contains(&&*name) && is_token(value))
        {
            findings
                .add(
                    node.span_of(span),
                    format!("the URL holds the session identifier {}", quote(&name)),
                    "generate the sitemap without a session, and list the plain URL",
                )
                .group_by(&name);
            return;
        }
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/?session=morning", "https://www.example.com/jsessionid"])
        .fail(&[
            "https://www.example.com/a;jsessionid=1A2B",
            "https://www.example.com/?PHPSESSID=1a2b&amp;a=1",
        ]);
}
