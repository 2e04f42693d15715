use crate::rules::prelude::*;
use crate::value::language::is_news_language;

pub const RULE: Rule =
    Rule::warning("doubtful-news-language", &[Check::Node(&[Kind::NewsLanguage], check)])
        .fix(Safety::Safe)
        .page(include_str!("../../../rules/news/doubtful-news-language.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(code) = node.value().filter(|code| is_news_language(code)) else { return };
    let lower = code.to_ascii_lowercase();
    if lower == "zh" {
        findings
            .add(
                node.value_span(),
                "`zh` does not say which script",
                "write `zh-cn` for Simplified or `zh-tw` for Traditional Chinese",
            )
            .label("which Chinese?");
    } else if lower != code {
        findings
            .add(
                node.value_span(),
                format!("`{code}` is not in lower case"),
                format!("write `{lower}`"),
            )
            .fix(Safety::Safe, node.edit_value(&lower));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<news:language>{}</news:language>")
        .pass(&["zh-cn", "en"])
        .fail(&["zh", "EN"]);
}
