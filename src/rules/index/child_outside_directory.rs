use crate::rules::host::directory;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("child-outside-directory", &[Check::Node(&[Kind::SitemapLoc], check)])
        .stricter(Engine::Google, Severity::Error)
        .yields_to(&[&super::missing_sitemap::RULE])
        .only_if(|_, file| directory::is_in_a_folder(file))
        .harm(Harm::HidesPages)
        .page(include_str!("../../../rules/index/child-outside-directory.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    directory::check(
        node,
        file,
        findings,
        "if the sitemap lies beside the index, correct the path in this URL; if not, move it there, or move the index up",
    );
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/robots.txt Sitemap: https://www.example.com/maps/index.xml | * urls /maps/a")
        .pass(&["/maps/index.xml index /maps/more/a.xml"])
        .fail(&["/maps/index.xml index /a.xml"]);
}
