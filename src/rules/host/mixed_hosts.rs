use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("mixed-hosts", &[Check::Node(Kind::LOCS, check)])
    .yields_to(&[&super::local_host::RULE])
    .only_if(|chunk, file| file.has_odd_origin(chunk))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/host/mixed-hosts.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let glued = || {
        node.origin().zip(file.home).filter(|(origin, _)| {
            origin.host_before_glue().is_some()
                && file.origin_status(origin) != OriginStatus::Allowed
        })
    };
    if !file.context.is_address_given
        && let Some((origin, home)) = file.foreign_origin(node).or_else(glued)
        && !super::glue::report(node, origin, home, findings)
    {
        let message = format!(
            "{} is not the host of the file's other URLs, {}",
            quote(origin.authority()),
            quote(home.authority())
        );
        findings
            .add(
                node.origin_span(),
                message,
                for_command_or_page("give each host its own sitemap, or add this one to `allowed-hosts` if it is \
                 verified for cross-submission", "give each host its own sitemap, unless this one is verified for cross-submission"),
            )
            .group_by(&origin.text);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://shop.company/a", "https://www.example.com/a\nhttps://WWW.example.com/b"])
        .fail(&[
            "https://example.comblog/a",
            "https://www.example.com/a\nhttps://www.example.com/b\nhttps://shop.example.com/",
            "https://www.example.com/\nhttps://www.example.comabout\nhttps://www.example.comabout/team",
        ]);
}
