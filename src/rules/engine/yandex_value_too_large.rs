use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "yandex-value-too-large",
    &[Check::Node(
        &[
            Kind::Loc,
            Kind::LastMod,
            Kind::ChangeFreq,
            Kind::Priority,
            Kind::ImageCaption,
            Kind::ImageTitle,
        ],
        check,
    )],
)
.only_for_engines(&[Engine::Yandex])
.yields_to(&[&crate::rules::url::url_too_long::RULE, &super::yandex_url_too_long::RULE])
.page(include_str!("../../../rules/engine/yandex-value-too-large.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let (most, size) = match node.kind() {
        Kind::Loc => (1200, node.padded_text().len()),
        // Only Yandex reads these elements, so the parser does not unescape their text.
        Kind::ImageCaption | Kind::ImageTitle => (
            384,
            htmlize::unescape(node.text().trim_start_matches("<![CDATA[").trim_end_matches("]]>"))
                .len(),
        ),
        _ => (100, node.padded_text().len()),
    };
    if size > most {
        let message = format!(
            "the value has {}, and Yandex warns above {}",
            count(size, "byte"),
            thousands(most)
        );
        findings.add(node.value_span(), message, "shorten it, and remove any padding");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .config("engines = ['yandex']")
        .pass(&[
            "<priority>0.{3 * 98}</priority>",
            "<image:image><image:title>{é * 192}</image:title></image:image>",
        ])
        .fail(&[
            "<priority>0.{3 * 99}</priority>",
            "<image:image><image:title>{é * 193}</image:title></image:image>",
        ]);
}
