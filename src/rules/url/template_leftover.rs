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
.cleared_by(is_page_about_undefined)
.needs(&[Evidence::CatchAll])
.only_if(|chunk, _| leftover::MARKS.into_iter().any(|mark| chunk.summary.has_mark(mark)))
.harm(Harm::ExcludesPages)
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
            .group_by(part.of(url.text));
    }
}

/// A real page may be about `undefined`, so an indexable response clears that finding. It does not
/// clear a placeholder such as `[slug]`.
fn is_page_about_undefined(node: Node, seen: &Seen, _: &File) -> bool {
    let Some(url) = node.url().filter(|url| url.query().is_none()) else { return false };
    let part = leftover::find(url.text, url.path_start()).map(|span| span.of(url.text));
    part.is_some_and(|part| part.starts_with("undefined"))
        && seen.survey.is_indexable_html(seen.end)
}

/// An alternate's URL is usually some entry's `loc` too, and is reported there. Only alternates
/// with brackets are checked, so that `unencoded-bracket` can yield to this rule for them.
fn bracketed(node: Node, file: &File, findings: &mut Findings) {
    if node.url_with(Mark::Bracket).is_some() {
        check(node, file, findings);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/undefined-behaviour",
            "https://www.example.com/wiki/Help:Contents",
        ])
        .fail(&[
            "https://www.example.com/a/undefined",
            "https://www.example.com/blog/[slug]",
            "https://www.example.com/user/:id",
            "https://www.example.com/[object%20Object]",
        ]);
}

#[test]
fn cases_on_a_server() {
    Cases::of(&RULE)
        .named("served")
        .on_server("/sitemap.xml urls / /js/undefined | / Home")
        .pass(&["/js/undefined The value undefined"])
        .fail(&["/js/undefined 404", "* App", "/sitemap.xml urls / /js/:id | /js/:id Post"]);
}
