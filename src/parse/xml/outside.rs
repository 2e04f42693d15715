//! What stands before and after the root element.

use super::grammar;
use super::lexer::{Close, Lexer, Token, attributes, local_name};
use crate::model::{Declaration, Fault, FaultKind, Kind, Syntax};
use crate::source::{Span, is_blank, is_space};
use crate::value::spelling;

const ROOTS: [Kind; 4] = [Kind::UrlSet, Kind::Index, Kind::Rss, Kind::Feed];

const BAD_DOCTYPE: Syntax =
    Syntax::Other("the document type declaration is malformed, and a sitemap needs none");

pub struct Prolog {
    pub start: Start,
    pub declaration: Option<Declaration>,
    pub stylesheet: Option<Span>,
    /// Whether other start tags come before the root. Their end tags may then follow the root.
    pub is_wrapped: bool,
    pub faults: Vec<Fault>,
}

/// The root's start tag, or the first entry's in a file that has no root.
#[derive(Clone, Copy)]
pub struct Start {
    pub kind: Kind,
    pub tag: Span,
    pub name: Span,
    pub close: Close,
    pub is_root: bool,
}

/// Fails with the reason that the file is no sitemap.
pub fn prolog(text: &str) -> Result<Prolog, Fault> {
    let start = find_start(text)?;
    let mut prolog = Prolog {
        start,
        declaration: None,
        stylesheet: None,
        is_wrapped: false,
        faults: Vec::new(),
    };
    let mut junk: Option<Span> = None;
    for (token, span) in Lexer::new(text, Span::new(0, start.tag.start())) {
        match token {
            Token::Text if is_blank(span.of(text)) => {}
            Token::Instruction if is_declaration(span.of(text)) && prolog.declaration.is_none() => {
                prolog.read_declaration(text, span, junk.is_some());
            }
            Token::Comment | Token::Instruction => {
                prolog.faults.extend(markup_fault(text, span));
                prolog.stylesheet = prolog.stylesheet.or_else(|| stylesheet(text, span));
            }
            Token::Doctype
                if grammar::is_doctype(span.of(text))
                    && !prolog.faults.iter().any(|fault| fault.kind == FaultKind::Doctype) =>
            {
                prolog.faults.push(FaultKind::Doctype.at(span))
            }
            Token::Doctype => prolog.faults.push(BAD_DOCTYPE.at(span)),
            _ => {
                prolog.is_wrapped |= matches!(token, Token::Start { .. });
                let span = span.trimmed(text);
                junk = Some(Span::new(junk.unwrap_or(span).start(), span.end()));
            }
        }
        // Every comment can add a fault, so cap them. No real file has this many.
        prolog.faults.truncate(100);
    }
    if prolog.is_wrapped {
        prolog.faults.retain(|fault| {
            ![FaultKind::Doctype, FaultKind::Syntax(BAD_DOCTYPE)].contains(&fault.kind)
        });
    }
    prolog.faults.extend(junk.map(|span| Syntax::BeforeRoot.at(span)));
    Ok(prolog)
}

impl Prolog {
    fn read_declaration(&mut self, text: &str, span: Span, follows_junk: bool) {
        let before = Span::new(0, span.start());
        if !before.is_empty() && is_blank(before.of(text)) {
            self.faults.push(FaultKind::LeadingWhitespace.at(before));
        } else if !before.is_empty() && !follows_junk {
            self.faults.push(Syntax::LateDeclaration.at(span));
        }
        let fields =
            attributes(&text[..span.end() - "?>".len()], Span::at(span.start(), "<?xml".len()));
        let field = |name| {
            fields.clone().find(|field| field.name.of(text) == name).map(|field| field.value)
        };
        self.declaration = Some(Declaration { encoding: field("encoding") });

        let curly: Vec<_> =
            fields.clone().take(3).filter_map(super::tokens::curly_quotes).collect();
        if curly.is_empty() {
            self.faults.extend(
                grammar::declaration_fault(span.of(text))
                    .map(|problem| Syntax::Other(problem).at(span)),
            );
        }
        self.faults.extend(curly);
    }
}

