//! robots.txt, with spans.

use super::Contents;
use crate::model::{Directive, Document, FaultKind, Format, Group, Kind, Run, limits};
use crate::source::{Source, Span, lines};

struct Field {
    line: Span,
    name: Span,
    value: Span,
}

fn fields(text: &str) -> impl Iterator<Item = Field> {
    lines(text).take_while(|line| line.end() <= limits::ROBOTS_BYTES).filter_map(|line| {
        let code = line.of(text).split('#').next()?;
        let colon = code.find(':')?;
        let line = Span::at(line.start(), code.len());
        Some(Field {
            name: Span::at(line.start(), colon).trimmed(text),
            value: Span::new(line.start() + colon + 1, line.end()).trimmed(text),
            line: line.trimmed(text),
        })
    })
}

/// The file as a list of the sitemaps that it names.
pub fn document(contents: &Contents) -> Document<'_> {
    let source = Source::decode(&contents.bytes);
    let (mut run, mut faults) = (Run::default(), Vec::new());
    for field in fields(&source.text) {
        match &*field.name.of(&source.text).to_ascii_lowercase() {
            "sitemap" => {}
            "site-map" => {
                let misspelled =
                    FaultKind::Misspelled { meant: Kind::RobotsLoc, end: None, is_certain: true };
                faults.push(misspelled.at(field.name));
            }
            _ => continue,
        }
        run.add_line(
            [Kind::RobotsLine, Kind::RobotsLoc],
            &source.text,
            field.line,
            field.value,
            false,
        );
    }
    let runs = if run.is_empty() { Vec::new() } else { vec![run] };
    Document { runs, faults, ..Document::new(source, Format::Robots) }
}

pub fn groups(text: &str) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut is_naming_agents = false;
    for field in fields(text) {
        let value = field.value.of(text);
        match &*field.name.of(text).to_ascii_lowercase() {
            "user-agent" => {
                if !std::mem::replace(&mut is_naming_agents, true) {
                    groups.push(Group::default());
                }
                let in_token = |c: char| c.is_ascii_alphabetic() || matches!(c, '-' | '_' | '*');
                let token = value.split(|c| !in_token(c)).next().unwrap_or_default();
                if let Some(group) = groups.last_mut() {
                    group.agents.push(token.to_owned());
                }
            }
            name @ ("allow" | "disallow") => {
                is_naming_agents = false;
                if let Some(group) = groups.last_mut().filter(|_| !value.is_empty()) {
                    group.directives.push(Directive::new(name == "allow", value, field.line));
                }
            }
            _ => {}
        }
    }
    groups
}
