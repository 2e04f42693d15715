use crate::rules::prelude::*;
use crate::value::url::Problem;

pub const RULE: Rule = Rule::error("relative-url", &[Check::OddUrl(Kind::URLS, check)])
    .fix(Safety::Unsafe)
    .page(include_str!("../../../rules/url/relative-url.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if node.url_fault().is_none_or(|fault| fault.problem != Problem::Relative) {
        return;
    }
    let text = node.text();
    if !text.contains(['/', '.'])
        || text.starts_with('#')
        || (text.contains(' ') && !text.starts_with('/'))
    {
        let help = match file.document.format {
            Format::Text => {
                "remove this line: a text sitemap holds only URLs, with no title or comments"
            }
            _ => "write the absolute URL, starting with `https://`",
        };
        findings
            .add(node.value_span(), format!("{} is not a URL", node.quoted()), help)
            .label("not a URL");
        return;
    }
    let (label, help) = if text.starts_with("//") || starts_with_host(text, file) {
        ("no scheme", "start it with `https://`; the generator's site URL probably lacks it")
    } else {
        (
            "no scheme or host",
            "start it with your site's address; the generator's site URL is probably not set",
        )
    };
    let edit = missing_start(text, file).and_then(|start| node.edit(0..0, &start));
    findings
        .add(node.value_span(), format!("{} is not an absolute URL", node.quoted()), help)
        .label(label)
        .fix(Safety::Unsafe, edit);
}

fn starts_with_host(text: &str, file: &File) -> bool {
    let first = text.split('/').next().unwrap_or_default();
    let is_known = file.home.is_some_and(|home| home.authority() == first);
    is_known
        || first.starts_with("www.")
        || (text.contains('/') && first.trim_start_matches('.').contains(['.', ':']))
}

/// What the address that the user gave supplies.
fn missing_start(text: &str, file: &File) -> Option<String> {
    let address = file.context.address.as_ref().filter(|_| file.context.is_address_given)?;
    let scheme = address.origin.scheme();
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(format!("{scheme}:")),
        [b'/', ..] => Some(address.origin.text.clone()),
        _ if starts_with_host(text, file) => Some(format!("{scheme}://")),
        _ => Some(file.context.location.as_ref()?.folder().to_string())
            .filter(|_| !text.contains(['{', '$'])),
    }
}
