use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::warning("missing-return-link", &[Check::Fact(check)])
    .page(include_str!("../../../rules/hreflang/missing-return-link.md"));

const MANY_PAGES: usize = 2;

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    let FactKind::NoReturnLink { target, senders } = &fact.kind else { return };
    let is_home = |path: &str| path.is_empty() || Hreflang::parse(path).is_valid();
    let site_path = file.context.address.as_ref().map_or("/", |address| address.path());
    let href = file.document.node_at(fact.span).and_then(Node::url);
    let finding = if *senders >= MANY_PAGES
        && href
            .is_some_and(|url| is_home(url.path().trim_start_matches(site_path).trim_matches('/')))
    {
        let message = format!(
            "{} pages name the home page {} as their translation",
            thousands(*senders),
            file.quote(fact.span)
        );
        findings
            .add(
                fact.span,
                message,
                "drop the link where a page has no translation: a home page cannot link back to \
                 them all",
            )
            .label("a home page")
    } else {
        findings.add(
            fact.span,
            format!("{} does not link back to this page", file.quote(fact.span)),
            "give every language version the same set of links",
        )
    };
    finding.related("its entry", target.clone());
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<xhtml:link rel='alternate' hreflang='de' href='~/unlisted'/>"]).fail(
        &[
            "<url><loc>~/de</loc></url><url><loc>~/a</loc><xhtml:link rel='alternate' \
             hreflang='de' href='~/de'/></url>",
            "<url><loc>~/de/</loc></url>\n<url><loc>~/{n}</loc><xhtml:link rel='alternate' \
             hreflang='de' href='~/de/'/></url> <!-- 2 times -->",
        ],
    );
}
