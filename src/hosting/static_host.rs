//! One host's answer for a URL: its settings, then its rules, then the files.

use super::files::{FileServer, Redirect};
use super::path_behavior::PathBehavior;
use super::rule_index::RuleIndex;
use super::rules::{Action, Request, Route, Rules, Setting};
use crate::fetch::{Mount, Need, Response};
use crate::model::{FetchError, FetchErrorKind};
use crate::source::quote;
use crate::value::url::Address;

pub struct StaticHost {
    server: FileServer,
    routes: RuleIndex<Route>,
    settings: RuleIndex<Setting>,
}

impl StaticHost {
    pub fn new(behavior: PathBehavior, rules: Rules, files: &Mount) -> Self {
        Self {
            server: FileServer::new(behavior, files),
            routes: RuleIndex::new(rules.routes.into()),
            settings: RuleIndex::new(rules.settings),
        }
    }

    pub fn respond(
        &self,
        files: &Mount,
        url: &Address,
        need: Need,
    ) -> Result<Response, FetchError> {
        let address = files.address.as_ref().unwrap_or(&files.root);
        let is_own = url.origin.is(&address.origin);
        let path_and_query = if is_own {
            url.below(address).map(|below| format!("/{below}"))
        } else {
            Some(url.normal_path_and_query())
        };
        let outside = || FetchErrorKind::Unknown.because(format!("it is outside {address}"));
        let request = Request {
            origin: &url.origin,
            is_own,
            path: path_and_query
                .as_deref()
                .and_then(|path_and_query| path_and_query.split('?').next())
                .ok_or_else(outside)?,
            query: url.query(),
        };
        let site = if is_own { address } else { &url.join("/").ok_or_else(outside)? };
        let redirect = |status, target: &str| redirect(status, target, site, request.query);
        let behavior = &self.server.behavior;
        let serve = |path: &str, redirect: Option<Redirect>| {
            let response = self.server.respond(files, path, need, redirect)?;
            let fallback = if response.status == 404 {
                self.server.fallback(files, path, need)?
            } else {
                None
            };
            Ok::<_, FetchError>(fallback.unwrap_or(response))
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
                return files.place.get(&files.locate(url)?, need);
            }
            None => Some(serve(request.path, Some(&redirect))?),
            Some(_) => Some(self.server.respond(files, request.path, need, Some(&redirect))?),
        };
        let mut response = match (file, route) {
            (Some(file), route) if file.status != 404 || route.is_none() => file,
            (_, None) => return Err(outside()),
            (_, Some((route, captures))) => Response {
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
                    Action::Refuse(status) => Response {
                        status: *status,
                        reason: format!("a rule of the host answers {status}"),
                        ..Response::default()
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
            setting.apply(&mut response);
        }
        Ok(response)
    }
}

/// A path leads below the site's address, and the query is passed on unless the target has its own.
fn redirect(status: u16, target: &str, site: &Address, query: Option<&str>) -> Response {
    let mut location = match target.strip_prefix('/').filter(|path| !path.starts_with('/')) {
        Some(path) => site.descend(path).to_string(),
        None => target.to_owned(),
    };
    if let Some(query) = query
        && !location.contains('?')
    {
        location = format!("{location}?{query}");
    }
    Response { status, headers: vec![("location".into(), location)], ..Response::default() }
}
