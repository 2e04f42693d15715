use super::editing;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "double-escaped-url",
    &[Check::Node(Kind::URLS, ampersands), Check::Node(Kind::LINKS, percents)],
)
.fix(Safety::Unsafe)
.only_if(|chunk, _| {
    chunk.summary.has_mark(Mark::Percent) || chunk.summary.has_mark(Mark::Parameters)
})
.harm(Harm::ExcludesPages)
.page(include_str!("../../../rules/url/double-escaped-url.md"));

/// The ways to escape `&`. WordPress writes `&#038;`.
const ESCAPES: [&str; 3] = ["&amp;", "&#038;", "&#38;"];

fn ampersands(node: Node, file: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::Parameters) else { return };
    let Some((first, escape)) =
        ESCAPES.into_iter().find_map(|escape| Some((url.text.find(escape)?, escape)))
    else {
        return;
    };
    let help = match file.document.format {
        FileFormat::Text => "write a plain `&`: a text sitemap is not XML",
        _ => "escape the URL once: it was escaped already when it reached the XML writer",
    };
    let extras = url
        .text
        .match_indices(escape)
        .map(|(offset, _)| (Span::at(offset + 1, escape.len() - 1), ""));
    findings
        .add(
            node.span_of(Span::at(first, escape.len())),
            format!("{} still holds `{escape}`", node.quoted()),
            help,
        )
        .label("escaped once too often")
        .fix(Safety::Unsafe, editing::replace_all(node, extras));
}

/// A query is left alone, since a URL that is nested in one is rightly encoded twice.
fn percents(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::Percent) else { return };
    let path = url.path();
    let is_escape = |offset: &usize| {
        path.as_bytes()
            .get(offset + 3..offset + 5)
            .is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit))
    };
    let doubled = || {
        path.match_indices("%25")
            .map(|(offset, _)| offset)
            .filter(is_escape)
            .map(|offset| url.path_start() + offset)
    };
    if let Some(first) = doubled().next() {
        let help = "encode the path once: it was encoded already when it reached the generator";
        findings
            .add(
                node.span_of(Span::at(first, "%25XX".len())),
                format!("{} is percent-encoded twice", node.quoted()),
                help,
            )
            .label("an escaped escape")
            .fix(
                Safety::Unsafe,
                editing::replace_all(node, doubled().map(|offset| (Span::at(offset + 1, 2), ""))),
            );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/?a=1&amp;b=2",
            "https://www.example.com/100%25",
            "https://www.example.com/?to=a%2520b",
        ])
        .fail(&[
            "https://www.example.com/?a=1&amp;#038;b=2",
            "https://www.example.com/?a=1&amp;amp;b=2",
            "https://www.example.com/a%2520b",
        ]);
}
