//! A UTF-8 file that declares another encoding: an error if that garbles the text, else a warning.

use crate::rules::prelude::*;
use crate::source::Encoding;

/// What becomes of the text in a reader that believes the declaration.
#[derive(PartialEq, Eq)]
pub enum Effect {
    Harmless,
    Garbled,
}

/// Reports a false declaration, if it has this effect.
pub fn check(file: &File, findings: &mut Findings, reported: Effect) {
    let Some(span) = file.document.declaration.and_then(|found| found.encoding) else { return };
    let name = span.of(file.text());
    let is_false =
        file.document.source.encoding == Encoding::Utf8 && !name.eq_ignore_ascii_case("UTF-8");
    if is_false && effect(name, file.text()) == reported {
        let message = format!("the file declares the encoding {}, but is UTF-8", file.quote(span));
        findings
            .add(span, message, "write `encoding=\"UTF-8\"`")
            .fix(Safety::Safe, [Edit::replace(span, "UTF-8")]);
    }
}

fn effect(declared: &str, text: &str) -> Effect {
    let holds_ascii = encoding_rs::Encoding::for_label(declared.as_bytes())
        .is_some_and(|encoding| encoding.is_ascii_compatible());
    if declared.eq_ignore_ascii_case("UTF8") || (holds_ascii && text.is_ascii()) {
        Effect::Harmless
    } else {
        Effect::Garbled
    }
}
