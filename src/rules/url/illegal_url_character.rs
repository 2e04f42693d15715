use super::{editing, leftover};
use crate::rules::prelude::*;
use crate::source::is_unprintable;
use crate::value::url::{Problem, illegal_characters, percent_encode};

pub const RULE: Rule = Rule::error("illegal-url-character", &[Check::OddUrl(Kind::URLS, check)])
    .fix(Safety::Safe)
    .page(include_str!("../../../rules/url/illegal-url-character.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(fault) = node.url_fault().filter(|fault| fault.problem == Problem::Character) else {
        return;
    };
    let text = node.text();
    let Some(first) = fault.span.of(text).chars().next() else { return };
    let all = || illegal_characters(text, text.find("//").unwrap_or_default());
    let found = if first == ' ' { "a space".to_owned() } else { quote(fault.span.of(text)) };
    let (span, message) =
        (node.span_of(fault.span), format!("a URL may not hold {found}: {}", node.quoted()));
    let is_template = leftover::find(text, 0).is_some()
        || ["{{", "${", "{%", "<?", "<%"].iter().any(|tag| text.contains(tag));
    if is_template {
        findings
            .add(span, message, "the generator did not fill this in; give it the real value")
            .like(first)
            .label("left by a template");
    } else if all().any(|(_, character)| is_unprintable(character)) || text.contains(" http") {
        findings
            .add(span, message, "remove it, and give each URL an entry of its own")
            .like(first)
            .label("invisible, or between two URLs");
    } else if all().any(|(_, character)| character == '\\') {
        let slashes = all()
            .filter(|&(_, character)| character == '\\')
            .map(|(offset, _)| (Span::at(offset, 1), "/"));
        findings
            .add(span, message, "write `/`: the generator joins paths as files, not as URLs")
            .like(first)
            .label("a Windows path separator")
            .fix(Safety::Unsafe, editing::replace_all(node, slashes));
    } else {
        findings
            .add(span, message, format!("write `{}`", percent_encode(first)))
            .like(first)
            .label("must be percent-encoded")
            .fix(Safety::Safe, editing::encode_all(node, all()));
    }
}
