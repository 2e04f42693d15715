use super::leftover;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "template-leftover",
    &[
        Check::Where(|kind| Kind::URLS.contains(&kind) && kind != Kind::Href, check),
        Check::Node(&[Kind::Href], bracketed),
    ],
)
.yields_to(&[&super::illegal_url_character::RULE, &crate::rules::host::local_host::RULE])
.only_if(|chunk, _| leftover::MARKS.into_iter().any(|mark| chunk.summary.has_mark(mark)))
.page(include_str!("../../../rules/url/template-leftover.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(url) = leftover::MARKS.into_iter().find_map(|mark| node.url_with(mark))
        && let Some(part) = leftover::find(url.text, url.path_start())
    {
        let message = format!(
            "{} holds {}, which looks like a value that was never filled in",
            node.quoted(),
            quote(part.of(url.text))
        );
        findings
            .add(
                node.span_of(part),
                message,
                "give the generator the real value, or leave out routes that are only patterns",
            )
            .like(part.of(url.text));
    }
}

/// An alternate is some entry's `loc`, and is reported there. Only brackets, which
/// `unencoded-bracket` yields to this rule, are worth a look at each one.
fn bracketed(node: Node, file: &File, findings: &mut Findings) {
    if node.url_with(Mark::Bracket).is_some() {
        check(node, file, findings);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["~/undefined-behaviour", "~/wiki/Help:Contents"])
        .fail(&["~/a/undefined", "~/blog/[slug]", "~/user/:id", "~/[object%20Object]"]);
}
