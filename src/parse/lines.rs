//! Text sitemaps: a URL on each line.

use rayon::prelude::*;

use super::is_garbled;
use crate::model::limits::{self, Limit};
use crate::model::{Chunk, ChunkBuilder, Document, FaultKind, FileFormat, Kind};
use crate::source::{Source, Span, is_blank, lines, trim};

pub fn read(document: &mut Document, chunk_bytes: usize) {
    let text = document.text();
    let is_like_url =
        |line: &str| line.contains("://") || line.starts_with('/') || line.starts_with("www.");
    let is_data = trim(text).starts_with(['{', '[']);
    if is_data || !lines(text).any(|line| is_like_url(trim(line.of(text)))) {
        let first_line = lines(text).map(|line| line.trimmed(text)).find(|line| !line.is_empty());
        return document.abandon(FaultKind::NoUrls.at(first_line.unwrap_or_default()));
    }
    let (listed, blank): (Vec<_>, Vec<_>) = lines(text.trim_end())
        .take(limits::ENTRIES_AND_FAULTS + 1)
        .partition(|line| !is_blank(line.of(text)));
    if listed.len() + blank.len() > limits::ENTRIES_AND_FAULTS {
        return document.abandon(FaultKind::Limit(Limit::EntriesAndFaults).at(Span::FILE));
    }
    let lines_in_chunk = (listed.len().saturating_mul(chunk_bytes) / text.len()).max(1);
    document.chunks =
        listed.par_chunks(lines_in_chunk).map(|lines| chunk(&document.source, lines)).collect();
    document.faults.extend(blank.first().map(|&line| FaultKind::BlankLine.at(line)));
    document.format = FileFormat::Text;
}

fn chunk(source: &Source, lines: &[Span]) -> Chunk {
    let mut chunk = ChunkBuilder::default();
    for &line in lines {
        let is_spoiled = is_garbled(source, line.of(&source.text));
        chunk.add_line([Kind::Url, Kind::Loc], &source.text, line, line, is_spoiled);
    }
    chunk.finish(&source.text)
}
