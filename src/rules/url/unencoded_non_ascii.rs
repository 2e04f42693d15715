use super::editing;
use crate::rules::prelude::*;
use crate::source::name_invisible;
use crate::value::url::percent_encode;

pub const RULE: Rule = Rule::warning("unencoded-non-ascii", &[Check::Node(Kind::URLS, check)])
    .fix(Safety::Safe)
    .yields_to(&[&super::illegal_url_character::RULE])
    .only_if(|chunk, _| {
        chunk.summary.has_mark(Mark::NonAscii) || chunk.summary.has_mark(Mark::OddOrigin)
    })
    .page(include_str!("../../../rules/url/unencoded-non-ascii.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let international =
        || node.origin().filter(|origin| origin.is_international).and_then(|_| node.url());
    let Some(url) = node.url_with(Mark::NonAscii).or_else(international) else { return };
    let non_ascii = || url.text.char_indices().filter(|(_, character)| !character.is_ascii());
    let invisible = non_ascii().find(|&(_, character)| name_invisible(character).is_some());
    let Some((offset, first)) = invisible.or_else(|| non_ascii().next()) else { return };
    let span = node.span_of(Span::at(offset, first.len_utf8()));
    let message = format!(
        "{} has {}",
        node.quoted(),
        name_invisible(first).unwrap_or("characters outside ASCII".into())
    );
    if offset < url.path_start() {
        let edit = if url.origin.has_credentials {
            None
        } else {
            node.edit(0..url.path_start(), &url.origin.text)
        };
        findings
            .add(span, message, format!("write the host as `{}`", url.origin.host))
            .label("in the host")
            .fix(Safety::Safe, edit);
    } else if non_ascii().any(|(_, character)| name_invisible(character).is_some()) {
        findings
            .add(
                span,
                message,
                "remove the invisible character, which was probably pasted in, or percent-encode \
                 it",
            )
            .label("holds an invisible character");
    } else {
        let help =
            format!("percent-encode them as UTF-8: `{first}` is `{}`", percent_encode(first));
        findings.add(span, message, help).fix(
            Safety::Safe,
            if url.text.contains(char::REPLACEMENT_CHARACTER) {
                Vec::new()
            } else {
                editing::encode_all(node, non_ascii())
            },
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/caf%C3%A9", "https://xn--bcher-kva.example/"])
        .fail(&[
            "https://www.example.com/café",
            "https://www.example.com/?q=東京",
            "https://www.example.com/a\u{200b}b",
            "https://bücher.example/",
        ]);
}
