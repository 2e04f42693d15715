use crate::rules::prelude::*;
use crate::source::Encoding;

/// The encoding that a UTF-8 file falsely declares, and whether a reader that believes it still
/// gets the right text.
pub fn false_encoding(file: &File) -> Option<(Span, bool)> {
    let span = file.document.declaration?.encoding?;
    let name = span.of(file.text());
    let is_false =
        file.document.source.encoding == Encoding::Utf8 && !name.eq_ignore_ascii_case("UTF-8");
    let holds_ascii = encoding_rs::Encoding::for_label(name.as_bytes())
        .is_some_and(|encoding| encoding.is_ascii_compatible());
    is_false.then(|| {
        (span, name.eq_ignore_ascii_case("UTF8") || (holds_ascii && file.text().is_ascii()))
    })
}

pub fn report(span: Span, file: &File, findings: &mut Findings) {
    let message = format!("the file declares the encoding {}, but is UTF-8", file.quote(span));
    findings
        .add(span, message, "write `encoding=\"UTF-8\"`")
        .fix(Safety::Safe, [Edit::replace(span, "UTF-8")]);
}
