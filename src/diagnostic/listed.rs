//! Which URLs a run's sitemaps list, in the little room that an HTML report has for that.

/// Up to here, a URL is mistaken for a listed one less than once in twenty thousand times.
const MOST_URLS: usize = 200_000;

#[derive(Clone, Debug, Default)]
pub struct ListedUrls(Vec<u32>);

impl ListedUrls {
    /// FNV-1a of the decoded bytes, which the report's script can compute too.
    pub fn hash(url: &str) -> u32 {
        let bytes = percent_encoding::percent_decode_str(url);
        bytes.fold(2_166_136_261, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
    }

    pub fn add<'a>(&mut self, urls: impl Iterator<Item = &'a str>) {
        let room = (MOST_URLS + 1).saturating_sub(self.0.len());
        self.0.extend(urls.take(room).map(Self::hash));
    }

    pub fn append(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }

    /// `None` when there were too many.
    pub fn hashes(&self) -> Option<&[u32]> {
        (self.0.len() <= MOST_URLS).then_some(&self.0)
    }
}
