//! `sitemaplint split`

use crate::parse::list::{ListContext, is_list};
use std::io::{self, Write};
use std::path::PathBuf;

use flate2::write::GzEncoder;

use super::Exit;
use super::output::note;
use crate::Error;
use crate::model::limits::PROTOCOL_ENTRIES;
use crate::parse::{self, Contents};
use crate::place::{self, Writer};
use crate::source::count;
use crate::split::{self, INDEX_NAME, Shard};
use crate::value::url::Address;

#[derive(clap::Args)]
pub struct Arguments {
    /// An XML or text sitemap, plain or gzip
    file: PathBuf,
    /// Where to write sitemap-1.xml, sitemap-2.xml, … and their index, sitemap.xml
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The public address of that folder
    #[arg(long, value_name = "URL")]
    base_url: Address,
    /// The most URLs in one file
    #[arg(long, value_name = "N", default_value_t = PROTOCOL_ENTRIES as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=PROTOCOL_ENTRIES as u64))]
    max_urls: u64,
    /// Compress the sitemaps, but not their index
    #[arg(long)]
    gzip: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let file = &arguments.file;
    let folder = &arguments.output;
    let writer = Writer::default();
    let contents = Contents::unpack(
        place::read_file(file, &writer)
            .map_err(|cause| Error::cannot("read", file.display(), cause))?,
    );
    let name = place::display(file);
    let context =
        ListContext { name: &name, address: Some(&arguments.base_url), ..ListContext::default() };
    if is_list(&contents.bytes, &context) {
        return Err(Error::cannot(
            "split",
            name,
            "it is a list of URLs, not a sitemap; `sitemaplint urls` writes its URLs as a text sitemap",
        ));
    }
    let document = parse::sitemap(&contents);
    let shards = split::shards(&document, arguments.max_urls as usize, arguments.gzip)
        .map_err(|cause| Error::cannot("split", file.display(), cause))?;
    let names: Vec<_> = shards.iter().map(|shard| shard.name.clone()).collect();
    let address = arguments.base_url.clone().into_folder();
    super::shards::write(folder, &address, &names, &writer, |number, out| {
        write_shard(&shards[number], arguments.gzip, out)
    })?;
    note(format_args!(
        "Wrote {} to {} and their index, {}",
        count(document.entries().count(), "URL"),
        count(shards.len(), "sitemap"),
        folder.join(INDEX_NAME).display()
    ));
    Ok(Exit::Passed)
}

fn write_shard(shard: &Shard, is_compressed: bool, out: &mut dyn Write) -> io::Result<()> {
    let write = |out: &mut dyn Write| {
        shard.pieces.iter().try_for_each(|piece| out.write_all(piece.as_bytes()))
    };
    if !is_compressed {
        return write(out);
    }
    let mut encoder = GzEncoder::new(out, flate2::Compression::default());
    write(&mut encoder).and_then(|()| encoder.try_finish())
}
