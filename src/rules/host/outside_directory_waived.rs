use super::directory;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("outside-directory-waived", &[Check::Node(Kind::PAGES, check)])
    .stricter(Engine::Yandex, Severity::Error)
    .yields_to(&[&crate::rules::page::dropped_base_path::RULE])
    .only_if(|_, file| directory::is_in_a_folder(file))
    .page(include_str!("../../../rules/host/outside-directory-waived.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if file.context.is_named_at_root {
        directory::check(
            node,
            file,
            findings,
            "move the sitemap to the site's root, for engines that hold it to its folder",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/robots.txt Sitemap: ~/maps/a.xml")
        .pass(&["/maps/a.xml urls /maps/a"])
        .fail(&["/maps/a.xml urls /a"]);
}
