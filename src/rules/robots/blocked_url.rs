use crate::model::BlockingLine;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "blocked-url",
    &[
        Check::Node(Kind::PAGES, check),
        Check::Node(&[Kind::ImageLoc, Kind::Thumbnail, Kind::ContentLoc, Kind::PlayerLoc], check),
        Check::Fact(where_served),
    ],
)
.yields_to(&[&super::blocked_sitemap::RULE])
.only_if(|_, file| file.context.robots.is_some())
.harm(Harm::ExcludesPages)
.page(include_str!("../../../rules/robots/blocked-url.md"));

const HELP: &str = "leave it out of the sitemap, or allow it in robots.txt";

fn check(node: Node, file: &File, findings: &mut Findings) {
    let fetcher = match node.kind() {
        Kind::ImageLoc | Kind::Thumbnail => Fetcher::Images,
        Kind::ContentLoc | Kind::PlayerLoc => Fetcher::Videos,
        _ => Fetcher::Pages,
    };
    if file.context.robots.is_some()
        && let Some(url) = file.own_url(node)
        && let Some(BlockingLine { crawler, line, .. }) =
            file.blocked(url.origin, &url.normal_path_and_query(), fetcher)
    {
        findings
            .add(
                node.value_span(),
                format!("robots.txt forbids {crawler} to fetch {}", node.quoted()),
                HELP,
            )
            .group_by(line.span)
            .related("blocked", line);
    }
}

fn where_served(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::BlockedWhereServed(url) = &fact.kind {
        let message =
            format!("the robots.txt beside the pages forbids crawlers to fetch {}", quote(url));
        findings.add(fact.span, message, HELP);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("robots.txt")
        .pass(&[
            "User-agent: *\nDisallow: /b",
            "User-agent: *\nDisallow: /a\nAllow: /a",
            "User-agent: other\nDisallow: /a",
            "User-agent: *\nDisallow: /a$",
        ])
        .fail(&["User-agent: *\nDisallow: /a", "User-agent: Googlebot\nDisallow: /*b$"]);
}
