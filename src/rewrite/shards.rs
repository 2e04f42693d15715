//! Gathers entries into files that respect the protocol's limits.

use std::io::{self, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::{DeflateEncoder, GzEncoder};
use itertools::Itertools;

use super::xml::Part;
use crate::model::limits::{ARTICLES_IN_FILE, PROTOCOL_BYTES, PROTOCOL_ENTRIES};
use crate::model::{Kind, Namespace};
use crate::value::url::encode_for_sitemap;

/// Enough for the XML declaration, the root's tags and every namespace.
const FRAME_BYTES: usize = 1000;
const IN_MEMORY: &str = "writing to memory does not fail";

/// One sitemap file.
pub struct Shard {
    /// Its entries. They are held compressed, since a site's sitemaps may total a gigabyte.
    packed_body: Box<[u8]>,
    namespaces: Vec<Namespace>,
}

impl Shard {
    pub fn write(&self, is_packed: bool, out: &mut dyn Write) -> io::Result<()> {
        if !is_packed {
            return self.write_xml(out);
        }
        let mut encoder = GzEncoder::new(out, Compression::default());
        self.write_xml(&mut encoder)?;
        encoder.finish().map(drop)
    }

    fn write_xml(&self, out: &mut dyn Write) -> io::Result<()> {
        let declare = |own: &Namespace| format!(" xmlns:{}=\"{}\"", own.prefix(), own.uri());
        let declarations = self.namespaces.iter().map(declare).join("");
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
        writeln!(out, "<urlset xmlns=\"{}\"{declarations}>", Namespace::Sitemap.uri())?;
        io::copy(&mut DeflateDecoder::new(&self.packed_body[..]), out)?;
        writeln!(out, "</urlset>")
    }
}

#[derive(Default)]
pub struct Shards {
    closed: Vec<Shard>,
    open: OpenShard,
}

struct OpenShard {
    body: DeflateEncoder<Vec<u8>>,
    /// The size of `body`, unpacked.
    bytes: usize,
    entries: usize,
    articles: usize,
    namespaces: Vec<Namespace>,
}

impl Default for OpenShard {
    fn default() -> Self {
        let body = DeflateEncoder::new(Vec::new(), Compression::default());
        Self { body, bytes: 0, entries: 0, articles: 0, namespaces: Vec::new() }
    }
}

impl Shards {
    pub fn add(&mut self, url: &str, parts: &[Part]) {
        let children: String = parts.iter().map(|part| part.xml.as_str()).collect();
        let loc = htmlize::escape_all_quotes(encode_for_sitemap(url));
        let entry = format!("  <url><loc>{loc}</loc>{children}</url>\n");
        let articles = parts.iter().filter(|part| part.kind == Kind::News).count();
        if self.open.entries == PROTOCOL_ENTRIES
            || self.open.articles + articles > ARTICLES_IN_FILE
            || self.open.bytes + entry.len() + FRAME_BYTES > PROTOCOL_BYTES
        {
            self.close();
        }
        let open = &mut self.open;
        open.body.write_all(entry.as_bytes()).expect(IN_MEMORY);
        open.bytes += entry.len();
        open.entries += 1;
        open.articles += articles;
        for namespace in parts.iter().filter_map(|part| part.kind.shape().namespace) {
            if !namespace.prefix().is_empty() && !open.namespaces.contains(&namespace) {
                open.namespaces.push(namespace);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Shard> {
        self.close();
        self.closed
    }

    fn close(&mut self) {
        let OpenShard { body, entries: 1.., namespaces, .. } = std::mem::take(&mut self.open)
        else {
            return;
        };
        let packed_body = body.finish().expect(IN_MEMORY)[..].into();
        self.closed.push(Shard { packed_body, namespaces });
    }
}
