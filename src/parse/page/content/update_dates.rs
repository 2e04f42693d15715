//! Finds "last updated" dates in a page's text. Some themes set them to the time of the build.

use std::sync::LazyLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// The labels that come before such a date. Most lack their first letter, which may be a capital,
/// because a case-sensitive search is several times faster.
const LABEL: &str = r"(?-i: pdated | PDATED | ast\ [Uu]pdate | odified | ODIFIED | ast\ [Ee]dited | ast\ [Rr]evised
    | ast\ built | uilt\ on | enerated\ on | ktualisiert | eändert | ise?\ à\ jour | tualizado | ggiornato
    | ijgewerkt | бновлено | 更新 | 修改 | 编辑于 | 수정 )";

/// The filler words of a date, and the starts of weekdays and months. Any other word ends the date,
/// since "Updated: the concert is on 12 March 2027" is content.
const WORD: &str = r"on | at | am | pm | le | el | il | op | em | de | utc | gmt
    | (?: mon | tue | wed | thu | fri | sat | sun | jan | ene | gen | fe[bv] | fév | m(?:a|ä)r | mrt | a[bpv]r | ma[giy] | mei
        | jun | jui | giu | jul | lug | aug | ago | aoû | se[pt] | o[cktu]t | nov | d(?:e|é|i)[cz] ) [a-z]*";

const TIME: &str = r"[^0-9]{1,6} \d\d? : \d\d (?: : \d\d (?: \.\d+ )? )? (?: \ ?[ap]m )? (?: \ ?[+-] \d\d :? \d\d )?";

/// A label and a date. Letters of other scripts count as the gaps between the numbers.
fn pattern() -> String {
    format!(
        r"(?: {LABEL} ) [^a-z0-9]{{0,10}} (?: (?: {WORD} ) [^a-z0-9]{{1,3}} ){{0,3}}
        (?: \d{{4}} [^a-z0-9]{{1,5}} \d\d? [^a-z0-9]{{1,5}} \d\d?
          | \d\d? [./-] \d\d? [./-] \d{{2,4}}
          | (?: \d\d? (?: st | nd | rd | th )? [^a-z0-9]{{1,20}} | (?: {WORD} ) [^a-z0-9]{{1,3}} ){{1,8}} (?: 19 | 20 ) \d\d
          | \d+ \  [a-z]+ \ ago )
        (?: {TIME} )?"
    )
}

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
            .build(&pattern())
            .expect("the pattern is valid")
    });
    DATE.split(text).map(|span| &text[span])
}
