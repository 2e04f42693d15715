//! The date of its own last update that a page shows, which some themes take from the build.

use std::sync::LazyLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// A label, a few words, and a date with any time. A date with no such label is content.
const PATTERN: &str = r"
    (?: updated | last\ update | modified | last\ edited | last\ revised | last\ built | built\ on | generated\ on
      | aktualisiert | geändert | mis\ à\ jour | mise\ à\ jour | actualizado | atualizado | aggiornato | bijgewerkt
      | бновлено | 更新 | 修改 | 编辑于 | 수정 )
    (?: [^a-z0-9]{0,12} [a-z]{1,10} ){0,3} [^a-z0-9]{0,12}
    (?: \d{4} [^a-z0-9]{1,5} \d\d? [^a-z0-9]{1,5} \d\d?
      | \d\d? (?: st | nd | rd | th )? [^a-z0-9]{1,20} (?: [a-z]{2,10} [^a-z0-9]{1,3} ){0,3} (?: \d\d? [^a-z0-9] )? \d{4}
      | \d+ \  [a-z]+ \ ago )
    (?: [^0-9]{1,6} \d\d? : \d\d (?: : \d\d (?: \.\d+ )? )? (?: \ ?[ap]m )? (?: \ ?[+-] \d\d :? \d\d )? )?";

/// The parts of the text that stand between such dates.
pub fn around(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        let syntax = syntax::Config::new()
            .unicode(false)
            .utf8(false)
            .case_insensitive(true)
            .ignore_whitespace(true);
        let config = Regex::config().utf8_empty(false);
        Regex::builder()
            .configure(config)
            .syntax(syntax)
            .build(PATTERN)
            .expect("the pattern is valid")
    });
    DATE.split(text).map(|span| &text[span])
}
