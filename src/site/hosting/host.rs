//! One host's answer for a URL: its settings, then its rules, then the files.

use super::path_behavior::{PathBehavior, Reply, Spelling};
use super::rules::{Action, Indexed, Request, Route, Rules, Setting};
use crate::model::{FetchError, FetchErrorKind};
use crate::site::mount::Mount;
use crate::site::names;
use crate::site::place::{Answer, Want};
use crate::source::quote;
use crate::value::url::{Address, STATIC_INDEX_FILES};

pub struct Host {
    behavior: PathBehavior,
    routes: Indexed<Route>,
    settings: Indexed<Setting>,
}

/// Makes the answer for a status and a location.
type Redirect<'a> = &'a dyn Fn(u16, &str) -> Answer;

impl Host {
    pub fn new(behavior: PathBehavior, rules: Rules) -> Self {
        Self {
            behavior,
            routes: Indexed::new(rules.routes),
            settings: Indexed::new(rules.settings),
        }
    }

    pub fn answer(&self, files: &Mount, url: &Address, want: Want) -> Result<Answer, FetchError> {
        let address = files.address.as_ref().unwrap_or(&files.root);
        let is_own = url.origin.is(&address.origin);
        let tail = if is_own {
            url.below(address).map(|below| format!("/{below}"))
        } else {
            Some(url.normal_tail())
        };
        let outside = || FetchErrorKind::Unknown.because(format!("it is outside {address}"));
        let request = Request {
            origin: &url.origin,
            is_own,
            path: tail.as_deref().and_then(|tail| tail.split('?').next()).ok_or_else(outside)?,
            query: url.query(),
        };
        let site = if is_own { address } else { &url.join("/").ok_or_else(outside)? };
        let redirect = |status, target: &str| redirect(status, target, site, request.query);
        if is_own && let Some(path) = self.behavior.respelled(request.path) {
            return Ok(redirect(308, &path));
        }

        let route = self.routes.matching(&request).next();
        let file = match route {
            Some((route, _)) if route.is_forced || !is_own => None,
            _ if !is_own => return Err(outside()),
            _ if request.query.is_some() && !self.behavior.ignores_query => {
                return files.place.get(&files.locate(url)?, want);
            }
            _ => Some(self.file(files, request.path, want, Some(&redirect))?),
        };
        let mut answer = match (file, route) {
            (Some(file), None)
                if file.status == 404
                    && self.behavior.falls_back_to_home
                    && !files.has_file("404.html") =>
            {
                Some(self.file(files, "/", want, None)?).filter(Answer::is_success).unwrap_or(file)
            }
            (Some(file), route) if file.status != 404 || route.is_none() => file,
            (_, None) => return Err(outside()),
            (_, Some((route, captures))) => Answer {
                rule: Some(route.line.clone()),
                ..match &route.action {
                    // A rule that reads the query has used it up.
                    Action::Redirect(status, target) if route.reads_query => {
                        self::redirect(*status, &captures.fill(target), site, None)
                    }
                    Action::Redirect(status, target) => redirect(*status, &captures.fill(target)),
                    Action::Rewrite(target) => self.file(
                        files,
                        captures.fill(target).split(['?', '#']).next().unwrap_or_default(),
                        want,
                        None,
                    )?,
                    Action::Refuse(status) => Answer {
                        status: *status,
                        reason: format!("a rule of the host answers {status}"),
                        ..Answer::default()
                    },
                    Action::Unknown(what) => {
                        return Err(FetchErrorKind::Unknown.because(format!(
                            "{what} in {} may answer for it; check the server",
                            quote(&route.line.path)
                        )));
                    }
                }
            },
        };
        for (setting, _) in self.settings.matching(&request) {
            setting.apply(&mut answer);
        }
        Ok(answer)
    }

    /// What the files alone answer for a path. The target of a rewrite gets no `redirect`, and is served
    /// under any spelling.
    fn file(
        &self,
        files: &Mount,
        path: &str,
        want: Want,
        redirect: Option<Redirect>,
    ) -> Result<Answer, FetchError> {
        // Dots for segments must not climb out of the site into its project.
        let below = Address::of_files().descend(path.trim_start_matches('/'));
        let path = below.path();
        let get =
            |file: &str, want| files.place.get(&files.below(file.trim_start_matches('/')), want);
        let bare = path.trim_end_matches('/');
        let spelling = if path.ends_with('/') { Spelling::Slash } else { Spelling::Bare };
        let as_file = (format!("{bare}.html"), self.behavior.file, bare, spelling);
        let [as_folder, old_index] = STATIC_INDEX_FILES
            .map(|name| (format!("{bare}/{name}"), self.behavior.folder, bare, spelling));
        let exact = match (path.strip_suffix("/index.html"), path.strip_suffix(".html")) {
            (Some(stem), _) => (path.to_owned(), self.behavior.folder, stem, Spelling::Named),
            (_, Some(stem)) => (path.to_owned(), self.behavior.file, stem, Spelling::Named),
            _ => (path.to_owned(), [Reply::Serve; 3], path, Spelling::Named),
        };
        let candidates = if spelling == Spelling::Slash {
            vec![as_folder, as_file, old_index]
        } else {
            vec![exact, as_file, as_folder, old_index]
        };
        for (file, replies, stem, spelling) in candidates {
            let answer = get(&file, want)?;
            match (replies[spelling as usize], redirect) {
                _ if !answer.is_success() => {}
                (Reply::Serve, _) | (_, None) => return Ok(answer),
                (Reply::Missing, _) => {
                    return Ok(Answer::not_found(format!(
                        "this host serves {} only without the final slash",
                        quote(&file[1..])
                    )));
                }
                (Reply::Redirect(status, to), Some(redirect)) => {
                    return Ok(redirect(
                        status,
                        &format!("{stem}{}", if to == Spelling::Slash { "/" } else { "" }),
                    ));
                }
            }
        }
        let likeliest =
            names::files_for(&path[1..]).find(|file| names::split(file).1.contains('.'));
        get(&likeliest.unwrap_or_default(), Want::Start(0))
    }
}

/// A path leads below the site's address, and the query is passed on unless the target has its own.
fn redirect(status: u16, target: &str, site: &Address, query: Option<&str>) -> Answer {
    let mut location = match target.strip_prefix('/').filter(|path| !path.starts_with('/')) {
        Some(path) => site.descend(path).to_string(),
        None => target.to_owned(),
    };
    if let Some(query) = query.filter(|_| !location.contains('?')) {
        location = format!("{location}?{query}");
    }
    Answer { status, headers: vec![("location".into(), location)], ..Answer::default() }
}
