use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("broken-redirect", &[Check::Observed(Kind::PAGES, check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/broken-redirect.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let Some(first) = seen.first_record().hop() else { return };
    let url = node.quoted();
    let route = seen.route(node.text());
    let (label, message, help) = match seen.last().error() {
        _ if seen.is_loop && seen.hops().any(|hop| hop.sets_cookie) => (
            "waits for a cookie",
            format!("{url} redirects in a loop, and sets a cookie on the way: {route}"),
            "answer without needing the cookie: crawlers never send one back",
        ),
        _ if seen.is_loop => (
            "never arrives",
            format!("{url} redirects in a loop, or more than ten times: {route}"),
            "find the rules that undo each other, as those for final slashes, `www` or `https` \
             often do",
        ),
        // A page with a refresh tag does exist, so `redirected-page` reports its dead target.
        Some(error)
            if !error.is_inconclusive() && first.kind != crate::pages::RedirectKind::RefreshTag =>
        {
            (
                "a dead end",
                format!("{url} redirects to a dead page: {route}, where {}", error.cause),
                "point the redirect at a page that exists and list that page, or leave the URL out",
            )
        }
        _ => return,
    };
    findings
        .add(node.value_span(), message, help)
        .label(label)
        .related("redirected", first.rule.clone());
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a")
        .pass(&["/a 301 /b | /b B", "/a 301 /b | /b 403"])
        .fail(&["/a 301 /b", "/a 302 /b | /b 302 /a", "/a [set-cookie: a=1] 302 /a"]);
}
