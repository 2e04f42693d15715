//! Resolves a page's links as a browser does. Most are plain paths, which need no URL parser.

use super::Address;
use super::characters::{Mark, marks};

pub struct LinkResolver<'a> {
    base: &'a Address,
    /// The base's folder, if it is plain.
    folder: Option<&'a str>,
    path: String,
}

pub enum Resolved<'a> {
    /// A path on the base's origin, in the one spelling that comparisons use.
    Path(&'a str),
    Url(Address),
}

impl<'a> LinkResolver<'a> {
    pub fn new(base: &'a Address) -> Self {
        let folder = base.path().rfind('/').map(|slash| &base.path()[..=slash]);
        Self { base, folder: folder.filter(|folder| is_plain(folder)), path: String::new() }
    }

    /// Where the link leads, without its fragment. `None` when that is not on the web.
    pub fn resolve<'r>(&'r mut self, link: &'r str) -> Option<Resolved<'r>> {
        let target = &link[..memchr::memchr(b'#', link.as_bytes()).unwrap_or(link.len())];
        let from_root = target.strip_prefix(&self.base.origin.text).unwrap_or(target);
        if from_root.starts_with('/') && is_plain(from_root) {
            return Some(Resolved::Path(from_root));
        }
        if let Some((folder, rest)) = self.climb(target)
            && !target.is_empty()
            && !rest.starts_with('/')
            && is_plain(rest)
        {
            self.path.clear();
            self.path.extend([folder, rest]);
            return Some(Resolved::Path(&self.path));
        }
        self.base.join(link).map(Resolved::Url)
    }

    /// The folder that a link's leading `./` and `../` lead to, and the rest of the link.
    fn climb<'l>(&self, mut link: &'l str) -> Option<(&'a str, &'l str)> {
        let mut folder = self.folder?;
        loop {
            let (segment, rest) = link.split_once('/').unwrap_or((link, ""));
            match segment {
                "." => {}
                ".." => folder = &folder[..=folder[..folder.len() - 1].rfind('/').unwrap_or(0)],
                _ => return Some((folder, link)),
            }
            link = rest;
        }
    }
}

/// Whether no parser would change this path: it has no character that needs a closer look, and no
/// segment that starts with a dot or is empty.
fn is_plain(path: &str) -> bool {
    !path.starts_with('.') && marks(path) & !(Mark::Dot as u16) == 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_shortcut_agrees_with_the_url_parser(
            base in "https://a\\.com/(a/|b\\.html|é/|/|\\?q){0,3}",
            link in "(https://a\\.com|https://a\\.com\\.b|//b\\.com)?(a|/|\\.|\\.\\.|\\./|\\.\\./|#|\\?|:|%7e|[!-~]|é| |\\\\){0,6}",
        ) {
            let base: Address = base.parse().unwrap();
            let key = LinkResolver::new(&base).resolve(&link).map(|resolved| match resolved {
                Resolved::Path(path) => base.origin.key_of(path),
                Resolved::Url(url) => url.key(),
            });
            prop_assert_eq!(key, base.join(&link).map(|url| url.key()));
        }
    }
}
