use super::{editing, leftover};
use crate::rules::prelude::*;
use crate::source::name_invisible;
use crate::value::url::{Problem, illegal_characters, percent_encode};

pub const RULE: Rule = Rule::error("illegal-url-character", &[Check::Node(Kind::URLS, check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| {
        chunk.summary.has(Anomaly::OddUrl) || chunk.summary.has_mark(Mark::Forbidden)
    })
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/url/illegal-url-character.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(fault) = node.url_fault().filter(|fault| fault.problem == Problem::Character) else {
        return;
    };
    let text = node.text();
    let Some(first) = fault.span.of(text).chars().next() else { return };
    let illegal = || illegal_characters(text, text.find("//").unwrap_or_default());
    let found = if first == ' ' {
        "a space".to_owned()
    } else {
        name_invisible(first).unwrap_or_else(|| quote(fault.span.of(text)))
    };
    let span = node.span_of(fault.span);
    let message = format!("a URL may not hold {found}: {}", node.quoted());
    if text.contains(char::REPLACEMENT_CHARACTER) {
        findings
            .add(
                span,
                message,
                "a character was lost when text was read in the wrong encoding: fix that where \
                 the URL comes from",
            )
            .label("stands for a lost character");
    } else if leftover::has_placeholder(text) {
        findings
            .add(span, message, "the generator did not fill this in; give it the real value")
            .group_by(first)
            .label("left by a template");
    } else if illegal().any(|(_, character)| name_invisible(character).is_some())
        || text.contains(" http")
    {
        findings
            .add(span, message, "remove it, and give each URL an entry of its own")
            .group_by(first)
            .label("invisible, or between two URLs");
    } else if illegal().any(|(_, character)| character == '\\') {
        let slashes = illegal()
            .filter(|&(_, character)| character == '\\')
            .map(|(offset, _)| (Span::at(offset, 1), "/"));
        findings
            .add(span, message, "write `/`: the generator joins paths as files, not as URLs")
            .group_by(first)
            .label("a Windows path separator")
            .fix(Safety::Unsafe, editing::replace_all(node, slashes));
    } else {
        findings
            .add(span, message, format!("write `{}`", percent_encode(first)))
            .group_by(first)
            .label("must be percent-encoded")
            .fix(Safety::Safe, editing::encode_all(node, illegal()));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/a%20b",
            "https://www.example.com/a'b(c)*!$,=:@",
            "https://www.example.com/100%25",
        ])
        .fail(&[
            "https://www.example.com/a b c",
            "https://www.example.com/100%",
            "https://www.example.com/a\\b",
            "https://www.example.com/a#b#c",
            "https://www.example.com/%PUBLIC_URL%/a",
            "https://www.example.com/%s",
            "https://www.example.com/&lt;slug&gt;",
            "https://www.example.com/caf\u{fffd}",
            "https://www.example.com/a\u{200e}b",
        ]);
}
