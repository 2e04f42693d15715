use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("mixed-schemes", &[Check::Node(Kind::LOCS, check)])
    .only_if(|chunk, file| file.has_odd_origin(chunk))
    .page(include_str!("../../../rules/host/mixed-schemes.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let Some((origin, home)) =
        node.origin().zip(file.home).filter(|(origin, home)| !origin.is(home))
    else {
        return;
    };
    if !file.context.is_address_given
        && origin.scheme() == "http"
        && origin.authority() == home.authority()
    {
        findings.add(
            node.span_of(0.."http".len()),
            format!("{} uses `http`, and other URLs `https`", node.quoted()),
            "list every page under `https`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["http://www.example.com/a\nhttp://www.example.com/b"])
        .fail(&["https://www.example.com/a\nhttps://www.example.com/b\nhttp://www.example.com/c"]);
}
