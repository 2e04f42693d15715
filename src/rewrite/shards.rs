//! Gathers entries into files that respect the protocol's limits.

use std::io::{self, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use itertools::Itertools;

use super::xml::Part;
use crate::model::limits::{PROTOCOL_BYTES, PROTOCOL_ENTRIES};
use crate::model::{Kind, Namespace};

const MOST_ARTICLES: usize = 1000;
/// Enough for the XML declaration, the root's tags and every namespace.
const FRAME_BYTES: usize = 1000;

/// One sitemap file. It is held compressed, since a site's sitemaps may total a gigabyte.
pub struct Shard(Vec<u8>);

impl Shard {
    pub fn write(&self, is_packed: bool, out: &mut dyn Write) -> io::Result<()> {
        if is_packed {
            out.write_all(&self.0)
        } else {
            io::copy(&mut GzDecoder::new(&self.0[..]), out).map(drop)
        }
    }
}

#[derive(Default)]
pub struct Shards {
    closed: Vec<Shard>,
    open: OpenShard,
}

#[derive(Default)]
struct OpenShard {
    body: String,
    entries: usize,
    articles: usize,
    namespaces: Vec<Namespace>,
}

impl Shards {
    pub fn add(&mut self, url: &str, parts: &[Part]) {
        let children: String = parts.iter().map(|part| part.xml.as_str()).collect();
        let entry =
            format!("  <url><loc>{}</loc>{children}</url>\n", htmlize::escape_all_quotes(url));
        let articles = parts.iter().filter(|part| part.kind == Kind::News).count();
        if self.open.entries == PROTOCOL_ENTRIES
            || self.open.articles + articles > MOST_ARTICLES
            || self.open.body.len() + entry.len() + FRAME_BYTES > PROTOCOL_BYTES
        {
            self.close();
        }
        let open = &mut self.open;
        open.body += &entry;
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
        let declare = |own: &Namespace| format!(" xmlns:{}=\"{}\"", own.prefix(), own.uri());
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let written = write!(
            encoder,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"{}\"{}>\n{body}</urlset>\n",
            Namespace::Sitemap.uri(),
            namespaces.iter().map(declare).join("")
        );
        let packed =
            written.and_then(|()| encoder.finish()).expect("writing to memory does not fail");
        self.closed.push(Shard(packed));
    }
}
