use super::directory;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("outside-directory", &[Check::Node(Kind::PAGES, check)])
    .stricter(Engine::Yandex, Severity::Error)
    .yields_to(&[&crate::rules::page::dropped_base_path::RULE])
    .only_if(|_, file| directory::is_in_a_folder(file))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/host/outside-directory.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if !file.context.is_named_at_root {
        directory::check(
            node,
            file,
            findings,
            "if the pages are in that folder, correct the generator's site URL; if not, move the sitemap to the site's root or name it in robots.txt",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("base-url = 'https://www.example.com/blog/'")
        .pass(&["https://www.example.com/blog/", "https://www.example.com/blog/a"])
        .fail(&["https://www.example.com/blog/a\nhttps://www.example.com/blog/b\nhttps://www.example.com/blogs/a"]);
}
