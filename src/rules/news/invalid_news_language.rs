use crate::rules::prelude::*;
use crate::value::language::{is_news_language, meant_news_language};

pub const RULE: Rule =
    Rule::error("invalid-news-language", &[Check::Node(&[Kind::NewsLanguage], check)])
        .fix(Safety::Unsafe)
        .page(include_str!("../../../rules/news/invalid-news-language.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(code) = node.value().filter(|code| !is_news_language(code)) else { return };
    let meant = meant_news_language(code);
    let help = meant
        .map_or("write an ISO 639 code such as `en`, or `zh-cn` or `zh-tw`".to_owned(), |meant| {
            format!("did you mean `{meant}`?")
        });
    findings
        .add(
            node.value_span(),
            format!("{} is not a language code for Google News", node.quoted()),
            help,
        )
        .group_by(code)
        .fix(Safety::Unsafe, meant.and_then(|meant| node.edit_value(meant)));
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<news:language>{}</news:language>")
        .pass(&["fil", "zh-tw"])
        .fail(&["en-US", "english"]);
}
