//! Writes shards and their index, all or none.

use std::io::{self, Write};
use std::path::Path;

use crate::Error;
use crate::place::Writer;
use crate::split::{self, INDEX_NAME};
use crate::value::url::Address;

/// `write_shard` gets a position in `names`. `address` is where the folder will be published.
pub fn write(
    folder: &Path,
    address: &Address,
    names: &[String],
    writer: &Writer,
    write_shard: impl Fn(usize, &mut dyn Write) -> io::Result<()> + Sync,
) -> Result<(), Error> {
    let index = split::index(names, address);
    // The index comes last, so that it never names a file that is not there yet.
    let paths: Vec<_> = names
        .iter()
        .map(String::as_str)
        .chain([INDEX_NAME])
        .map(|name| folder.join(name))
        .collect();
    writer.write_all(&paths, |number, out| match number < names.len() {
        true => write_shard(number, out),
        false => out.write_all(index.as_bytes()),
    })
}
