use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("ftp-url", &[Check::Node(Kind::LOCS, check)])
    .yields_to(&[&crate::rules::host::foreign_origin::RULE])
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::OddOrigin))
    .page(include_str!("../../../rules/url/ftp-url.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.origin().is_some_and(|origin| origin.scheme() == "ftp") {
        findings.add(
            node.span_of(0.."ftp".len()),
            format!("{} is an FTP address", node.quoted()),
            "list the file's `https` URL instead",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/ftp"])
        .fail(&["ftp://www.example.com/a", "FTP://www.example.com/a"]);
}
