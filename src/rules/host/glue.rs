use crate::rules::prelude::*;
use crate::value::url::Origin;

/// Reports a host that runs into its path with no slash between. Returns whether it reported.
pub fn report(node: Node, origin: &Origin, home: &Origin, findings: &mut Findings) -> bool {
    let Some(host) =
        origin.is_glued_to(&home.host).then_some(&*home.host).or(origin.host_before_glue())
    else {
        return false;
    };
    let help = format!(
        "put a slash after `{host}`: the generator joins its site URL and the path without one"
    );
    findings
        .add(
            node.origin_span(),
            format!("{} lacks a slash between its host and its path", node.quoted()),
            help,
        )
        .label("the path is glued to the host");
    true
}
