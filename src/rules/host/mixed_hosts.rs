use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("mixed-hosts", &[Check::Node(Kind::LOCS, check)])
    .yields_to(&[&super::local_host::RULE])
    .page(include_str!("../../../rules/host/mixed-hosts.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if !file.context.is_address_given
        && let Some((origin, home)) = file.foreign_origin(node)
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
                "give each host its own sitemap, or add this one to `allowed-hosts` if it is \
                 verified for cross-submission",
            )
            .like(&origin.text);
    }
}
