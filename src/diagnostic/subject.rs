//! What a finding is about, in a form that survives reordering and resharding.

use std::borrow::Cow;

use itertools::Itertools;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Url(&'a str),
    /// A whole file, by its path within the site.
    File(&'a str),
}

impl<'a> Subject<'a> {
    pub fn new(url: Option<&'a str>, path_in_site: &'a str) -> Self {
        url.map_or(Self::File(path_in_site), Self::Url)
    }

    /// The URL, or the path with each number in the file's name replaced by `#`.
    pub fn key(self) -> Cow<'a, str> {
        match self {
            Self::Url(url) => without_credentials(url),
            Self::File(path) => {
                let (folder, name) = split(path);
                format!("path:{folder}{}", masked(name)).into()
            }
        }
    }

    /// Like `key`, but without a file's folder. Fingerprints and version 1 baselines use this form.
    pub fn loose_key(self) -> Cow<'a, str> {
        match self {
            Self::Url(_) => self.key(),
            Self::File(path) => format!("file:{}", masked(split(path).1)).into(),
        }
    }
}

fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn masked(name: &str) -> String {
    name.chars()
        .map(|c| if c.is_ascii_digit() { '#' } else { c })
        .dedup_by(|a, b| (*a, *b) == ('#', '#'))
        .collect()
}

/// Removes `user:password@` from a URL. The text need not be a valid URL.
pub fn without_credentials(url: &str) -> Cow<'_, str> {
    let start = match url.find("//") {
        Some(slashes) if url.contains('@') => slashes + 2,
        _ => return url.into(),
    };
    match url[start..].split(['/', '?', '#']).next().and_then(|authority| authority.rfind('@')) {
        Some(at) => [&url[..start], &url[start + at + 1..]].concat().into(),
        None => url.into(),
    }
}
