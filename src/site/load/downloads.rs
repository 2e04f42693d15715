//! Fetches and parses sitemaps in parallel, and keeps each response until its turn comes.

use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashMap;
use itertools::Itertools;

use crate::Error;
use crate::fetch::Fallible;
use crate::fetch::{Mount, Need, RedirectChain, Workers, interpret};
use crate::model::{FetchError, limits};
use crate::pages::Hop;
use crate::parse::{Contents, Parsed};
use crate::source::Reading;
use crate::value::url::Address;

/// The size limit of a wave, so that memory grows with the number of cores, not with the site.
pub fn wave_bytes() -> usize {
    const FOR_EACH_THREAD: usize = 4 << 20;
    FOR_EACH_THREAD * rayon::current_num_threads().min(16)
}

/// The responses of one site, by the name of what was requested. Nothing is requested twice.
pub struct Downloads<'a> {
    mount: &'a Mount,
    workers: Option<Workers>,
    by_name: HashMap<String, Download>,
}

enum Download {
    Redirect(Hop),
    Failed(FetchError),
    /// `None` once the file was taken.
    File(Option<Box<Fetched>>),
}

pub struct Fetched {
    pub parsed: Parsed,
    pub hash: u64,
    pub is_repeatable: bool,
    /// Whether it came with `Content-Encoding: gzip`.
    pub was_unpacked: bool,
}

/// How far a URL's redirects are known.
pub enum Status {
    /// This URL, which is the first or one that it redirects to, is still to be requested.
    Pending(Address),
    /// They end on the file at this URL.
    Arrived(Address),
    Failed(FetchError),
}

impl<'a> Downloads<'a> {
    pub fn new(mount: &'a Mount) -> Self {
        Self { mount, workers: None, by_name: HashMap::default() }
    }

    pub fn status(&self, url: &Address) -> Status {
        let mut chain = RedirectChain::new(url);
        loop {
            match self.by_name.get(&self.mount.place.name(chain.end())) {
                None => return Status::Pending(chain.end().clone()),
                Some(Download::File(_)) => return Status::Arrived(chain.end().clone()),
                Some(Download::Failed(error)) => return Status::Failed(chain.blame(error.clone())),
                Some(Download::Redirect(hop)) => {
                    if let Err(error) = chain.follow(self.mount, hop) {
                        return Status::Failed(error);
                    }
                }
            }
        }
    }

    /// Requests the URLs in order, until the wave is full. The first is always requested.
    pub fn fetch(&mut self, urls: Vec<Address>) -> Result<(), Error> {
        let mount = self.mount;
        let place = &*self.mount.place;
        let workers = match &mut self.workers {
            Some(workers) => workers,
            unstarted => unstarted.insert(Workers::for_place(place.kind())?),
        };
        let bytes = AtomicUsize::new(0);
        let most_bytes = wave_bytes();
        let named = urls.into_iter().map(|url| (place.name(&url), url));
        let admitted = named.unique_by(|(name, _)| name.clone()).map_while(|(name, url)| {
            let expected = place.size(&url).unwrap_or(0);
            let taken = bytes.fetch_add(expected, Ordering::Relaxed);
            let has_room = taken == 0 || taken + expected < most_bytes;
            has_room.then_some(((name, expected), url))
        });
        let fetch = |(name, expected): &(String, usize), url: &Address| {
            let _reading = Reading::of(name);
            let download = download(mount, url).unwrap_or_else(Download::Failed);
            if let Download::File(Some(file)) = &download {
                let actual = file.parsed.contents().bytes.len();
                bytes.fetch_add(actual.saturating_sub(*expected), Ordering::Relaxed);
            }
            download
        };
        let downloads = workers.send(admitted, fetch);
        self.by_name.extend(downloads.into_iter().map(|((name, _), download)| (name, download)));
        Ok(())
    }

    /// Takes the file that arrived under this name. A second call gives `None`.
    pub fn take(&mut self, name: &str) -> Option<Box<Fetched>> {
        match self.by_name.get_mut(name)? {
            Download::File(file) => file.take(),
            _ => None,
        }
    }

    /// Keeps a file that was rejected as a wrong guess, since an index may still name it.
    pub fn put_back(&mut self, name: String, file: Box<Fetched>) {
        self.by_name.insert(name, Download::File(Some(file)));
    }
}

impl From<FetchError> for Download {
    fn from(error: FetchError) -> Self {
        Self::Failed(error)
    }
}

impl Fallible for Download {
    fn error(&self) -> Option<&FetchError> {
        if let Self::Failed(error) = self { Some(error) } else { None }
    }
}

fn download(mount: &Mount, url: &Address) -> Result<Download, FetchError> {
    let response = mount.place.get(url, Need::File(limits::BYTES))?;
    if let Some(hop) = interpret(mount, url, &response)? {
        return Ok(Download::Redirect(hop));
    }
    let was_unpacked =
        response.header("content-encoding").is_some_and(|name| name.contains("gzip"));
    let (parsed, hash) = Parsed::sitemap_and_hash(Contents::unpack(response.body));
    let file = Fetched { parsed, hash, is_repeatable: response.is_repeatable, was_unpacked };
    Ok(Download::File(Some(Box::new(file))))
}
