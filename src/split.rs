//! Cutting a sitemap into shards that respect the protocol's limits, and their index.

use crate::model::limits::{PROTOCOL_BYTES, PROTOCOL_ENTRIES};
use crate::model::{Coverage, Document, FaultKind, FileFormat, Namespace, Syntax};
use crate::source::{Encoding, thousands};
use crate::value::url::Address;

pub const INDEX_NAME: &str = "sitemap.xml";

/// A file to write, as the pieces of its text.
pub struct Shard<'a> {
    pub name: String,
    pub pieces: [&'a str; 4],
}

/// Each shard has the original's text before the first entry, a run of its entries, and the
/// original's closing text.
pub fn shards<'a>(
    document: &'a Document,
    most_urls: usize,
    is_compressed: bool,
) -> Result<Vec<Shard<'a>>, String> {
    require_sound(document)?;
    let text = document.text();
    let bom = document.source.bom;
    let mut entries = document.entries().map(|entry| entry.span()).peekable();
    let first = *entries.peek().ok_or("it lists nothing")?;
    let is_xml = document.format == FileFormat::UrlSet;
    let body_start = if is_xml { text[..first.start()].trim_end().len() } else { first.start() };
    let body_end = document.top_level_nodes().last().map_or(first, |last| last.span()).end();
    let opening = &text[..body_start];
    let closing = &text[body_end..];
    let room = PROTOCOL_BYTES.saturating_sub(bom.len() + opening.len() + closing.len());
    let extension = if is_xml { "xml" } else { "txt" };
    let mut shards = Vec::new();
    let mut start = body_start;
    while let Some(next) = entries.peek() {
        start = if is_xml { start } else { next.start() };
        let fitting = std::iter::from_fn(|| entries.next_if(|entry| entry.end() - start <= room))
            .take(most_urls);
        let end = fitting
            .last()
            .ok_or_else(|| {
                format!("one entry alone is over the limit of {} bytes", thousands(PROTOCOL_BYTES))
            })?
            .end();
        // What follows the last entry, such as a script, stays if there is room for it.
        let end = if entries.peek().is_none() && body_end - start <= room { body_end } else { end };
        shards.push(Shard {
            name: shard_name(shards.len() + 1, extension, is_compressed),
            pieces: [bom, opening, &text[start..end], closing],
        });
        start = end;
    }
    if shards.len() > PROTOCOL_ENTRIES {
        return Err(format!(
            "an index may list only {} sitemaps; raise `--max-urls`",
            thousands(PROTOCOL_ENTRIES)
        ));
    }
    Ok(shards)
}

pub fn shard_name(number: usize, extension: &str, is_compressed: bool) -> String {
    format!("sitemap-{number}.{extension}{}", if is_compressed { ".gz" } else { "" })
}

pub fn index(names: &[String], folder: &Address) -> String {
    let entry = |name: &String| {
        format!(
            "  <sitemap><loc>{}</loc></sitemap>\n",
            htmlize::escape_all_quotes(folder.descend(name).as_str())
        )
    };
    let namespace = Namespace::Sitemap.uri();
    let entries = names.iter().map(entry).collect::<String>();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<sitemapindex \
         xmlns=\"{namespace}\">\n{entries}</sitemapindex>\n"
    )
}

fn require_sound(document: &Document) -> Result<(), String> {
    let breaks_entry_boundaries = |kind: &FaultKind| match kind {
        FaultKind::Syntax(Syntax::UnknownEntity { .. } | Syntax::IllegalCharacter) => false,
        FaultKind::Syntax(syntax) => !syntax.is_harmless(),
        kind => matches!(kind, FaultKind::MissingRoot(_)),
    };
    let gate_failure = match (document.coverage(), document.format) {
        (Coverage::Partial(why) | Coverage::Unread(why), _) => why,
        (_, FileFormat::Index) => {
            return Err("it is an index; name its sitemaps in several indexes instead".into());
        }
        (_, format) if format.is_feed() => return Err("it is a feed, not a list of URLs".into()),
        _ if document.source.encoding != Encoding::Utf8 => "it is not UTF-8",
        _ if document.has_fault(breaks_entry_boundaries) => "its XML is broken",
        _ => return Ok(()),
    };
    Err(format!("{gate_failure}; `sitemaplint check` says more"))
}
