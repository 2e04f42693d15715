use crate::model::BlockingLine;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("blocked-sitemap", &[Check::Sitemap(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/robots/blocked-sitemap.md"));

fn check(file: &File, findings: &mut Findings) {
    let blocks_sitemap = file.context.location.as_ref().and_then(|location| {
        file.blocked(&location.origin, &location.normal_path_and_query(), Fetcher::Pages)
    });
    match blocks_sitemap.or_else(|| shuts_out_most_pages(file)) {
        Some(BlockingLine { crawler, line, is_total: true }) => {
            let help = "remove this line before the site goes live: it is often left from staging";
            findings
                .add(
                    Span::FILE,
                    format!("robots.txt forbids {crawler} to fetch the whole site"),
                    help,
                )
                .label("blocks everything")
                .shown_at(line)
                .site_wide();
        }
        Some(BlockingLine { crawler, line, .. }) => {
            findings
                .add(
                    Span::FILE,
                    format!("robots.txt forbids {crawler} to fetch this sitemap"),
                    "remove or narrow that rule, or add an `Allow` line for the sitemap",
                )
                .related("blocked", line);
        }
        None => {}
    }
}

/// The `Disallow: /` line, if it blocks most of the listed pages. The line may be intended when
/// `Allow` lines let those pages through.
fn shuts_out_most_pages(file: &File) -> Option<BlockingLine> {
    // A quick test first, with a path that no specific `Allow` line is likely to match.
    file.context.robots.as_ref().filter(|robots| {
        robots.blocks("/\u{7f}", Fetcher::Pages).is_some_and(|line| line.is_total)
    })?;
    let urls = file.document.locs().filter_map(Node::url);
    let mut lines = urls
        .filter_map(|url| file.blocked(url.origin, &url.normal_path_and_query(), Fetcher::Pages))
        .filter(|line| line.is_total);
    let first = lines.next()?;
    let blocked = 1 + lines.count();
    (blocked * 2 > file.document.size_hint()).then_some(first)
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("robots.txt")
        .config("base-url = 'https://www.example.com/'")
        .pass(&["User-agent: *\nDisallow:", "User-agent: *\nDisallow: /sitemap/"])
        .fail(&["User-agent: *\nDisallow: /", "User-agent: *\nDisallow: /*.xml$"]);
}
