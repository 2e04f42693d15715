use crate::rules::prelude::*;
use crate::value::url::Address;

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
                .group_by(difference)
                .related("the link", file.file_span(href.value_span()));
            return;
        }
        if let Some(address) = file.context.given_address()
            && let Some(href) = link_without_base_path(loc, address)
        {
            let message = format!(
                "the link to this page, {}, lacks the site's base path {}",
                href.quoted(),
                quote(address.path())
            );
            findings
                .add(
                    href.value_span(),
                    message,
                    "make the generator start each link as it does the `loc`",
                )
                .label("no base path");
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

fn link_without_base_path<'a>(loc: Node<'a>, address: &Address) -> Option<Node<'a>> {
    let bare = address.with_path_and_query(&format!("/{}", loc.address()?.below(address)?)).key();
    loc.entry().alternates().map(Node::url_node).find(|href| href.key() == Some(bare))
}

#[test]
fn cases_below_a_base_path() {
    Cases::of(&RULE)
        .named("base-path")
        .each_in(
            "<url><loc>https://www.example.com/wiki/a</loc><xhtml:link rel='alternate' hreflang='en' href='{}'/></url>",
        )
        .config("base-url = 'https://www.example.com/wiki/'")
        .fail(&["https://www.example.com/a", "https://www.example.com/b"]);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<url><loc>https://www.example.com/a</loc><xhtml:link rel='alternate' hreflang='en' href='{}'/></url>")
        .pass(&["https://WWW.example.com:443/a"])
        .fail(&["https://www.example.com/b", "https://www.example.com/a/", "https://www.example.com/A"]);
}
