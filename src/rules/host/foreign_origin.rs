use crate::rules::prelude::*;
use crate::value::url::HostClass;

pub const RULE: Rule = Rule::error("foreign-origin", &[Check::Node(Kind::LOCS, check)])
    .fix(Safety::Unsafe)
    .yields_to(&[&super::local_host::RULE])
    .only_if(|chunk, file| file.has_odd_origin(chunk))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/host/foreign-origin.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if !file.context.is_address_given {
        return;
    }
    let Some((origin, home)) = file.foreign_origin(node) else {
        return;
    };
    if super::glue::report(node, origin, home, findings) {
        return;
    }
    let lacks_https = origin.scheme() == "http"
        && home.scheme() == "https"
        && origin.authority() == home.authority();
    // The fix also covers the entry's alternates and images that use the same `http` origin.
    let insecure = node.entry().descendants().filter(|other| {
        lacks_https && other.origin().is_some_and(|its_origin| its_origin.is(origin))
    });
    let (label, help) = if home.class == HostClass::Local && origin.class != HostClass::Local {
        (
            "not this server",
            format!(
                "if this server is a preview of that site, {GIVE_THE_ADDRESS} with `{}/`",
                origin.text
            ),
        )
    } else if origin.host.trim_start_matches("www.") == home.host.trim_start_matches("www.") {
        (
            "another scheme, port or `www`",
            format!("set the generator's site URL to exactly `{}`", home.text),
        )
    } else {
        (
            "another site",
            for_command_or_page("correct the generator's site URL, or add this host to `allowed-hosts` if it is \
             verified for cross-submission", "correct the generator's site URL, unless this host is verified for cross-submission")
                .to_owned(),
        )
    };
    findings
        .add(
            node.origin_span(),
            format!("{} is not where the site is, {}", quote(&origin.text), quote(&home.text)),
            help,
        )
        .group_by(&origin.text)
        .label(label)
        .fix(Safety::Unsafe, insecure.filter_map(|url| url.edit(0.."http".len(), "https")));
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("base-url = 'https://www.example.com/'")
        .pass(&["https://WWW.example.com:443/a"])
        .fail(&[
            "http://www.example.com/a",
            "https://example.com/a",
            "https://www.example.com:8443/a",
            "https://www.example.comabout",
        ]);
}
