//! A scheme or host that came twice from a proxy's header, as in `example.com,example.com`.

use crate::rules::prelude::*;

/// Reports a URL whose scheme or host is a list with commas. Returns whether it reported.
pub fn report(node: Node, findings: &mut Findings) -> bool {
    let Some((start, rest)) = node.text().split_once("://") else { return false };
    let hosts = rest.split('/').next().unwrap_or_default();
    let is_list = |text: &str, is_item: fn(&str) -> bool| {
        text.contains(',') && text.split(',').all(|item| is_item(item.trim()))
    };
    let (part, header) = if is_list(start, |scheme| matches!(scheme, "http" | "https")) {
        ("scheme", "X-Forwarded-Proto")
    } else if is_list(hosts, |host| host.contains(['.', ':']) || host == "localhost") {
        ("host", "X-Forwarded-Host")
    } else {
        return false;
    };
    let message = format!("{} has more than one {part}, with commas between", node.quoted());
    let help = format!(
        "give the generator a fixed site URL: it reads the `{header}` header, to which each proxy adds a value"
    );
    let origin = 0..start.len() + "://".len() + hosts.len();
    findings.add(node.span_of(origin), message, help).label("from a proxy's header").group_by(part);
    true
}
