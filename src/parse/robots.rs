//! robots.txt, with spans.

use super::Contents;
use crate::model::{ChunkBuilder, Directive, Document, FaultKind, FileFormat, Group, Kind, limits};
use crate::source::{Source, Span, lines};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Agent,
    Allow,
    Disallow,
    Sitemap,
    CrawlDelay,
}

/// Each key with its correct spelling, followed by the misspellings that Google accepts.
const KEYS: [(Key, &[&str]); 5] = [
    (Key::Agent, &["User-agent", "useragent", "user agent"]),
    (Key::Allow, &["Allow"]),
    (Key::Disallow, &["Disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"]),
    (Key::Sitemap, &["Sitemap", "site-map"]),
    (Key::CrawlDelay, &["Crawl-delay"]),
];
const TEMPLATE_TAGS: [&str; 3] = ["{{", "{%", "<%"];

struct Field {
    key: Key,
    line: Span,
    name: Span,
    value: Span,
    /// The correct spelling, if the name is misspelled or lacks its colon.
    meant: Option<&'static str>,
}

/// The lines that crawlers read, without their comments.
fn lines_without_comments(text: &str) -> impl Iterator<Item = Span> {
    let read = lines(text).take_while(|line| line.end() <= limits::ROBOTS_BYTES);
    read.map(|line| {
        Span::at(line.start(), line.of(text).find('#').unwrap_or(line.len())).trimmed(text)
    })
}

/// As Google's parser reads it: a key matches by its start, and two words need no colon.
fn field(text: &str, line: Span) -> Option<Field> {
    let written = line.of(text);
    let colon = written.find(':');
    let separator = match colon {
        Some(colon) => colon,
        None if written.split_whitespace().count() == 2 => written.find([' ', '\t'])?,
        None => return None,
    };
    let name = Span::at(line.start(), separator).trimmed(text);
    let starts_with = |spelling: &&str| {
        name.of(text)
            .get(..spelling.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(spelling))
    };
    let &(key, spellings) = KEYS.iter().find(|(_, spellings)| spellings.iter().any(starts_with))?;
    let is_right = colon.is_some() && name.of(text).eq_ignore_ascii_case(spellings[0]);
    Some(Field {
        key,
        line,
        name,
        value: Span::new(line.start() + separator + 1, line.end()).trimmed(text),
        // Google reads no `Crawl-delay`, however it is spelled.
        meant: (!is_right && key != Key::CrawlDelay).then_some(spellings[0]),
    })
}

fn fields(text: &str) -> impl Iterator<Item = Field> {
    lines_without_comments(text).filter_map(|line| field(text, line))
}

/// Finds a template tag that was not rendered. Braces in a rule's path do not count, since sites
/// block the URLs that their own broken templates made.
fn template_tag(text: &str) -> Option<Span> {
    let starts_with_tag = |line: &Span| {
        TEMPLATE_TAGS.iter().any(|tag| line.of(text).starts_with(tag))
            || (line.start() == 0 && line.of(text) == "---")
    };
    let has_tag = |value: &Span| TEMPLATE_TAGS.iter().any(|tag| value.of(text).contains(tag));
    lines_without_comments(text).find(starts_with_tag).or_else(|| {
        fields(text)
            .filter(|field| field.key == Key::Sitemap)
            .map(|field| field.value)
            .find(has_tag)
    })
}

/// A `Sitemap:` that was appended to a file with no final line end.
fn glued_sitemap_key(text: &str, line: Span) -> Option<Span> {
    let lower = line.of(text).to_ascii_lowercase();
    let (offset, key) = lower.rmatch_indices("sitemap:").find(|(offset, key)| {
        *offset > 0 && lower[offset + key.len()..].trim_start().starts_with("http")
    })?;
    Some(Span::at(line.start() + offset, key.len()))
}

/// The file as a list of the sitemaps that it names.
pub fn document(contents: &Contents) -> Document<'_> {
    let source = Source::decode(&contents.bytes);
    let mut chunk = ChunkBuilder::default();
    let mut faults = Vec::new();
    let fault = match &contents.fault {
        Some(_) => Some(FaultKind::Unread("it does not unpack").at(Span::FILE)),
        None => template_tag(&source.text).map(|tag| FaultKind::Template.at(tag)),
    };
    if let Some(fault) = fault {
        return Document { faults: vec![fault], ..Document::new(source, FileFormat::Robots) };
    }
    if super::starts_like_html(source.text.as_bytes()) {
        faults.push(FaultKind::RobotsAsHtml.at(Span::FILE));
    }
    for line in lines_without_comments(&source.text) {
        let field = field(&source.text, line);
        faults.extend(
            field.as_ref().and_then(|field| {
                Some(FaultKind::RobotsTypo { meant: field.meant? }.at(field.name))
            }),
        );
        faults.extend(
            glued_sitemap_key(&source.text, line).map(|span| FaultKind::GluedSitemapLine.at(span)),
        );
        let Some(field) = field.filter(|field| field.key == Key::Sitemap) else { continue };
        chunk.add_line(
            [Kind::RobotsLine, Kind::RobotsLoc],
            &source.text,
            field.line,
            field.value,
            false,
        );
    }
    let chunks = if chunk.entries() == 0 { Vec::new() } else { vec![chunk.finish(&source.text)] };
    Document { chunks, faults, ..Document::new(source, FileFormat::Robots) }
}

pub fn groups(text: &str) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut is_naming_agents = false;
    for field in fields(text) {
        let value = field.value.of(text);
        match field.key {
            Key::Agent => {
                if !std::mem::replace(&mut is_naming_agents, true) {
                    groups.push(Group::default());
                }
                let in_token = |c: char| c.is_ascii_alphabetic() || matches!(c, '-' | '_');
                let is_everyone = value.split_whitespace().next() == Some("*");
                let token = if is_everyone {
                    "*"
                } else {
                    value.split(|c| !in_token(c)).next().unwrap_or_default()
                };
                groups.last_mut().into_iter().for_each(|group| group.agents.push(token.to_owned()));
            }
            Key::Allow | Key::Disallow => {
                is_naming_agents = false;
                let Some(group) = groups.last_mut() else { continue };
                if value.is_empty() {
                    continue;
                }
                let allows = field.key == Key::Allow;
                group.directives.push(Directive::new(allows, value, field.line));
                // Allowing an index file also allows its folder, and nothing else in it.
                let index = value
                    .rsplit_once('/')
                    .filter(|(_, name)| allows && name.starts_with("index.htm"));
                group.directives.extend(
                    index.map(|(folder, _)| {
                        Directive::new(true, &format!("{folder}/$"), field.line)
                    }),
                );
            }
            Key::CrawlDelay => {
                groups
                    .last_mut()
                    .into_iter()
                    .for_each(|group| group.crawl_delay = value.parse().ok());
            }
            Key::Sitemap => {}
        }
    }
    groups
}
