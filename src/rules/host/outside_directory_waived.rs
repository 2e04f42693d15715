use super::directory;
use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::hint("outside-directory-waived", &[Check::Node(Kind::PAGES, check)])
    .stricter(Engine::Yandex, Severity::Error)
    .yields_to(&[&crate::rules::page::dropped_base_path::RULE])
    .only_if(|_, file| directory::is_in_a_folder(file))
    .page(include_str!("../../../rules/host/outside-directory-waived.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    // Hugo keeps each language's sitemap in a folder, even where that language's pages have none.
    let folder =
        file.context.location.as_ref().and_then(|location| location.path().rsplit('/').nth(1));
    let is_usual = folder.is_some_and(|name| Hreflang::parse(name).is_valid());
    if file.context.is_named_at_root && (!is_usual || file.context.has_engine(Engine::Yandex)) {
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
        .on_server("/robots.txt Sitemap: https://www.example.com/maps/a.xml")
        .pass(&[
            "/maps/a.xml urls /maps/a",
            "/robots.txt Sitemap: https://www.example.com/en/a.xml | /en/a.xml urls /a",
        ])
        .fail(&["/maps/a.xml urls /a"]);
}
