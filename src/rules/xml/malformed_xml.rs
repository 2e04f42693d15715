use crate::rules::prelude::*;
use crate::source::as_plain_blank;
use crate::value::spelling;

pub const RULE: Rule = Rule::error("malformed-xml", &[Check::Fault(check)])
    .fix(Safety::Safe)
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/xml/malformed-xml.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    let FaultKind::Syntax(syntax) = &fault.kind else { return };
    let span = fault.span;
    let text = file.text();
    let found = || quote(span.of(text));
    match *syntax {
        Syntax::BeforeRoot | Syntax::AfterRoot
            if let Some((name, _)) = as_plain_blank(span.of(text)) =>
        {
            findings
                .add(
                    span,
                    format!("{name} stands outside the root element"),
                    "remove it: it comes from pasting XML out of a web page, or from joining two \
                     files",
                )
                .label("looks like a space")
                .fix(Safety::Safe, [Edit::replace(span, "")])
        }
        Syntax::LateDeclaration => {
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            findings
                .add(
                    span,
                    "a comment comes before the XML declaration",
                    "make the declaration the very first characters, and put the comment after it",
                )
                .label("must come first")
                .fix(
                    Safety::Safe,
                    [Edit::insert(0, [span.of(text), line_end].concat()), Edit::remove(text, span)],
                )
        }
        Syntax::BeforeRoot => {
            let help = "remove it: it is often a warning that the server printed, or a page \
                        layout wrapped around the sitemap";
            findings
                .add(span, format!("{} comes before the sitemap", found()), help)
                .label("not part of the sitemap")
        }
        Syntax::AfterRoot => {
            let help = "remove it: only comments may follow the root's end tag, and a second \
                        sitemap needs a file of its own";
            findings
                .add(span, format!("{} comes after the end of the sitemap", found()), help)
                .label("after the root element")
        }
        Syntax::IllegalCharacter => {
            let help = "remove it from the text that this value is made from";
            findings
                .add(span, format!("XML does not allow the character {}", found()), help)
                .label("a control character")
        }
        Syntax::BareLessThan => findings
            .add(span, "this `<` starts no tag", "write `&lt;`, or complete the tag")
            .label("not escaped"),
        Syntax::CurlyQuotes { closing } => findings
            .add(
                span,
                "an attribute's value is in curly quotes",
                "use straight quotes: a word processor or a blog has replaced them",
            )
            .label("not a straight quote")
            .fix(Safety::Safe, straighten(span, closing, text)),
        Syntax::WrongEndTag { start } => {
            let name = start.of(text);
            let is_typo = spelling::is_typo(span.of(text), name);
            findings
                .add(
                    span,
                    format!("{} is closed by {}", quote(name), found()),
                    format!("write {}", quote(&format!("</{name}>"))),
                )
                .label("does not match the start tag")
                .fix(Safety::Safe, is_typo.then(|| Edit::replace(span, name)))
        }
        Syntax::MissingSlash => findings
            .add(
                span,
                format!("{} opens the element again instead of closing it", found()),
                "add the `/` of an end tag",
            )
            .label("no slash")
            .fix(Safety::Safe, [Edit::insert(span.start() + 1, "/")]),
        Syntax::StrayEndTag => findings
            .add(
                span,
                format!("the end tag {} has no start tag", found()),
                "remove it, or add its start tag",
            )
            .label("nothing to close"),
        Syntax::Unclosed => findings
            .add(
                span,
                format!("{} is never closed", found()),
                "add its end tag, or end an empty element with `/>`",
            )
            .label("opened here"),
        Syntax::Other(problem) | Syntax::Unreadable(problem) => findings
            .add(
                span,
                problem,
                "correct the markup here: until then a crawler reads none of the file",
            )
            .group_by(problem),
        Syntax::CutOff
        | Syntax::BareAmpersand { .. }
        | Syntax::UnknownEntity { .. }
        | Syntax::UnboundPrefix => return,
    };
}

/// Edits that replace both curly quotes. There are none if the value contains a straight quote,
/// which would end it early.
fn straighten(opening: Span, closing: Span, text: &str) -> impl Iterator<Item = Edit> {
    let is_plain = !text[opening.end()..closing.start()].contains('"');
    [opening, closing].into_iter().filter(move |_| is_plain).map(|quote| Edit::replace(quote, "\""))
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::PROLOG)
        .pass(&["<?xml version='1.0' standalone='yes'?>", "<?a?>", "<!-- a - b -->"])
        .fail(&[
            "<?xml version='1.0' standalone='true'?>",
            "<?xmlversion='1.0'?>",
            "<?a='b'?>",
            "<!-- a --><?xml version='1.0'?>",
            "<!DOCTYPE>",
            "<!-- a -- b -->",
            "Warning: a",
        ]);
}
