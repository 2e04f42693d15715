use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("not-a-page", &[Check::Node(Kind::PAGES, check)])
    .yields_to(WRONG_HOST)
    .page(include_str!("../../../rules/url/not-a-page.md"));

const ASSET_FOLDERS: [&str; 7] =
    ["/js/", "/css/", "/assets/", "/static/", "/_static/", "/_next/", "/scripts/"];
const ASSET_NAMES: [&str; 9] =
    ["main", "app", "index", "bundle", "script", "style", "styles", "sw", "service-worker"];

fn check(node: Node, file: &File, findings: &mut Findings) {
    if let Some(url) = node.url()
        && let Some(what) = what_it_is(url, file)
    {
        let span = node.span_of(Span::at(url.path_start(), url.path().len()));
        findings
            .add(
                span,
                format!("{} is {what}, not a page to index", node.quoted()),
                "exclude it in the generator's settings",
            )
            .like(what);
    }
}

fn what_it_is(url: Url, file: &File) -> Option<&'static str> {
    if is_error_page(url.path(), file) {
        return Some("the error page");
    }
    let (extension, name) = (url.extension()?, url.file_name());
    // `/tags/vue.js` is a page about a script.
    let is_asset = || {
        let stem = name.split(['.', '-']).next().unwrap_or_default();
        url.path().len() == "/".len() + name.len()
            || name.contains(".min.")
            || ASSET_NAMES
                .iter()
                .any(|known| name.split('.').next() == Some(known) || stem == *known)
            || ASSET_FOLDERS.iter().any(|folder| url.path().contains(folder))
    };
    match extension {
        "txt" if name == "robots.txt" => Some("the robots file"),
        "xml" | "gz" if name.contains("sitemap") && name.contains(".xml") => Some("a sitemap"),
        "webmanifest" => Some("a manifest"),
        "json" if name == "manifest.json" => Some("a manifest"),
        "ico" => Some("an icon"),
        "js" | "mjs" if is_asset() => Some("a script"),
        "css" if is_asset() => Some("a stylesheet"),
        _ => None,
    }
}

/// Only at the top of a site or of a language: `/issues/404` is a real page.
fn is_error_page(path: &str, file: &File) -> bool {
    let page = path.strip_suffix('/').or_else(|| path.strip_suffix(".html")).unwrap_or(path);
    let Some(folder) = page.strip_suffix("404").or_else(|| page.strip_suffix("_not-found")) else {
        return false;
    };
    let is_language = folder.len() == "/en/".len()
        && folder.ends_with('/')
        && crate::value::language::is_language(&folder[1..3]);
    folder == "/"
        || is_language
        || file.context.address.as_ref().is_some_and(|address| address.path() == folder)
}
