use crate::model::Namespace;
use crate::rules::prelude::*;
use itertools::Itertools;

pub const RULE: Rule =
    Rule::error("unknown-element", &[Check::Fault(misspelled), Check::Fault(unknown)])
        .fix(Safety::Safe)
        .page(include_str!("../../../rules/structure/unknown-element.md"));

fn misspelled(fault: &Fault, file: &File, findings: &mut Findings) {
    let FaultKind::Misspelled { meant, end, is_certain } = fault.kind else { return };

    let name = meant.shape().name;
    let written = fault.span.of(file.text());
    let what = if meant.is_attribute() { "attribute" } else { "element" };
    let suggestion = if written == name { meant.usual_name() } else { name.to_owned() };
    let mut edits = Vec::new();
    if is_certain {
        edits.extend([fault.span].into_iter().chain(end).map(|span| Edit::replace(span, name)));
    }
    findings
        .add(
            fault.span,
            format!("unknown {what} {}", quote(written)),
            format!("did you mean `{suggestion}`?"),
        )
        .group_by(written)
        .label("not part of the sitemap protocol")
        .fix(Safety::Safe, edits);
}

fn unknown(fault: &Fault, file: &File, findings: &mut Findings) {
    let FaultKind::UnknownElement { parent } = fault.kind else { return };
    let written = fault.span.of(file.text());
    let inside = parent.usual_name();
    if parent == Kind::Index && written == "url" {
        return pages_in_index(fault, file, findings);
    }
    let parents_of = |kind: Kind| Kind::all().filter(move |outer| outer.allows(kind).is_some());
    let known = || {
        Kind::all().filter(|kind| {
            kind.shape().namespace.is_some_and(|ns| ns == Namespace::Sitemap || ns.is_extension())
        })
    };
    let unprefixed =
        parent.children().find(|kind| kind.shape().name == written && kind.usual_name() != written);
    if let Some((kind, namespace)) =
        unprefixed.and_then(|kind| Some((kind, kind.shape().namespace?)))
    {
        let help =
            format!("write `{}`, and bind that prefix to `{}`", kind.usual_name(), namespace.uri());
        findings
            .add(fault.span, format!("{} is in the wrong namespace", quote(written)), help)
            .group_by(written)
            .label("no prefix");
    } else if let Some(right_parent) =
        known().filter(|kind| kind.usual_name() == written).flat_map(parents_of).next()
    {
        let help =
            format!("it belongs in `{}`; move it there, or remove it", right_parent.usual_name());
        findings
            .add(fault.span, format!("{} is not allowed in `{inside}`", quote(written)), help)
            .group_by(written)
            .label("out of place");
    } else {
        let allowed =
            parent.children().filter(|kind| kind.shape().namespace == parent.shape().namespace);
        let help = match allowed.map(|kind| format!("`{}`", kind.shape().name)).join(", ") {
            names if names.is_empty() => format!("remove it: `{inside}` holds nothing"),
            names => format!("remove it, or use one of {names}"),
        };
        findings
            .add(fault.span, format!("unknown element {} in `{inside}`", quote(written)), help)
            .group_by(written)
            .label("not allowed here");
    }
}

fn pages_in_index(fault: &Fault, file: &File, findings: &mut Findings) {
    let is_alike = |other: &&Fault| other.kind == fault.kind && other.span.of(file.text()) == "url";
    if file.document.faults.iter().find(is_alike).is_some_and(|first| first.span == fault.span) {
        let help = "make the root `urlset`: a `sitemapindex` lists only other sitemaps";
        findings
            .add(fault.span, "this `sitemapindex` holds the `url` entries of pages", help)
            .label("the first of them");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<xhtml:style>a{}</xhtml:style><xhtml:script src='a.js'/><url><loc>https://www.example.com/</loc></url>"])
        .fail(&[
            "<lastMod>2024-05-06</lastMod>",
            "<title>A</title>",
            "<sitemapindex xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'><url/><url/></sitemapindex>",
            "<image:loc>https://www.example.com/a.png</image:loc>",
        ]);
}
