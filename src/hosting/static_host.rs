//! One static host's response for a URL, from its own redirects, the site's rules and the files.

use super::files::{FileServer, Redirect};
use super::path_behavior::PathBehavior;
use super::pattern::Captures;
use super::rule_index::RuleIndex;
use super::rules::{Action, HeaderRule, Request, Route, Rules};
use crate::fetch::{Mount, Need, Response};
use crate::model::{FetchError, FetchErrorKind};
use crate::source::quote;
use crate::value::url::Address;

pub struct StaticHost {
    server: FileServer,
    routes: RuleIndex<Route>,
    header_rules: RuleIndex<HeaderRule>,
}

impl StaticHost {
    pub fn new(behavior: PathBehavior, rules: Rules, files: &Mount) -> Self {
        Self {
            server: FileServer::new(behavior, files),
            routes: RuleIndex::new(rules.routes.into()),
            header_rules: RuleIndex::new(rules.header_rules),
        }
    }

    pub fn respond(
        &self,
        files: &Mount,
        url: &Address,
        need: Need,
    ) -> Result<Response, FetchError> {
        let address = address_of(files);
        let is_own = url.origin.is(&address.origin);
        let path_and_query = if is_own {
            format!("/{}", url.below(address).ok_or_else(|| outside(files))?)
        } else {
            url.normal_path_and_query()
        };
        let path = path_and_query.split('?').next().unwrap_or_default();
        let request = Request { origin: &url.origin, is_own, path, query: url.query() };
        let site = if is_own { address } else { &url.join("/").ok_or_else(|| outside(files))? };
        Exchange { host: self, files, url, site, request, need }.respond()
    }
}

/// One request to a host, with all that its response is made from.
struct Exchange<'a> {
    host: &'a StaticHost,
    files: &'a Mount,
    url: &'a Address,
    /// The base address for a redirect whose target is a path.
    site: &'a Address,
    request: Request<'a>,
    need: Need,
}

impl Exchange<'_> {
    fn respond(&self) -> Result<Response, FetchError> {
        let Self { host, files, request, .. } = self;
        let behavior = &host.server.behavior;
        if request.is_own
            && let Some(path) = behavior.respelled(request.path)
        {
            return Ok(self.redirect(308, &path));
        }
        let route = host.routes.matching(request).next().filter(|(route, _)| {
            route.exception.as_ref().is_none_or(|start| !request.path.starts_with(start))
        });
        let redirect = |status, target: &str| self.redirect(status, target);
        let mut response = match route {
            // No file is served for another origin, so there only a rule can respond.
            Some((route, captures)) if route.is_forced || !request.is_own => {
                self.apply(route, &captures)?
            }
            None if !request.is_own => return Err(outside(files)),
            _ if request.query.is_some() && !behavior.ignores_query => {
                return files.place.get(&files.locate(self.url)?, self.need);
            }
            None => self.serve(request.path, Some(&redirect))?,
            // A rule that is not forced applies only where there is no file.
            Some((route, captures)) => {
                let file = host.server.respond(files, request.path, self.need, Some(&redirect))?;
                if file.status == 404 { self.apply(route, &captures)? } else { file }
            }
        };
        for (header_rule, _) in host.header_rules.matching(request) {
            header_rule.apply(&mut response);
        }
        Ok(response)
    }

    /// The response that a rule gives.
    fn apply(&self, route: &Route, captures: &Captures) -> Result<Response, FetchError> {
        let response = match &route.action {
            Action::Redirect(status, target) => {
                let query = self.request.query.filter(|_| !route.drops_query);
                redirect(*status, &captures.fill(target), self.site, query)
            }
            Action::Rewrite(target) => {
                let target = captures.fill(target);
                let path = target.split(['?', '#']).next().unwrap_or_default();
                let redirect: Redirect = &|status, target| self.redirect(status, target);
                self.serve(path, self.host.server.behavior.is_strict.then_some(redirect))?
            }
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
        };
        Ok(Response { rule: Some(route.line.clone()), ..response })
    }

    /// The file for a path, or else the host's fallback for a missing page.
    fn serve(&self, path: &str, redirect: Option<Redirect>) -> Result<Response, FetchError> {
        let server = &self.host.server;
        let response = server.respond(self.files, path, self.need, redirect)?;
        if response.status != 404 {
            return Ok(response);
        }
        Ok(server.fallback(self.files, path, self.need)?.unwrap_or(response))
    }

    fn redirect(&self, status: u16, target: &str) -> Response {
        redirect(status, target, self.site, self.request.query)
    }
}

fn address_of(files: &Mount) -> &Address {
    files.address.as_ref().unwrap_or(&files.root)
}

fn outside(files: &Mount) -> FetchError {
    FetchErrorKind::Unknown.because(format!("it is outside {}", address_of(files)))
}

/// A target that is a path is resolved below `site`. The query is passed on unless the target has
/// one.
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
