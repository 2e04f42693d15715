//! Opens a place for each path or URL that the user named.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::folder::Folder;
use super::memory::Memory;
use super::server::{Client, Server};
use super::write::Writer;
use crate::Error;
use crate::Settings;
use crate::fetch::names::is_site_url;
use crate::fetch::names::marks_a_site;
use crate::site::Input;
use crate::value::url::{Address, starts_with_web_scheme};

/// What the user named.
#[derive(Clone)]
pub enum Target {
    /// A file or a folder.
    Path(PathBuf),
    /// A site or a sitemap.
    Url {
        url: Address,
        written: String,
    },
    Stream(Memory),
}

impl Target {
    pub fn named(name: &OsStr) -> Result<Self, Error> {
        match name.to_str().filter(|name| starts_with_web_scheme(name)) {
            Some(url) => Self::url(url),
            None => Ok(Self::Path(name.into())),
        }
    }

    pub fn address(&self) -> Option<&Address> {
        if let Self::Url { url, .. } = self { Some(url) } else { None }
    }

    pub fn url(url: &str) -> Result<Self, Error> {
        if url.split('/').nth(2).is_some_and(|authority| authority.contains('@')) {
            return Err(Error::new(
                "a URL may not hold a password; pass `--user NAME:PASSWORD` instead",
            ));
        }
        Ok(Self::Url { url: url.parse().map_err(Error::new)?, written: url.to_owned() })
    }

    /// As the user wrote it.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Url { written, .. } => written.clone(),
            Self::Stream(memory) => memory.input().name,
        }
    }
}

/// Opens the places of one run.
#[derive(Clone, Default)]
pub struct Opener {
    pub client: Arc<Client>,
    pub writer: Writer,
}

impl Opener {
    /// Applies the `delay` of these settings, unless a longer delay is already set.
    pub fn keep_pace_of(&self, settings: &Settings) {
        self.client.pace.slow_to(settings.delay.unwrap_or_default());
    }

    /// The files that are named in one folder, or on one server, become one input.
    pub fn inputs(&self, targets: &[Target]) -> Vec<Input> {
        let mut inputs: Vec<Input> = Vec::new();
        let mut files = BTreeMap::<_, Vec<&Path>>::new();
        for target in targets.iter().unique_by(|target| target.name()) {
            let input = match target {
                Target::Path(path) if path.is_dir() => Folder::input(path, &[], &self.writer),
                Target::Path(path) => {
                    files.entry(path.parent().unwrap_or(path)).or_default().push(path);
                    continue;
                }
                Target::Url { url, .. } => {
                    if let Some(earlier) =
                        inputs.iter_mut().find(|input| are_of_one_site(&input.root, url))
                    {
                        earlier.files.push(url.clone());
                        continue;
                    }
                    Server::input(url, self.client.clone())
                }
                Target::Stream(memory) => memory.input(),
            };
            inputs.push(Input { name: target.name(), ..input });
        }
        // A folder sorts before its subfolders, so an index comes before the sitemaps that it
        // lists.
        inputs.extend(files.into_iter().map(|(folder, files)| Input {
            name: files[0].to_string_lossy().into_owned(),
            prefix: prefix_of(folder),
            ..Folder::input(folder, &files, &self.writer)
        }));
        inputs
    }

    /// The folder or server that has a site's pages.
    pub fn pages(&self, from: &str) -> Result<Input, Error> {
        let Target::Url { url, .. } = Target::named(from.as_ref())? else {
            Path::new(from).read_dir().map_err(|cause| Error::cannot("read", from, cause))?;
            return Ok(Folder::input(Path::new(from), &[], &self.writer));
        };
        Ok(Server::input(&url, self.client.clone()))
    }
}

fn are_of_one_site(sitemap: &Address, other: &Address) -> bool {
    sitemap.origin.is(&other.origin) && !is_site_url(sitemap) && !is_site_url(other)
}

/// This folder's URL path from the top of its site, which is the nearest of the two folders above
/// it to have a robots.txt or a sitemap. Only the folders written in the path are tried.
fn prefix_of(folder: &Path) -> String {
    if folder.join("robots.txt").is_file() {
        return String::new();
    }
    let is_top = |above: &&Path| marks_a_site().any(|name| above.join(name).is_file());
    let top = folder.ancestors().skip(1).take(2).find(is_top);
    let between = top
        .and_then(|top| folder.strip_prefix(top).ok())
        .into_iter()
        .flatten()
        .filter(|name| *name != ".");
    between.map(|name| crate::value::url::path_segment(name.as_encoded_bytes()) + "/").collect()
}
