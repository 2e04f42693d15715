use super::editing;
use crate::rules::prelude::*;
use crate::source::is_unprintable;
use crate::value::url::percent_encode;

pub const RULE: Rule = Rule::warning("unencoded-non-ascii", &[Check::OddUrl(Kind::URLS, check)])
    .fix(Safety::Safe)
    .yields_to(&[&super::illegal_url_character::RULE])
    .page(include_str!("../../../rules/url/unencoded-non-ascii.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let international =
        || node.origin().filter(|origin| origin.is_international).and_then(|_| node.url());
    let Some(url) = node.url_with(Mark::NonAscii).or_else(international) else { return };
    let foreign = || url.text.char_indices().filter(|(_, character)| !character.is_ascii());
    let Some((offset, first)) = foreign().next() else { return };
    let (span, message) = (
        node.span_of(Span::at(offset, first.len_utf8())),
        format!("{} has characters outside ASCII", node.quoted()),
    );
    if offset < url.path_start() {
        let edit = node
            .edit(0..url.path_start(), &url.origin.text)
            .filter(|_| !url.origin.has_credentials);
        findings
            .add(span, message, format!("write the host as `{}`", url.origin.host))
            .label("in the host")
            .fix(Safety::Safe, edit);
    } else if foreign().any(|(_, character)| character.is_whitespace() || is_unprintable(character))
    {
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
        findings.add(span, message, help).fix(Safety::Safe, editing::encode_all(node, foreign()));
    }
}
