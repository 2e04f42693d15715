//! Unpacks files. gzip is detected by its magic bytes, never by a file's name.

use std::io::{self, BufRead, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::model::FaultKind;
use crate::model::limits::{self, Limit};

const MAGIC: &[u8] = b"\x1f\x8b";
/// Compressing twice is a common mistake. The limit stops a file that unpacks to itself.
const MOST_LAYERS: usize = 3;
const MOST_PREVIEWED: u64 = 256 << 10;
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "zip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"7z\xbc\xaf", "7z"),
];

/// What a wrong route or a fallback sends in place of a sitemap.
const OTHER_CONTENT: [(&[u8], &str); 5] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF8", "a GIF image"),
    (b"RIFF", "a WebP image or a video"),
    (b"%PDF", "a PDF document"),
];

/// A file's bytes, unpacked.
#[derive(Default)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub gzip_layers: usize,
    /// Why there are no bytes.
    pub(super) fault: Option<FaultKind>,
}

impl Contents {
    pub fn unpack(mut bytes: Vec<u8>) -> Self {
        let refuse = |fault| Self { fault: Some(fault), ..Self::default() };
        let mut gzip_layers = 0;
        while bytes.starts_with(MAGIC) && bytes.len() <= limits::BYTES {
            if gzip_layers == MOST_LAYERS {
                return refuse(FaultKind::BrokenGzip("it is compressed over and over".into()));
            }
            match gunzip_file(&bytes) {
                Ok(unpacked) => {
                    bytes = unpacked;
                    gzip_layers += 1;
                }
                Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    return refuse(FaultKind::BrokenGzip("it is cut off".into()));
                }
                Err(cause) => return refuse(FaultKind::BrokenGzip(cause.to_string().into())),
            }
        }
        if bytes.len() > limits::BYTES {
            return refuse(FaultKind::Limit(Limit::Bytes));
        }
        if let Some((_, content)) = OTHER_CONTENT.iter().find(|(magic, _)| bytes.starts_with(magic))
        {
            return refuse(FaultKind::OtherContent(content));
        }
        match OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            Some((_, format)) => refuse(FaultKind::OtherCompression(format)),
            None => Self { bytes, gzip_layers, fault: None },
        }
    }

    /// Unpacks at most `most + 1` bytes, for a file of which only the start is needed.
    pub fn unpack_start(bytes: Vec<u8>, most: usize) -> Self {
        if !bytes.starts_with(MAGIC) {
            return Self { bytes, ..Self::default() };
        }
        let mut unpacked = Vec::new();
        match gunzip(&bytes[..], most + 1, &mut unpacked) {
            Ok(()) => Self { bytes: unpacked, gzip_layers: 1, fault: None },
            Err(cause) => Self {
                fault: Some(FaultKind::BrokenGzip(cause.to_string().into())),
                ..Self::default()
            },
        }
    }

    /// Unpacks the start of a file from its first bytes.
    pub(super) fn preview(bytes: &[u8]) -> Vec<u8> {
        if !bytes.starts_with(MAGIC) {
            return bytes.to_vec();
        }
        let mut preview = Vec::new();
        // The stream is cut short on purpose, so an error only ends the preview.
        let _ = GzDecoder::new(bytes).take(MOST_PREVIEWED).read_to_end(&mut preview);
        preview
    }

    /// The bytes compressed as often as they were when read.
    pub fn pack(self) -> io::Result<Vec<u8>> {
        (0..self.gzip_layers).try_fold(self.bytes, |bytes, _| gzip(&bytes, Compression::default()))
    }

    /// A small copy that `unpack` turns back into these bytes.
    pub fn compressed_copy(&self) -> Box<[u8]> {
        // Level 1 uses only fixed Huffman codes, and leaves a larger copy.
        gzip(&self.bytes, Compression::new(2)).as_deref().unwrap_or(&self.bytes).into()
    }

    pub fn hash(&self) -> u64 {
        let pieces = self.bytes.par_chunks(1 << 20).enumerate();
        pieces
            .map(|(number, piece)| xxh3_64_with_seed(piece, number as u64))
            .reduce(|| 0, u64::wrapping_add)
    }
}

fn gzip(bytes: &[u8], level: Compression) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// Unpacks up to one byte past the limit. Only blank bytes may follow the last member.
fn gunzip_file(mut packed: &[u8]) -> io::Result<Vec<u8>> {
    // A gzip stream ends with its unpacked size. Reserve that much, up to a plausible ratio.
    let stated = packed.last_chunk().map_or(0, |&size| u32::from_le_bytes(size) as usize);
    let mut unpacked =
        Vec::with_capacity(stated.min(packed.len().saturating_mul(100)).min(limits::BYTES) + 1);
    gunzip(&mut packed, limits::BYTES + 1, &mut unpacked)?;
    if unpacked.len() <= limits::BYTES && !packed.iter().all(|byte| b"\0 \r\n".contains(byte)) {
        return Err(io::Error::other("other bytes follow the compressed data"));
    }
    Ok(unpacked)
}

/// Unpacks one member after another, until there are `most` bytes. What follows the last member is
/// left unread: `MultiGzDecoder` would call a final newline a truncation.
pub fn gunzip(mut packed: impl BufRead, most: usize, unpacked: &mut Vec<u8>) -> io::Result<()> {
    loop {
        GzDecoder::new(&mut packed).take((most - unpacked.len()) as u64).read_to_end(unpacked)?;
        if unpacked.len() == most || packed.fill_buf()?.first() != MAGIC.first() {
            return Ok(());
        }
    }
}

#[test]
fn every_member_is_read_and_only_blanks_may_follow() {
    let member = |text: &str| gzip(text.as_bytes(), Compression::fast()).unwrap();
    let packed = |after: &str| [member("a"), member("b"), after.into()].concat();
    assert_eq!(Contents::unpack(packed("\r\n")).bytes, b"ab");
    assert_eq!(Contents::unpack_start(packed(""), 10).bytes, b"ab");
    assert!(matches!(Contents::unpack(packed("c")).fault, Some(FaultKind::BrokenGzip(_))));
}
