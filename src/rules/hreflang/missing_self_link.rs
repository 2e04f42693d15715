use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("missing-self-link", &[Check::Node(&[Kind::Url], check)])
    .yields_to(WRONG_HOST)
    .only_if(|chunk, _| chunk.summary.holds(Kind::Alternate))
    .page(include_str!("../../../rules/hreflang/missing-self-link.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let mut targets = node.alternates().map(Node::target).peekable();
    let Some(loc) = targets.peek().and_then(|_| node.loc()) else { return };
    // A link that cannot be read may be the one that was meant for the page itself.
    if targets.all(|target| target.is_some_and(|target| Some(target) != loc.key()))
        && loc.url().is_some()
    {
        if let Some(href) = node.near_self_link() {
            let difference =
                if href.text().len() == loc.text().len() { "letter case" } else { "a final slash" };
            let message = format!(
                "{} and its link to itself, {}, differ by {difference}",
                loc.quoted(),
                href.quoted()
            );
            findings
                .add(
                    loc.value_span(),
                    message,
                    "spell the URL one way in `loc` and in every link to it",
                )
                .label("not quite its own link")
                .like(difference)
                .related("the link", file.spot(href.value_span()));
            return;
        }
        let help = "add a link whose `href` is exactly this `loc`, with the page's own language";
        findings.add(
            loc.value_span(),
            format!("{} is not among its own alternates", loc.quoted()),
            help,
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<url><loc>~/a</loc><xhtml:link rel='alternate' hreflang='en' href='{}'/></url>")
        .pass(&["https://WWW.example.com:443/a"])
        .fail(&["~/b", "~/a/", "~/A"]);
}
