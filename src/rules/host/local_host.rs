use crate::rules::prelude::*;
use crate::value::url::HostClass;

pub const RULE: Rule = Rule::error(
    "local-host",
    &[Check::Node(Kind::URLS, check), Check::Node(&[Kind::RobotsLoc], check)],
)
.only_if(|chunk, _| chunk.summary.has_mark(Mark::OddOrigin))
.harm(Harm::ExcludesPages)
.page(include_str!("../../../rules/host/local-host.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let Some(origin) = node.origin().filter(|origin| origin.class == HostClass::Local) else {
        return;
    };
    // Skip an image or alternate on the same host as its `loc`, which is reported already.
    let repeats_loc = !node.kind().is_loc()
        && node.loc().and_then(Node::origin).is_some_and(|loc_origin| loc_origin.is(origin));
    if !repeats_loc && file.origin_status(origin) == OriginStatus::Local {
        let help = "build with the site's public address: the generator's site URL is unset, or \
                    is that of a development server";
        findings
            .add(
                node.origin_span(),
                format!("{} is not a public host", quote(origin.authority())),
                help,
            )
            .group_by(&origin.text)
            .label("no crawler can reach this");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["http://172.32.0.1/", "https://localhost.example.com/"])
        .fail(&[
            "http://localhost:3000/",
            "http://172.16.0.1/",
            "http://[::1]/a",
            "http://web/page",
            "https://shop.local/",
        ]);
}
