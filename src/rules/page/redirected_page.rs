use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("redirected-page", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[&super::broken_redirect::RULE])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/redirected-page.md"));

fn check(node: Node, seen: &Seen, file: &File, findings: &mut Findings) {
    let Some((first, target)) = seen.first_record().hop().zip(seen.target()) else { return };
    let dead_end = seen.survey.verdict(seen.end).why_dead().map(|cause| format!(", where {cause}"));
    let (label, help) = if dead_end.is_some() {
        ("a dead end", "point the redirect at a page that exists, and list that page".into())
    } else if target.as_str().trim_end_matches('/') == node.text().trim_end_matches('/')
        && !seen.survey.listed.contains(target.key())
    {
        (
            "the other final slash",
            "make the generator write final slashes as the server wants them".into(),
        )
    } else if seen.survey.pages.is_on_origin_of(seen.page, target)
        && target.is_home_of(file.context.address.as_ref())
        && !node.is_home(file.context.address.as_ref())
    {
        ("ends on the home page", "leave it out of the sitemap: the page seems to be gone".into())
    } else {
        super::advice::why_not_listable(target, seen)
            .unwrap_or_else(|| ("", format!("list {} in its place", quote(target.as_str()))))
    };
    findings
        .add(
            node.value_span(),
            format!(
                "{} redirects: {}{}",
                node.quoted(),
                seen.route(node.text()),
                dead_end.unwrap_or_default()
            ),
            help,
        )
        .group_by((first.status, seen.hops().count()))
        .label(label)
        .related("redirected", first.rule.clone());
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("a/b.html")
        .pass(&["<meta http-equiv=refresh content=30>"])
        .fail(&["<meta http-equiv=refresh content='0;url=https://example.net/'>"]);
}

#[test]
fn cases_of_advice() {
    Cases::of(&RULE).named("advice").on_server("/sitemap.xml urls /a /b | /b B").fail(&[
        "/a 301 /b",
        "/a 301 https://shop.example.org/a",
        "/a 301 https://example.com/a",
    ]);
}
