//! Repairs the nesting of a chunk's tags in one pass, and checks the chunk against the limits.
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
    /// The names of the start tags that had no end tag.
    pub left_open: Vec<Span>,
    /// The names of the end tags that matched no open element.
    pub unmatched_ends: Vec<Span>,
    /// Whether a repair relied on counting start and end tags. A stray end tag elsewhere in the
    /// chunk would change that count.
    pub used_tag_counts: bool,
    /// Whether more text could have changed the repair: the text breaks off, ends inside an
    /// element, or has enough end tags for a name whose tags were counted.
    depends_on_other_text: bool,
}

impl Recovered<'_> {
    /// Whether repairing this part alone gives the same result as repairing the whole chunk.
    pub fn is_independent(&self, frame: &Frame, is_last: bool) -> bool {
        let is_local = |fault: &Fault| match &fault.kind {
            // Well-known prefixes are too few to add up to the limit on namespaces.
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
        !self.depends_on_other_text
            && (is_last || self.ending == Ending::Open)
            && self.unmatched_ends.iter().all(ends_no_entry)
            && self.recovery.faults.iter().all(is_local)
    }
}

struct OpenElement {
    tag: Span,
    name: Span,
    first_child: Option<usize>,
    /// Where the first child with this element's own name starts. If an end tag is missing, that
    /// child was probably meant as a sibling.
    same_name_child: Option<usize>,
    /// How many prefixes were in scope before this element's start tag.
    outer_prefix_count: usize,
    /// Whether another fault explains a missing end tag: the start tag has no `>`, or the text
    /// breaks off.
    is_missing_end_explained: bool,
}

struct NestingRepair<'a> {
    frame: &'a Frame<'a>,
    lexer: Lexer<'a>,
    open: Vec<OpenElement>,
    /// Whether the chunk is known to end where the file meant it to.
    is_end_intended: bool,
    /// For each name, the number of start tags minus the number of end tags. Counted on first use.
    tag_balances: OnceCell<HashMap<&'a str, isize>>,
    /// Whether `lacks_end_tags` has ever returned false.
    found_enough_end_tags: Cell<bool>,
    recovered: Recovered<'a>,
}

/// Finds the faults in `span`, and the edits that repair them. Fails if a limit is exceeded.
pub fn recover<'a>(
    frame: &'a Frame<'a>,
    span: Span,
    may_be_cut_off: bool,
) -> Result<Recovered<'a>, Fault> {
    let recovery = Recovery::new(frame.text(), frame.prefixes.clone());
    let recovered = Recovered {
        recovery,
        span,
        ending: Ending::Open,
        children: Vec::new(),
        left_open: Vec::new(),
        unmatched_ends: Vec::new(),
        used_tag_counts: false,
        depends_on_other_text: false,
    };
    let lexer = Lexer::new(frame.text(), span);
    let mut repair = NestingRepair {
        frame,
        lexer,
        open: Vec::new(),
        is_end_intended: !may_be_cut_off,
        tag_balances: OnceCell::new(),
        found_enough_end_tags: Cell::new(false),
        recovered,
    };

    let mut nodes_in_chunk = 0;
    let mut nodes_in_entry = 0;
    let mut is_unfinished = false;
    while repair.recovered.ending == Ending::Open
        && let Some((token, span)) = repair.lexer.next()
    {
        let starts_entry =
            matches!(token, Token::Start { name, .. } if name.of(frame.text()) == frame.entry_name);
        nodes_in_chunk += 1;
        nodes_in_entry =
            if starts_entry || repair.open.is_empty() { 0 } else { nodes_in_entry + 1 };
        let limit = match () {
            () if nodes_in_chunk > limits::NODES_IN_CHUNK => Limit::NodesInChunk,
            () if nodes_in_entry > limits::NODES_IN_ENTRY => Limit::NodesInEntry,
            () if repair.open.len() > limits::DEPTH => Limit::Depth,
            () => {
                is_unfinished = token == Token::Unfinished;
                repair.token(token, span)?;
                continue;
            }
        };
        return Err(FaultKind::Limit(limit).at(Span::at(span.start(), 0)));
    }
    let breaks_off = repair.recovered.ending == Ending::Open && (may_be_cut_off || is_unfinished);
    repair.recovered.used_tag_counts = repair.tag_balances.get().is_some();
    repair.recovered.depends_on_other_text =
        breaks_off || !repair.open.is_empty() || repair.found_enough_end_tags.get();
    if breaks_off {
        let kept_end = repair.recovered.span.end();
        repair.drop_last_entry();
        if !may_be_cut_off {
            repair.fault(
                Syntax::Unreadable("this is opened and never closed").at(Span::at(kept_end, 1)),
            );
        }
    }
    repair.close_from(0, repair.recovered.span.end());
    repair.recovered.recovery.edits.sort_by_key(|edit| edit.span);
    Ok(repair.recovered)
}

