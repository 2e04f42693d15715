//! The response that a host gives from the files alone, without any rule.

use foldhash::HashMap;

use super::path_behavior::{PathBehavior, Reply, Spelling};
use crate::fetch::{Mount, Need, Response, names};
use crate::model::FetchError;
use crate::source::quote;
use crate::value::url::Address;

pub struct FileServer {
    pub behavior: PathBehavior,
    /// Each path that has a capital, keyed by its lower-case form. Empty for a case-sensitive host.
    by_lower_case: HashMap<String, String>,
}

/// Builds a redirect response from a status and a location.
pub type Redirect<'a> = &'a dyn Fn(u16, &str) -> Response;

/// A file that may be served for a path, what the host does if the file exists, and the path
/// without its final slash, `.html` or `/index.html`.
struct Candidate<'a> {
    file: String,
    reply: Reply,
    stem: &'a str,
}

/// The letter case in which a file's name is tried.
#[derive(Clone, Copy)]
enum Case {
    AsRequested,
    Lower,
    /// That of a file which has capitals in its path.
    Mixed,
}

impl FileServer {
    pub fn new(behavior: PathBehavior, files: &Mount) -> Self {
        // List the files now, not lazily. Listing runs on rayon, and a worker that waits inside a
        // lazy cell could take on a request that needs the same cell, which would deadlock.
        let has_capital = |path: &str| path.contains(|letter: char| letter.is_ascii_uppercase());
        let inventory =
            if behavior.ignores_case { files.place.files(&files.root, &has_capital) } else { None };
        let paths = inventory.unwrap_or_default().files.into_iter();
        Self {
            behavior,
            by_lower_case: paths.map(|path| (path.to_ascii_lowercase(), path)).collect(),
        }
    }

    /// With no `redirect`, a page is served under any spelling.
    pub fn respond(
        &self,
        files: &Mount,
        path: &str,
        need: Need,
        redirect: Option<Redirect>,
    ) -> Result<Response, FetchError> {
        // Resolve `..` segments first, so that a path cannot leave the site's folder.
        let below = Address::of_files().descend(path.trim_start_matches('/'));
        let path = below.path();
        let get =
            |file: &str, need| files.place.get(&files.below(file.trim_start_matches('/')), need);
        if let (true, Some(redirect)) = (self.behavior.is_strict, redirect)
            && let Some(folder) = path.strip_suffix("/index").or(path.strip_suffix("/index/"))
            && !files.has_file(&format!(
                "{}{}",
                &path[1..],
                if path.ends_with('/') { "index.html" } else { "" }
            ))
        {
            return Ok(redirect(308, &format!("{folder}/")));
        }
        let mut unserved = None;
        for case in [Case::AsRequested, Case::Lower, Case::Mixed] {
            for Candidate { file, reply, stem } in self.candidates(path) {
                let Some(file) = self.in_case(file, case) else { continue };
                let response = get(&file, need)?;
                match (reply, redirect) {
                    _ if !response.is_success() => {}
                    (Reply::Serve, _) | (_, None) => return Ok(response),
                    (Reply::Missing, _) => unserved = Some(quote(file.trim_start_matches('/'))),
                    (Reply::Redirect(status, to), Some(redirect)) => {
                        let slash = if to == Spelling::Slash { "/" } else { "" };
                        return Ok(redirect(status, &format!("{stem}{slash}")));
                    }
                }
            }
        }
        if let Some(file) = unserved {
            return Ok(Response::not_found(match self.behavior.file[Spelling::Bare as usize] {
                Reply::Missing => format!("this host serves {file} only under its full name"),
                _ => format!("this host serves {file} only without the final slash"),
            }));
        }
        // Request the likeliest file, so that the 404 names it.
        let likeliest =
            names::files_for(&path[1..]).find(|file| names::split(file).1.contains('.'));
        get(&likeliest.unwrap_or_default(), Need::Start(0))
    }

    /// The home page, if the host serves it in place of a missing page.
    pub fn fallback(
        &self,
        files: &Mount,
        path: &str,
        need: Need,
    ) -> Result<Option<Response>, FetchError> {
        let has_error_page = |folder: &str| files.has_file(&format!("{folder}404.html"));
        if !self.behavior.falls_back_to_home
            || names::folders_above(path.trim_start_matches('/')).any(has_error_page)
        {
            return Ok(None);
        }
        Ok(Some(self.respond(files, "/", need, None)?).filter(Response::is_success))
    }

    /// The files that may be served for a path, in the order in which the host tries them.
    fn candidates<'a>(&self, path: &'a str) -> Vec<Candidate<'a>> {
        let behavior = &self.behavior;
        let stem = path.trim_end_matches('/');
        let spelling = if path.ends_with('/') { Spelling::Slash } else { Spelling::Bare };
        let index = |name| Candidate {
            file: format!("{stem}/{name}"),
            reply: behavior.folder[spelling as usize],
            stem,
        };
        let mut all: Vec<_> = behavior.index_files.iter().map(index).collect();
        let page = Candidate {
            file: format!("{stem}.html"),
            reply: behavior.file[spelling as usize],
            stem,
        };
        if spelling == Spelling::Slash {
            all.insert(1, page);
            return all;
        }
        let (reply, stem) = match (path.strip_suffix("/index.html"), path.strip_suffix(".html")) {
            (Some(stem), _) => (behavior.folder[Spelling::Named as usize], stem),
            (_, Some(stem)) => (behavior.file[Spelling::Named as usize], stem),
            _ => (Reply::Serve, path),
        };
        all.splice(..0, [Candidate { file: path.into(), reply, stem }, page]);
        all
    }

    /// `None` when the host would not try the file in this case.
    fn in_case(&self, file: String, case: Case) -> Option<String> {
        match case {
            Case::AsRequested => Some(file),
            _ if !self.behavior.ignores_case => None,
            Case::Lower => Some(file[1..].to_ascii_lowercase()),
            Case::Mixed => self.by_lower_case.get(&file[1..].to_ascii_lowercase()).cloned(),
        }
    }
}
