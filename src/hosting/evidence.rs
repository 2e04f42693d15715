//! Which host will serve a folder.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::config::Hosting;
use crate::fetch::{Mount, Need, ProjectFile};
use crate::model::limits;
use crate::value::url::Address;

/// Each host with the domain that it gives its sites, and the files that only it reads.
const SIGNS: [(Hosting, &str, &[&str]); 4] = [
    (Hosting::GithubPages, ".github.io", &["CNAME"]),
    (Hosting::Netlify, ".netlify.app", &["netlify.toml"]),
    (Hosting::CloudflarePages, ".pages.dev", &["wrangler.toml", "wrangler.json", "wrangler.jsonc"]),
    (Hosting::Vercel, ".vercel.app", &["vercel.json", "vercel.ts"]),
];

/// A site's folder and the project around it. Each file is read only once.
pub struct Project<'a> {
    pub folder: &'a Mount,
    read: BTreeMap<&'static str, Option<ProjectFile>>,
}

pub struct HostChoice {
    pub hosting: Hosting,
    pub alternative: Option<Hosting>,
    pub assumption: Option<String>,
}

impl<'a> Project<'a> {
    pub fn new(folder: &'a Mount) -> Self {
        Self { folder, read: BTreeMap::new() }
    }

    /// Looks for the file in the published folder, and then in the project above it. A name that
    /// starts with `_` counts only in the published folder.
    pub fn file(&mut self, name: &'static str) -> Option<&ProjectFile> {
        let place = &self.folder.place;
        let url = self.folder.below(name);
        let file = || ProjectFile::named(&place.name(&url));
        let find = || match place.get(&url, Need::Start(limits::BYTES)) {
            Ok(response) if response.is_success() => {
                Some(ProjectFile { bytes: response.body, ..file() })
            }
            Err(error) if !place.is_partial() => {
                Some(ProjectFile { error: Some(error.cause), ..file() })
            }
            _ if name.starts_with('_') => None,
            _ => place.in_project(&self.folder.root, name),
        };
        self.read.entry(name).or_insert_with(find).as_ref()
    }

    /// The files that exist but could not be read, each with the reason.
    pub fn unreadable(&self) -> impl Iterator<Item = (&ProjectFile, &str)> {
        self.read.values().flatten().filter_map(|file| Some((file, file.error.as_deref()?)))
    }

    pub fn into_files(self) -> Vec<ProjectFile> {
        self.read.into_values().flatten().collect()
    }
}

pub fn choose_host(
    chosen: Option<Hosting>,
    address: &Address,
    project: &mut Project,
) -> HostChoice {
    let single_host = |hosting, assumption| HostChoice { hosting, alternative: None, assumption };
    if let Some(hosting) = chosen {
        return single_host(
            hosting,
            (hosting != Hosting::None)
                .then(|| format!("Read the folder as {} serves it, as asked", title(hosting))),
        );
    }
    let by_address = SIGNS
        .iter()
        .filter(|(_, domain, _)| address.origin.host.ends_with(domain))
        .map(|&(hosting, ..)| (hosting, "its address".to_owned()));
    let by_file = SIGNS.iter().filter_map(|&(hosting, _, names)| {
        names.iter().find_map(|name| Some((hosting, project.file(name)?.path())))
    });
    let signs = by_address.chain(by_file).unique_by(|(hosting, _)| hosting.name()).collect_vec();
    let shared =
        ["_redirects", "_headers"].into_iter().find_map(|name| Some(project.file(name)?.path()));
    match (&signs[..], shared) {
        ([(hosting, sign)], _) => single_host(
            *hosting,
            Some(format!(
                "Took the host to be {}, going by {sign} (--hosting sets it)",
                title(*hosting)
            )),
        ),
        ([], None) => single_host(Hosting::None, None),
        ([], Some(file)) => HostChoice {
            hosting: Hosting::Netlify,
            alternative: Some(Hosting::CloudflarePages),
            assumption: Some(format!(
                "{file} may be for Netlify or Cloudflare Pages, so only what both would do was \
                 applied (--hosting sets the host)"
            )),
        },
        (several, _) => single_host(
            Hosting::None,
            Some(format!(
                "Took no host, since {} point to different ones (--hosting sets it)",
                several.iter().map(|(_, sign)| sign).join(" and ")
            )),
        ),
    }
}

fn title(hosting: Hosting) -> &'static str {
    match hosting {
        Hosting::GithubPages => "GitHub Pages",
        Hosting::Netlify => "Netlify",
        Hosting::CloudflarePages => "Cloudflare Pages",
        Hosting::Vercel => "Vercel",
        Hosting::Static => "a plain file server",
        Hosting::None => "no host",
    }
}
