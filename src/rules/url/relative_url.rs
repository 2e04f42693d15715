use crate::rules::prelude::*;
use crate::value::url::{Address, HostClass, Problem};

pub const RULE: Rule = Rule::error("relative-url", &[Check::Node(Kind::URLS, check)])
    .fix(Safety::Unsafe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddUrl))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/url/relative-url.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if node.url_fault().is_none_or(|fault| fault.problem != Problem::Relative)
        || super::proxy::report(node, findings)
    {
        return;
    }
    let text = node.text();
    if !text.contains(['/', '.'])
        || text.starts_with('#')
        || (text.contains(' ') && !text.starts_with('/'))
    {
        let help = match file.document.format {
            _ if text == "None" => {
                "set the generator's site URL: MkDocs writes `None` when `site_url` is missing \
                 from mkdocs.yml"
            }
            _ if matches!(text, "undefined" | "null" | "nil") => {
                "set the generator's site URL: it had no value to write here"
            }
            FileFormat::Text => {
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
    let edit =
        missing_start(text, file).and_then(|(replaced, start)| node.edit(0..replaced, &start));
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

/// How many leading bytes to replace, and with what, to make the text an absolute URL. Works only
/// if the user gave the site's address.
fn missing_start(text: &str, file: &File) -> Option<(usize, String)> {
    let address = file.context.given_address()?;
    let scheme = address.origin.scheme();
    let is_reachable = |rest: &str| {
        format!("{scheme}://{rest}")
            .parse::<Address>()
            .is_ok_and(|url| url.origin.is(&address.origin) || url.origin.class != HostClass::Local)
    };
    let has_base_path =
        text.starts_with(address.path()) || text == address.path().trim_end_matches('/');
    match text.as_bytes() {
        _ if super::leftover::has_placeholder(text)
            || text.contains('$')
            || text.starts_with("../") =>
        {
            None
        }
        [b'/', b'/', ..] => is_reachable(&text[2..]).then(|| (0, format!("{scheme}:"))),
        [b'/', ..] if has_base_path => Some((0, address.origin.text.clone())),
        [b'/', ..] => Some((0, address.as_str().trim_end_matches('/').into())),
        _ if starts_with_host(text, file) => {
            is_reachable(text).then(|| (0, format!("{scheme}://")))
        }
        _ => Some((
            if text.starts_with("./") { 2 } else { 0 },
            file.context.location.as_ref()?.folder().to_string(),
        )),
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("base-url = 'https://www.example.com/docs/'")
        .pass(&["https://www.example.com/docs/a"])
        .fail(&[
            "https,http://www.example.com/docs/a",
            "/a",
            "/docs/a",
            "./a",
            "../a",
            "//www.example.com/docs/a",
            "//localhost:1313/",
            "www.example.com/docs/a",
            "None",
        ]);
}
