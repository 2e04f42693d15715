use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("endless-link", &[Check::Fact(check)])
    .needs(&[Evidence::Crawl])
    .page(include_str!("../../../rules/page/endless-link.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::EndlessLink { link, source, example } = &fact.kind {
        let message = format!(
            "the relative link {} on {} leads to ever longer URLs, such as {}",
            quote(link),
            quote(source),
            quote(example)
        );
        let help = "write the link from the root, starting with `/`, and make the server answer 404 for paths that it does not know";
        findings.add(fact.span, message, help).about(source);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls / /shop/ | / <a href=/shop/> | /shop/ <a href=more/>1 | /shop/more/ <a href=more/>2 | /shop/more/more/ <a href=more/>3")
        .config("crawl = true")
        .pass(&["/shop/more/more/more/ 404", "/shop/more/more/more/ <a href=/more/>"])
        .fail(&["/shop/more/more/more/ <a href=more/>4"]);
}
