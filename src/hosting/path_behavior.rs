//! How each host responds for a folder that holds `a.html` and `d/index.html`.

use Reply::{Missing, Redirect, Serve};
use Spelling::{Bare, Slash};

use crate::config::Hosting;
use crate::value::url::STATIC_INDEX_FILES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Serve,
    Missing,
    Redirect(u16, Spelling),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Bare,
    Slash,
    /// With the file's own name: `/a.html` or `/d/index.html`.
    Named,
}

#[derive(Clone, Copy)]
pub struct PathBehavior {
    /// For `/a`, `/a/` and `/a.html`.
    pub file: [Reply; 3],
    /// For `/d`, `/d/` and `/d/index.html`.
    pub folder: [Reply; 3],
    /// Whether a missing page gets the home page with 200, when no folder above it has a
    /// `404.html`.
    pub falls_back_to_home: bool,
    /// Whether `/d/index` redirects to `/d/`, and the target of a rewrite is redirected to its
    /// preferred spelling like any other path.
    pub is_strict: bool,
    pub index_files: &'static [&'static str],
    pub ignores_case: bool,
    /// Whether the host is known to ignore the query when it looks for a file.
    pub ignores_query: bool,
    /// Vercel's settings, which redirect by the spelling alone, before any rule or file.
    pub cleans_urls: bool,
    pub final_slash: Option<bool>,
}

const MOST_LENIENT: PathBehavior = PathBehavior {
    file: [Serve; 3],
    folder: [Serve; 3],
    falls_back_to_home: false,
    is_strict: false,
    index_files: &STATIC_INDEX_FILES,
    ignores_case: false,
    ignores_query: false,
    cleans_urls: false,
    final_slash: None,
};
const STATIC: PathBehavior = PathBehavior { ignores_query: true, ..MOST_LENIENT };

pub fn of(hosting: Hosting) -> PathBehavior {
    match hosting {
        Hosting::GithubPages => PathBehavior {
            file: [Serve, Missing, Serve],
            folder: [Redirect(301, Slash), Serve, Serve],
            ..STATIC
        },
        Hosting::Netlify => PathBehavior {
            ignores_case: true,
            file: [Serve, Redirect(301, Bare), Serve],
            folder: [Redirect(301, Slash), Serve, Serve],
            ..STATIC
        },
        Hosting::CloudflarePages => PathBehavior {
            file: [Serve, Redirect(308, Bare), Redirect(308, Bare)],
            folder: [Redirect(308, Slash), Serve, Redirect(308, Slash)],
            falls_back_to_home: true,
            is_strict: true,
            index_files: &["index.html"],
            ..STATIC
        },
        // Whether `/a` finds `a.html` depends on the framework, so every spelling is accepted.
        Hosting::Vercel => STATIC,
        Hosting::Static => PathBehavior {
            file: [Missing, Missing, Serve],
            folder: [Redirect(301, Slash), Serve, Serve],
            ..STATIC
        },
        Hosting::None => MOST_LENIENT,
    }
}

impl PathBehavior {
    /// Where `cleans_urls` and `final_slash` redirect a path, whether or not its file exists.
    pub fn respelled(&self, path: &str) -> Option<String> {
        let bare = path.strip_suffix('/').unwrap_or(path);
        let stem = bare.strip_suffix(".html");
        if self.cleans_urls
            && let Some(stem) = stem.unwrap_or(bare).strip_suffix("/index").or(stem)
        {
            return Some(if self.final_slash == Some(true) || stem.is_empty() {
                format!("{stem}/")
            } else {
                stem.into()
            });
        }
        let has_dot = bare.rsplit('/').next().is_some_and(|name| name.contains('.'));
        let needs_slash = self.final_slash? && !has_dot;
        let is_exempt = path == "/"
            || (self.final_slash? && (bare == "/.well-known" || path.starts_with("/.well-known/")));
        (!is_exempt && needs_slash != path.ends_with('/'))
            .then(|| if needs_slash { format!("{path}/") } else { bare.into() })
    }
}
