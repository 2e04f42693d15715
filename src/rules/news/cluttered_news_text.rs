use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("cluttered-news-text", &[Check::Node(&[Kind::News], check)])
    .page(include_str!("../../../rules/news/cluttered-news-text.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(name) = node
        .child(Kind::Publication)
        .and_then(|publication| publication.child(Kind::PublicationName))
    else {
        return;
    };
    if name.text().ends_with(')')
        && let Some(start) = name.text().rfind('(')
    {
        let help = "give the name as Google News shows it, without the part in brackets";
        findings
            .add(
                name.span_of(start..name.text().len()),
                format!("the publication's name {} has a part in brackets", name.quoted()),
                help,
            )
            .label("in brackets");
    }
    if let Some((title, name)) = node.child(Kind::NewsTitle).zip(name.value())
        && let Some(headline) = title.text().strip_suffix(name)
        && headline.trim_end().ends_with(['|', '-', '–', '—', '·'])
    {
        let help = "give the headline alone, with no publication, author or date";
        findings.add(
            title.span_of(headline.len()..title.text().len()),
            format!("the title {} ends in the publication's name", title.quoted()),
            help,
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<news:title>{}</news:title>")
        .pass(&["Example Daily turns ten"])
        .fail(&["A bridge opens - Example Daily"]);
}
