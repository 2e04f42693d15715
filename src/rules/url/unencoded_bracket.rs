use super::{editing, leftover};
use crate::rules::prelude::*;
use crate::value::url::{is_bracket, percent_encode};

pub const RULE: Rule = Rule::warning("unencoded-bracket", &[Check::Node(Kind::URLS, check)])
    .fix(Safety::Safe)
    .yields_to(&[&super::illegal_url_character::RULE, &super::template_leftover::RULE])
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::Bracket))
    .page(include_str!("../../../rules/url/unencoded-bracket.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::Bracket) else { return };
    let brackets = || {
        url.text
            .char_indices()
            .filter(move |&(offset, c)| offset >= url.path_start() && is_bracket(c))
    };
    // Encoding a placeholder would only disguise it.
    let are_literal = !leftover::has_placeholder(url.text)
        && !url.path().split('[').skip(1).any(|rest| {
            rest.split_once(']').is_some_and(|(name, _)| {
                matches!(name.trim_start_matches('.'), "id" | "slug" | "lang" | "locale" | "page")
            })
        });
    if let Some((offset, first)) = brackets().next() {
        findings
            .add(
                node.span_of(Span::at(offset, 1)),
                format!("`{first}` is not encoded in {}", node.quoted()),
                format!("write `{}`", percent_encode(first)),
            )
            .fix(
                Safety::Safe,
                if are_literal { editing::encode_all(node, brackets()) } else { Vec::new() },
            );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/%5Ba%5D", "https://[2001:db8::1]/"])
        .fail(&["https://www.example.com/?a[]=1", "https://www.example.com/a|b"]);
}
