use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::hint("missing-hreflang-fallback", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/hreflang/missing-hreflang-fallback.md"));

fn check(file: &File, findings: &mut Findings) {
    for entry in file.document.entries().filter(|entry| entry.alternates().nth(1).is_some()) {
        let codes = || entry.alternates().filter_map(|link| link.child(Kind::Hreflang));
        let codes_of_class = |class| codes().filter(move |code| code.hreflang() == Some(class));
        let language = |code: Node| Hreflang::key(code.text().get(..2).unwrap_or_default());
        let general: foldhash::HashSet<_> =
            codes_of_class(Hreflang::LanguageOnly).map(language).collect();
        let mut regional = foldhash::HashSet::default();
        let (message, help) = if codes_of_class(Hreflang::Default).next().is_none() {
            (
                "the alternates have no `x-default`".to_owned(),
                "name the page for visitors whose language is not listed",
            )
        } else if let Some(code) = codes_of_class(Hreflang::Regional)
            .find(|&code| !general.contains(&language(code)) && !regional.insert(language(code)))
        {
            (
                format!(
                    "{} has several countries but no link of its own",
                    quote(&code.text()[..2])
                ),
                "add the language alone, for its speakers in other countries",
            )
        } else {
            continue;
        };
        findings.add_about_file(entry.name_span(), message, help).label("the first such entry");
        return;
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::HREFLANG)
        .pass(&["en\nx-default"])
        .fail(&["en\nde", "en-GB\nen-US\nx-default"]);
}