fn stylesheet(text: &str, instruction: Span) -> Option<Span> {
    let name = Span::at(instruction.start(), "<?xml-stylesheet".len());
    if !instruction.of(text).starts_with("<?xml-stylesheet ") {
        return None;
    }
    let mut fields = attributes(&text[..instruction.end() - "?>".len()], name);
    fields.find(|field| field.name.of(text) == "href").map(|field| field.value)
}

fn find_start(text: &str) -> Result<Start, Fault> {
    let mut first = None;
    let mut last_token = Token::Text;
    for (token, tag) in Lexer::from(text, 0) {
        last_token = token;
        let Token::Start { name, close } = token else { continue };
        let local = local_name(name.of(text));
        // Only the first element may be a misspelled root: any word can turn up inside a web page.
        let is_meant = |root: &str| {
            root == local || (first.is_none() && root.len() > 4 && spelling::is_typo(local, root))
        };
        if let Some(&kind) = ROOTS.iter().find(|root| is_meant(root.shape().name)) {
            return Ok(Start { kind, tag, name, close, is_root: true });
        }
        first.get_or_insert((tag, name, close));
    }
    let Some((tag, name, close)) = first else {
        let is_text = last_token == Token::Text && !text.trim_end_matches(is_space).ends_with('>');
        return Err(if is_text { FaultKind::NoUrls.at(Span::FILE) } else { cut_off(text) });
    };
    let rootless = |kind| Ok(Start { kind, tag, name, close, is_root: false });
    match &*name.of(text).to_ascii_lowercase() {
        "url" => rootless(Kind::UrlSet),
        "sitemap" => rootless(Kind::Index),
        "html" | "head" | "body" | "meta" | "title" | "div" | "br" | "h1" | "p" | "script" => {
            Err(FaultKind::HtmlPage.at(name))
        }
        _ => Err(FaultKind::UnknownRoot.at(name)),
    }
}

/// The fault for the first thing after the root that XML does not allow there.
pub fn epilog(text: &str, root_end: usize) -> Option<Fault> {
    Lexer::from(text, root_end).find_map(|(token, span)| match token {
        Token::Text if is_blank(span.of(text)) => None,
        Token::Comment | Token::Instruction if !is_declaration(span.of(text)) => {
            markup_fault(text, span)
        }
        _ => Some(Syntax::AfterRoot.at(span.trimmed(text))),
    })
}

pub fn cut_off(text: &str) -> Fault {
    let content = text.trim_end_matches(is_space);
    let last = content.char_indices().next_back().map_or(0, |(offset, _)| offset);
    Syntax::CutOff.at(Span::new(last, content.len()))
}

pub fn is_declaration(instruction: &str) -> bool {
    let ends_name = |rest: &str| rest.starts_with(|c| is_space(c) || c == '?');
    instruction
        .split_at_checked("<?xml".len())
        .is_some_and(|(name, rest)| name.eq_ignore_ascii_case("<?xml") && ends_name(rest))
}

fn markup_fault(text: &str, span: Span) -> Option<Fault> {
    let problem = match span.of(text) {
        markup if is_declaration(markup) => "the file has a second XML declaration",
        markup
            if markup.starts_with("<?")
                && let Some(problem) = grammar::instruction_fault(markup) =>
        {
            problem
        }
        markup if is_well_formed(markup) => return None,
        markup if markup.starts_with("<?") => "this processing instruction is malformed",
        _ => "this comment holds `--` or a control character",
    };
    Some(Syntax::Other(problem).at(span))
}

fn is_well_formed(markup: &str) -> bool {
    roxmltree::Document::parse(&format!("{markup}<a/>")).is_ok()
}
