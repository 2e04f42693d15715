use crate::rules::prelude::*;
use crate::value::language::Hreflang;
use crate::value::url::page_stem;

pub const RULE: Rule = Rule::warning("shared-hreflang-fallback", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/hreflang/shared-hreflang-fallback.md"));

/// Fewer entries than this may share a fallback on purpose.
const FEWEST_ENTRIES: usize = 3;

fn check(file: &File, findings: &mut Findings) {
    let fallbacks = || file.document.all(Kind::Alternate).filter(|link| is_fallback(*link));
    let Some(target) = fallbacks().next().and_then(|link| link.child(Kind::Href)) else { return };
    let Some(url) = target.url() else { return };
    if fallbacks().any(|link| link.target() != target.key()) {
        return;
    }
    let entry_has_target = |link: &Node| {
        link.entry().alternates().any(|other| !is_fallback(other) && other.target() == target.key())
    };
    let (translations, others): (Vec<_>, Vec<_>) = fallbacks().partition(entry_has_target);
    // If no entry has the target as a translation, it may be a language chooser, which is fine.
    if translations.is_empty() || others.len() < FEWEST_ENTRIES || is_home(url, &others) {
        return;
    }
    let message = format!(
        "all {} `x-default` links name {}, which is the translation of just one page",
        thousands(translations.len() + others.len()),
        target.quoted()
    );
    let help = "give each page its own fallback, such as its URL in the default language: the generator keeps one value for all";
    findings
        .add_about_file(others[0].url_node().value_span(), message, help)
        .label("the first of them");
}

fn is_fallback(link: Node) -> bool {
    link.child(Kind::Hreflang).and_then(Node::hreflang) == Some(Hreflang::Default)
}

/// Whether the URL looks like the home page of the site or of a language: by its name, or because
/// most of the entries of `links` are below it.
fn is_home(url: Url, links: &[Node]) -> bool {
    let path = page_stem(url.path());
    let folder = format!("{path}/");
    let is_below = |link: &&Node| {
        let mut urls = link
            .entry()
            .alternates()
            .filter(|other| !is_fallback(*other))
            .filter_map(|other| other.url_node().url());
        urls.any(|other| other.path().starts_with(&folder))
    };
    let name = path.rsplit('/').next().unwrap_or_default();
    matches!(name, "home" | "homepage" | "start" | "startseite" | "accueil" | "inicio")
        || Hreflang::parse(name).is_valid()
        || links.iter().filter(is_below).count() * 2 > links.len()
}

#[test]
fn cases() {
    let site = |fallback: &str| {
        let entry = |page: &str| {
            let fallback = fallback.replace('*', page);
            format!(
                "<url><loc>https://www.example.com/en/{page}</loc><xhtml:link rel='alternate' hreflang='en' href='https://www.example.com/en/{page}'/>\
                 <xhtml:link rel='alternate' hreflang='x-default' href='https://www.example.com{fallback}'/></url>"
            )
        };
        ["", "about", "blog", "contact"].map(entry).concat()
    };
    Cases::of(&RULE)
        .pass(&[
            &site("/en/contact").replace("contact", "home.html"),
            &site("/en/*"),
            &site("/"),
            &site("/en/"),
            &site("/choose-language"),
        ])
        .fail(&[&site("/en/contact")]);
}
