use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("request-time-lastmod", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/date/request-time-lastmod.md"));

const NEAR_SECONDS: u64 = 60;

fn check(file: &File, findings: &mut Findings) {
    if !file.context.is_served || file.document.format != FileFormat::UrlSet {
        return;
    }
    let is_now = |node: Node| {
        node.date().is_some_and(|date| {
            date.timestamp.abs_diff(file.context.policy.now) <= NEAR_SECONDS
                && date.precision > crate::value::date::Precision::Day
        })
    };
    for kind in [Kind::LastMod, Kind::VideoDate, Kind::NewsDate] {
        let dates = || file.document.all(kind);
        if dates().all(is_now)
            && let (Some(first), total @ 2..) = (dates().next(), dates().count())
        {
            let message = format!(
                "all {} {} values give the time of this request",
                thousands(total),
                first.name()
            );
            let help = match kind {
                Kind::LastMod => {
                    "write each page's own last change, or leave `lastmod` out: engines stop trusting one that is always now"
                }
                _ => "write the time at which each was first published",
            };
            findings.add_about_file(first.value_span(), message, help).group_by(kind);
        }
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("")
        .pass(&[
            "/sitemap.xml <url><loc>https://www.example.com/{n}</loc><lastmod>2026-12-26</lastmod></url> <!-- 2 times \
             -->",
            "/sitemap.xml <url><loc>https://www.example.com/</loc><lastmod>2026-12-26T00:00:00Z</lastmod></url>",
        ])
        .fail(&["/sitemap.xml <url><loc>https://www.example.com/{n}</loc><video:video><video:publication_date>2026-12-25T23:59:30Z\
             </video:publication_date></video:video></url> <!-- 2 times -->",
            "/sitemap.xml <url><loc>https://www.example.com/{n}</loc><lastmod>2026-12-25T23:59:30Z</lastmod></url> \
             <!-- 2 times -->",
        ]);
}
