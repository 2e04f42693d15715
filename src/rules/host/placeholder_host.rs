use crate::rules::prelude::*;
use crate::value::url::HostClass;

pub const RULE: Rule = Rule::warning("placeholder-host", &[Check::Node(Kind::LOCS, check)])
    .yields_to(&[&super::foreign_origin::RULE, &super::mixed_hosts::RULE])
    .only_if(|chunk, _| chunk.origins().any(|origin| origin.class == HostClass::Placeholder))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/host/placeholder-host.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if let Some(origin) = node.origin()
        && origin.class == HostClass::Placeholder
        && file.origin_status(origin) != OriginStatus::Allowed
    {
        findings
            .add(
                node.origin_span(),
                format!("{} is a starter template's host", quote(&origin.host)),
                "set the generator's site URL to your own domain",
            )
            .group_by(&origin.text);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://example.dev/", "https://mydomain.io/"])
        .fail(&[
            "https://example.com/",
            "https://www.yourdomain.com/",
            "https://dominio.com/",
            "https://votre-site.fr/",
            "https://seudominio.com.br/",
        ]);
}
