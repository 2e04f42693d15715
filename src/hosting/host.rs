//! One host's answer for a URL: its settings, then its rules, then the files.

use super::files::{FileServer, Redirect};
use super::path_behavior::PathBehavior;
use super::rule_index::RuleIndex;
use super::rules::{Action, Request, Route, Rules, Setting};
use crate::fetch::{Answer, Mount, Want};
use crate::model::{FetchError, FetchErrorKind};
use crate::source::quote;
use crate::value::url::Address;

pub struct Host {
    server: FileServer,
    routes: RuleIndex<Route>,
    settings: RuleIndex<Setting>,
}

impl Host {
    pub fn new(behavior: PathBehavior, rules: Rules, files: &Mount) -> Self {
        Self {
            server: FileServer::new(behavior, files),
            routes: RuleIndex::new(rules.routes.into()),
            settings: RuleIndex::new(rules.settings),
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
        let behavior = &self.server.behavior;
        let serve = |path: &str, redirect: Option<Redirect>| {
            let answer = self.server.answer(files, path, want, redirect)?;
            let fallback =
                if answer.status == 404 { self.server.fallback(files, path, want)? } else { None };
            Ok::<_, FetchError>(fallback.unwrap_or(answer))
        };
        if is_own && let Some(path) = behavior.respelled(request.path) {
            return Ok(redirect(308, &path));
        }

        let route = self.routes.matching(&request).next().filter(|(route, _)| {
            route.exception.as_ref().is_none_or(|start| !request.path.starts_with(start))
        });
        let file = match route {
            Some((route, _)) if route.is_forced || !is_own => None,
            _ if !is_own => return Err(outside()),
            _ if request.query.is_some() && !behavior.ignores_query => {
                return files.place.get(&files.locate(url)?, want);
            }
            None => Some(serve(request.path, Some(&redirect))?),
            Some(_) => Some(self.server.answer(files, request.path, want, Some(&redirect))?),
        };
        let mut answer = match (file, route) {
            (Some(file), route) if file.status != 404 || route.is_none() => file,
            (_, None) => return Err(outside()),
            (_, Some((route, captures))) => Answer {
                rule: Some(route.line.clone()),
                ..match &route.action {
                    Action::Redirect(status, target) if route.uses_up_query => {
                        self::redirect(*status, &captures.fill(target), site, None)
                    }
                    Action::Redirect(status, target) => redirect(*status, &captures.fill(target)),
                    Action::Rewrite(target) => serve(
                        captures.fill(target).split(['?', '#']).next().unwrap_or_default(),
                        if behavior.is_strict { Some(&redirect) } else { None },
                    )?,
                    Action::Refuse(status) => Answer {
                        status: *status,
                        reason: format!("a rule of the host answers {status}"),
                        ..Answer::default()
                    },
                    Action::Unknown(what) => {
                        return Err(FetchErrorKind::Unknown.because(format!(
                            "{what} in {} may answer for it; check the server",
                            quote(route.line.file.path())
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
}

/// A path leads below the site's address, and the query is passed on unless the target has its own.
fn redirect(status: u16, target: &str, site: &Address, query: Option<&str>) -> Answer {
    let mut location = match target.strip_prefix('/').filter(|path| !path.starts_with('/')) {
        Some(path) => site.descend(path).to_string(),
        None => target.to_owned(),
    };
    if let Some(query) = query
        && !location.contains('?')
    {
        location = format!("{location}?{query}");
    }
    Answer { status, headers: vec![("location".into(), location)], ..Answer::default() }
}
