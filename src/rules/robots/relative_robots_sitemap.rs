use crate::rules::prelude::*;
use crate::value::url::Problem;

pub const RULE: Rule =
    Rule::error("relative-robots-sitemap", &[Check::Node(&[Kind::RobotsLoc], check)])
        .harm(Harm::HidesPages)
        .page(include_str!("../../../rules/robots/relative-robots-sitemap.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    // A `Sitemap:` line need not be percent-encoded.
    if node.reading() == Reading::Empty
        || node.url_fault().is_some_and(|fault| fault.problem != Problem::Character)
    {
        let message = format!(
            "`Sitemap:` needs an absolute URL, not {}",
            if node.text().is_empty() { "nothing".to_owned() } else { node.quoted() }
        );
        let line = format!("Sitemap: {}", suggested_url(node.text(), file));
        findings.add(
            node.value_span(),
            message,
            format!("write it in full, as in {}", quote(&line)),
        );
    }
}

/// The absolute URL to suggest: the line's path, on the site's origin if that is known.
fn suggested_url(written: &str, file: &File) -> String {
    let origin = file
        .context
        .address
        .as_ref()
        .map_or("https://www.example.com", |address| &address.origin.text);
    let path = written.rsplit_once("//").map_or(written, |(_, rest)| rest).trim_start_matches("./");
    let is_host = |first: &str| {
        let ending = first.trim_start_matches('.').rsplit_once('.').map(|(_, ending)| ending);
        first.is_empty()
            || first.contains([':', '{'])
            || ending.is_some_and(|ending| ending.chars().all(char::is_alphabetic))
    };
    let path = match path.split_once('/') {
        Some((host, rest)) if is_host(host) => rest,
        _ => path,
    };
    format!("{origin}/{}", if path.is_empty() { "sitemap.xml" } else { path })
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("robots.txt")
        .pass(&["Sitemap: https://www.example.com/sitemap.xml # all"])
        .fail(&[
            "Sitemap: /maps/all.xml",
            "Sitemap: v1.0/all.xml",
            "Sitemap: example.com/news.xml",
            "Sitemap: /sitemap.xml",
        ]);
}
