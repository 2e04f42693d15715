//! Repairs the nesting of a chunk's tags in one pass, and holds the chunk to the limits.
//! Well-formed text comes through unchanged.

use std::cell::{Cell, OnceCell};

use foldhash::HashMap;

use super::lexer::{Close, Lexer, Token, local_name};
use super::outside::is_declaration;
use super::root::Frame;
use super::tokens::Recovery;
use crate::diagnostic::Edit;
use crate::model::limits::{self, Limit};
use crate::model::{Fault, FaultKind, Kind, Namespace, Syntax};
use crate::source::{Span, is_blank};
use crate::value::spelling;

/// An end tag is matched against this many of the innermost and of the outermost open elements.
const MATCH_REACH: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// The root is still open where the chunk ends.
    #[default]
    Open,
    Root {
        name: Span,
        end: usize,
    },
}

pub struct Recovered<'a> {
    pub recovery: Recovery<'a>,
    /// The part of the chunk that is kept.
    pub span: Span,
    pub ending: Ending,
    /// Where each of the root's children starts.
    pub children: Vec<usize>,
    pub left_open: Vec<Span>,
    pub unmatched_ends: Vec<Span>,
    /// Whether the repair went by a lack of end tags, which stray ones nearby would make up for.
    pub lacked_end_tags: bool,
    /// Whether the repair went by where its text ends, or by having end tags enough.
    depends_on_extent: bool,
}

impl Recovered<'_> {
    /// Whether this part of a chunk would be repaired in the same way together with the others.
    pub fn stands_alone(&self, frame: &Frame, is_last: bool) -> bool {
        let is_local = |fault: &Fault| match &fault.kind {
            // There are few usual prefixes, so they cannot add up to the limit on namespaces.
            FaultKind::Syntax(Syntax::UnboundPrefix) => {
                Namespace::with_prefix(fault.span.of(frame.text())).is_some()
            }
            FaultKind::Syntax(syntax) => matches!(
                syntax,
                Syntax::BareAmpersand { .. }
                    | Syntax::UnknownEntity { .. }
                    | Syntax::IllegalCharacter
                    | Syntax::CurlyQuotes { .. }
                    | Syntax::WrongEndTag { .. }
                    | Syntax::StrayEndTag
                    | Syntax::MissingSlash
                    | Syntax::Unclosed
            ),
            _ => true,
        };
        let ends_no_entry = |name: &Span| name.of(frame.text()) != frame.entry_name;
        !self.depends_on_extent
            && (is_last || self.ending == Ending::Open)
            && self.unmatched_ends.iter().all(ends_no_entry)
            && self.recovery.faults.iter().all(is_local)
    }
}

struct Element {
    tag: Span,
    name: Span,
    first_child: Option<usize>,
    /// Where the first child of the same name starts, which is likely a sibling.
    namesake: Option<usize>,
    outer_prefixes: usize,
    /// Whether its start tag has a fault that also explains a missing end tag.
    is_excused: bool,
}

struct Pass<'a> {
    frame: &'a Frame<'a>,
    lexer: Lexer<'a>,
    open: Vec<Element>,
    /// Whether the chunk is known to end where the file meant it to.
    is_end_intended: bool,
    /// For each name, its start tags less its end tags.
    surplus: OnceCell<HashMap<&'a str, isize>>,
    /// Whether some name was looked up there, and had none.
    had_no_surplus: Cell<bool>,
    recovered: Recovered<'a>,
}

/// Fails when the chunk is past a limit.
pub fn recover<'a>(
    frame: &'a Frame<'a>,
    span: Span,
    may_be_cut_off: bool,
) -> Result<Recovered<'a>, Fault> {
    let recovery = Recovery::new(frame.text(), frame.prefixes.clone());
    let (children, left_open, unmatched_ends) = Default::default();
    let recovered = Recovered {
        recovery,
        span,
        ending: Ending::Open,
        children,
        left_open,
        unmatched_ends,
        lacked_end_tags: false,
        depends_on_extent: false,
    };
    let lexer = Lexer::new(frame.text(), span);
    let mut pass = Pass {
        frame,
        lexer,
        open: Vec::new(),
        is_end_intended: !may_be_cut_off,
        surplus: OnceCell::new(),
        had_no_surplus: Cell::new(false),
        recovered,
    };

    let mut in_chunk = 0;
    let mut in_entry = 0;
    let mut is_unfinished = false;
    while pass.recovered.ending == Ending::Open
        && let Some((token, span)) = pass.lexer.next()
    {
        let starts_entry =
            matches!(token, Token::Start { name, .. } if name.of(frame.text()) == frame.entry_name);
        (in_chunk, in_entry) =
            (in_chunk + 1, if starts_entry || pass.open.is_empty() { 0 } else { in_entry + 1 });
        let limit = match () {
            () if in_chunk > limits::NODES_IN_CHUNK => Limit::NodesInChunk,
            () if in_entry > limits::NODES_IN_ENTRY => Limit::NodesInEntry,
            () if pass.open.len() > limits::DEPTH => Limit::Depth,
            () => {
                is_unfinished = token == Token::Unfinished;
                pass.token(token, span)?;
                continue;
            }
        };
        return Err(FaultKind::Limit(limit).at(Span::at(span.start(), 0)));
    }
    let breaks_off = pass.recovered.ending == Ending::Open && (may_be_cut_off || is_unfinished);
    pass.recovered.lacked_end_tags = pass.surplus.get().is_some();
    pass.recovered.depends_on_extent =
        breaks_off || !pass.open.is_empty() || pass.had_no_surplus.get();
    if breaks_off {
        let kept = pass.recovered.span.end();
        pass.drop_last_entry();
        if !may_be_cut_off {
            pass.fault(Syntax::Unreadable("this is opened and never closed").at(Span::at(kept, 1)));
        }
    }
    pass.close_from(0, pass.recovered.span.end());
    pass.recovered.recovery.edits.sort_by_key(|edit| edit.span);
    Ok(pass.recovered)
}