impl<'a> NestingRepair<'a> {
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
        // Entries do not nest, so a new entry ends an open one that lacks its end tag.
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
                    parent.same_name_child.get_or_insert(tag.start());
                }
            }
        }
        let outer_prefix_count = self.recovered.recovery.prefixes.len();
        self.recovered.recovery.start_tag(tag, name, close)?;
        let is_missing_end_explained = close == Close::Missing;
        self.open.push(OpenElement {
            tag,
            name,
            first_child: None,
            same_name_child: None,
            outer_prefix_count,
            is_missing_end_explained,
        });
        if close == Close::SlashBracket {
            self.pop();
        }
        Ok(())
    }

    /// Whether this start tag was meant as an end tag, like the second tag of `<loc>…<loc>`.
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
        // The tag may be a typo for the innermost element's end tag, unless that comes next.
        let mistyped_element = self.open.last().filter(|open| {
            let open_name = self.text(open.name);
            let is_closed_next = match self.next_token() {
                Some(Token::End { name, .. }) => self.text(name) == open_name,
                _ => false,
            };
            let is_leaf = open.first_child.is_none() && !holds_elements(open_name);
            !is_closed_next
                && (is_leaf || spelling::is_typo(local_name(written), local_name(open_name)))
        });
        match mistyped_element.map(|open| open.name) {
            Some(start) => {
                let end_tag = format!("</{}>", self.text(start));
                self.recovered.recovery.recover(
                    Syntax::WrongEndTag { start }.at(name),
                    tag,
                    &end_tag,
                );
                self.pop();
            }
            None => self.recovered.recovery.recover(Syntax::StrayEndTag.at(name), tag, ""),
        }
    }

    /// The next token that is not whitespace. It is not consumed.
    fn next_token(&self) -> Option<Token> {
        let is_content =
            |&(token, span): &(Token, Span)| token != Token::Text || !is_blank(self.text(span));
        self.lexer.clone().find(is_content).map(|(token, _)| token)
    }

    /// The depth of the innermost open element with this name, within `MATCH_REACH`.
    fn find_open(&self, name: &str) -> Option<usize> {
        let depths = 0..self.open.len();
        let mut near = depths.clone().rev().take(MATCH_REACH).chain(depths.take(MATCH_REACH).rev());
        near.find(|&depth| self.text(self.open[depth].name) == name)
    }

    /// Whether the text has more start tags than end tags with this name.
    fn lacks_end_tags(&self, name: &str) -> bool {
        let balances = self.tag_balances.get_or_init(|| {
            let mut balances = HashMap::default();
            for (token, _) in
                Lexer::new(self.frame.text(), self.recovered.span).take(limits::NODES_IN_CHUNK)
            {
                match token {
                    Token::Start { close: Close::SlashBracket, .. } => {}
                    Token::Start { name, .. } => *balances.entry(self.text(name)).or_default() += 1,
                    Token::End { name, .. } => *balances.entry(self.text(name)).or_default() -= 1,
                    _ => {}
                }
            }
            balances
        });
        let lacks_end_tags = balances.get(name).is_some_and(|&balance| balance > 0);
        if !lacks_end_tags {
            self.found_enough_end_tags.set(true);
        }
        lacks_end_tags
    }

    fn pop(&mut self) {
        if let Some(element) = self.open.pop() {
            self.recovered.recovery.prefixes.truncate(element.outer_prefix_count);
        }
    }

    /// Closes the open elements from `depth` inwards. Each gets an end tag at the most likely
    /// place, which is `latest` unless its children suggest an earlier one.
    fn close_from(&mut self, depth: usize, latest: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.last()
        {
            let written = self.text(element.name);
            let before_children = if holds_elements(written) { None } else { element.first_child };
            let end = before_children.or(element.same_name_child).unwrap_or(latest);
            self.recovered.recovery.edits.push(Edit::insert(end, format!("</{written}>")));
            self.recovered.left_open.push(element.name);
            if !element.is_missing_end_explained {
                self.fault(Syntax::Unclosed.at(element.name));
            }
            self.pop();
        }
    }

    /// Drops the entry in which the text breaks off, and its faults, which the cut would explain.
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
        self.open.iter_mut().for_each(|element| element.is_missing_end_explained = true);
    }
}

fn is_like_root(written: &str, root: &str) -> bool {
    matches!(local_name(written), "urlset" | "sitemapindex") || spelling::is_typo(written, root)
}

fn holds_elements(name: &str) -> bool {
    let local = local_name(name);
    Kind::all().any(|kind| {
        kind.children().next().is_some() && kind.shape().name.eq_ignore_ascii_case(local)
    })
}
