//! A polite client, which only talks to origins that the user named, and to their twins.

mod access;
mod body;
mod failure;
mod proxy;
mod retry;
mod tls;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::model::{FetchError, FetchErrorKind};
use crate::site::{Answer, Input, Place, PlaceKind, Want};
use crate::value::url::{Address, Origin};
pub use access::Access;
use access::Route;
pub use tls::Trust;

/// After this many setbacks in a row, asking on is rude and slow.
const PATIENCE: usize = 20;

pub struct Server {
    access: Access,
    /// The one origin that gets the user's headers.
    home: Origin,
    /// The origins that may be asked, each with its connections once it was.
    origins: Mutex<HashMap<String, Option<Route>>>,
    setbacks: AtomicUsize,
}

impl Server {
    pub fn input(url: &Address, access: Access) -> Input {
        let further_origins = access.allowed_origins.clone();
        let origins: HashMap<_, _> = further_origins
            .iter()
            .chain([url])
            .map(|named| (named.origin.text.clone(), None))
            .collect();
        let server =
            Self { access, home: url.origin.clone(), origins: origins.into(), setbacks: 0.into() };
        Input { further_origins, ..Input::new(server, url.clone(), Vec::new()) }
    }

    fn origins(&self) -> MutexGuard<'_, HashMap<String, Option<Route>>> {
        self.origins.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn route(&self, origin: &Origin) -> Result<Route, FetchError> {
        let reason = match self.origins().get_mut(&origin.text) {
            None => format!(
                "it is on {0}, which is only requested with `--allow-origin {0}`",
                origin.text
            ),
            _ if self.setbacks.load(Ordering::Relaxed) >= PATIENCE => {
                format!("the server failed or refused {PATIENCE} requests in a row")
            }
            Some(Some(route)) => return Ok(route.clone()),
            Some(unused) => return Ok(unused.insert(self.access.route(origin)?).clone()),
        };
        Err(FetchErrorKind::Unknown.because(reason))
    }

    /// The named server may send us on to its `https`, `www.` or bare twin.
    fn admit_twin(&self, url: &Address, answer: &Answer) {
        let is_own = url.origin.is(&self.home) || url.origin.may_replace(&self.home);
        if !is_own || !(300..400).contains(&answer.status) {
            return;
        }
        let target = answer.header("location").and_then(|location| url.join(location));
        if let Some(twin) = target.filter(|target| target.origin.may_replace(&self.home)) {
            self.origins().entry(twin.origin.text).or_default();
        }
    }
}

impl Place for Server {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Server { connections: self.access.connections }
    }

    fn get(&self, url: &Address, want: Want) -> Result<Answer, FetchError> {
        let route = self.route(&url.origin)?;
        let send = || {
            let mut request = route.agent.get(url.as_str());
            if url.origin.is(&self.home) {
                for (name, value) in &self.access.headers {
                    request = request.header(name, value);
                }
            }
            request.call()
        };
        let explain = |cause| failure::explain(cause, self.access.timeout, route.proxy.as_deref());
        let answer = retry::patiently(send)
            .map_err(explain)
            .and_then(|response| body::read(response, want, explain));
        let is_setback = answer.as_ref().map_or_else(FetchError::is_failure, |answer| {
            answer.is_challenge() || matches!(answer.status, 401 | 403 | 407 | 429 | 502..=504)
        });
        if is_setback {
            self.setbacks.fetch_add(1, Ordering::Relaxed);
        } else {
            self.setbacks.store(0, Ordering::Relaxed);
        }
        answer.inspect(|answer| self.admit_twin(url, answer))
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}