impl<'a> Pass<'a> {
    fn text(&self, span: Span) -> &'a str {
        span.of(self.frame.text())
    }

    fn fault(&mut self, fault: Fault) {
        self.recovered.recovery.faults.push(fault);
    }

    fn token(&mut self, token: Token, span: Span) -> Result<(), Fault> {
        let is_misplaced = token == Token::Doctype
            || (token == Token::Instruction && is_declaration(self.text(span)));
        let recovery = &mut self.recovered.recovery;
        match token {
            _ if is_misplaced => recovery.recover(
                Syntax::Other("this belongs at the start of the file").at(span),
                span,
                "",
            ),
            Token::Text | Token::LessThan => recovery.text_or_value(span),
            Token::Cdata => recovery.cdata(span),
            Token::Comment => recovery.comment(span),
            Token::Instruction | Token::Doctype => recovery.instruction(span),
            Token::Start { name, close } => self.start(span, name, close)?,
            Token::End { name, close } => self.end(span, name, close),
            Token::Unfinished => {
                self.recovered.span = Span::new(self.recovered.span.start(), span.start())
            }
        }
        Ok(())
    }

    fn start(&mut self, tag: Span, name: Span, close: Close) -> Result<(), Fault> {
        let written = self.text(name);
        if self.is_end_tag_without_slash(tag, name) {
            self.recovered.recovery.recover(
                Syntax::MissingSlash.at(tag),
                tag,
                &format!("</{written}>"),
            );
            self.pop();
            return Ok(());
        }
        let is_entry = written == self.frame.entry_name;
        if is_entry
            && let Some(depth) = self.find_open(written)
            && self.lacks_end_tags(written)
        {
            self.close_from(depth, tag.start());
        }
        match self.open.last_mut() {
            None => self.recovered.children.push(tag.start()),
            Some(parent) => {
                parent.first_child.get_or_insert(tag.start());
                if parent.name.of(self.frame.text()) == written {
                    parent.namesake.get_or_insert(tag.start());
                }
            }
        }
        let outer_prefixes = self.recovered.recovery.prefixes.len();
        self.recovered.recovery.start_tag(tag, name, close)?;
        let is_excused = close == Close::Missing;
        self.open.push(Element {
            tag,
            name,
            first_child: None,
            namesake: None,
            outer_prefixes,
            is_excused,
        });
        if close == Close::SlashBracket {
            self.pop();
        }
        Ok(())
    }

    /// Whether this is the second tag of `<loc>…<loc>`.
    fn is_end_tag_without_slash(&self, tag: Span, name: Span) -> bool {
        self.open.last().is_some_and(|open| {
            self.text(open.name) == self.text(name)
                && tag.len() == name.len() + "<>".len()
                && !is_blank(self.text(Span::new(open.tag.end(), tag.start())))
                && match self.next_token() {
                    Some(Token::Start { name: next, .. }) => {
                        open.first_child.is_none() || self.text(next) == self.text(name)
                    }
                    Some(Token::End { name: next, .. }) => self.text(next) != self.text(name),
                    next => next.is_none() && self.is_end_intended,
                }
                && self.lacks_end_tags(self.text(name))
        })
    }

    fn end(&mut self, tag: Span, name: Span, close: Close) {
        let written = self.text(name);
        if let Some(depth) = self.find_open(written) {
            self.close_from(depth + 1, tag.start());
            self.recovered.recovery.close_tag(tag, name, close);
            return self.pop();
        }
        self.recovered.unmatched_ends.push(name);
        let root = self.frame.root_name();
        let is_wrong_root =
            || self.open.is_empty() && self.next_token().is_none() && is_like_root(written, root);
        if written == root || is_wrong_root() {
            match &self.frame.root {
                Some(start) if written != root => {
                    self.fault(Syntax::WrongEndTag { start: start.name }.at(name))
                }
                _ if close == Close::Missing => {
                    self.fault(Syntax::Other("this tag has no closing `>`").at(name))
                }
                _ => {}
            }
            self.recovered.span = Span::new(self.recovered.span.start(), tag.start());
            self.recovered.ending = Ending::Root { name, end: tag.end() };
            return;
        }
        let meant = self.open.last().filter(|open| {
            let own = self.text(open.name);
            let ends_next = match self.next_token() {
                Some(Token::End { name, .. }) => self.text(name) == own,
                _ => false,
            };
            let is_leaf = open.first_child.is_none() && !holds_elements(own);
            !ends_next && (is_leaf || spelling::is_slip(local_name(written), local_name(own)))
        });
        match meant.map(|open| open.name) {
            Some(start) => {
                let right = format!("</{}>", self.text(start));
                self.recovered.recovery.recover(
                    Syntax::WrongEndTag { start }.at(name),
                    tag,
                    &right,
                );
                self.pop();
            }
            None => self.recovered.recovery.recover(Syntax::StrayEndTag.at(name), tag, ""),
        }
    }

    fn next_token(&self) -> Option<Token> {
        let is_content =
            |&(token, span): &(Token, Span)| token != Token::Text || !is_blank(self.text(span));
        self.lexer.clone().find(is_content).map(|(token, _)| token)
    }

    fn find_open(&self, name: &str) -> Option<usize> {
        let depths = 0..self.open.len();
        let mut near = depths.clone().rev().take(MATCH_REACH).chain(depths.take(MATCH_REACH).rev());
        near.find(|&depth| self.text(self.open[depth].name) == name)
    }

    fn lacks_end_tags(&self, name: &str) -> bool {
        let surplus = self.surplus.get_or_init(|| {
            let mut surplus = HashMap::default();
            for (token, _) in
                Lexer::new(self.frame.text(), self.recovered.span).take(limits::NODES_IN_CHUNK)
            {
                match token {
                    Token::Start { close: Close::SlashBracket, .. } => {}
                    Token::Start { name, .. } => *surplus.entry(self.text(name)).or_default() += 1,
                    Token::End { name, .. } => *surplus.entry(self.text(name)).or_default() -= 1,
                    _ => {}
                }
            }
            surplus
        });
        let has_surplus = surplus.get(name).is_some_and(|&surplus| surplus > 0);
        if !has_surplus {
            self.had_no_surplus.set(true);
        }
        has_surplus
    }

    fn pop(&mut self) {
        if let Some(element) = self.open.pop() {
            self.recovered.recovery.prefixes.truncate(element.outer_prefixes);
        }
    }

    /// Ends each element from this depth inwards where it most likely should have ended.
    fn close_from(&mut self, depth: usize, latest: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.last()
        {
            let written = self.text(element.name);
            let before_children = if holds_elements(written) { None } else { element.first_child };
            let end = before_children.or(element.namesake).unwrap_or(latest);
            self.recovered.recovery.edits.push(Edit::insert(end, format!("</{written}>")));
            self.recovered.left_open.push(element.name);
            if !element.is_excused {
                self.fault(Syntax::Unclosed.at(element.name));
            }
            self.pop();
        }
    }

    /// Drops the entry that the text breaks off in, whose other faults would only echo that one.
    fn drop_last_entry(&mut self) {
        let innermost =
            self.open.len().checked_sub(1).filter(|&depth| self.open[depth].first_child.is_none());
        if let Some(depth) = self.find_open(&self.frame.entry_name).or(innermost) {
            let cut = self.open[depth].tag.start();
            self.open.truncate(depth);
            self.recovered.span = Span::new(self.recovered.span.start(), cut);
            // An edit at the cut itself may be the end tag of the entry before.
            self.recovered.recovery.edits.retain(|edit| edit.span.end() <= cut);
            self.recovered.recovery.faults.retain(|fault| fault.span.start() < cut);
            self.recovered.children.retain(|&start| start < cut);
        }
        self.open.iter_mut().for_each(|element| element.is_excused = true);
    }
}

fn is_like_root(written: &str, root: &str) -> bool {
    matches!(local_name(written), "urlset" | "sitemapindex") || spelling::is_slip(written, root)
}

fn holds_elements(name: &str) -> bool {
    let local = local_name(name);
    Kind::all().any(|kind| {
        kind.children().next().is_some() && kind.shape().name.eq_ignore_ascii_case(local)
    })
}
