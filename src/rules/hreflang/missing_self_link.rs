use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("missing-self-link", &[Check::Node(&[Kind::Url], check)])
    .yields_to(WRONG_HOST)
    .page(include_str!("../../../rules/hreflang/missing-self-link.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let mut targets = node.alternates().map(Node::target).peekable();
    let Some(loc) = targets.peek().and_then(|_| node.loc()) else { return };
    // A link that cannot be read may be the one that was meant for the page itself.
    if targets.all(|target| target.is_some_and(|target| Some(target) != loc.key()))
        && loc.url().is_some()
    {
        let help = "add a link whose `href` is exactly this `loc`, with the page's own language";
        findings.add(
            loc.value_span(),
            format!("{} is not among its own alternates", loc.quoted()),
            help,
        );
    }
}
