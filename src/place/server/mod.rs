//! A polite client, which only talks to origins that the user named, and to their twins.

mod access;
mod body;
mod failure;
mod host;
mod proxy;
mod retry;
mod tls;

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use foldhash::HashMap;

use crate::model::{FetchError, FetchErrorKind};
use crate::site::{Answer, Input, Place, PlaceKind, Want};
use crate::value::url::{Address, Origin};
use access::Route;
pub use access::{Access, Credentials};
use host::Host;
pub use tls::Trust;

/// An origin's connections, and how it has been answering.
type Contact = Arc<(Route, Host)>;

pub struct Server {
    access: Access,
    /// The origin that the user named, whose twins may be asked too.
    home: Origin,
    /// The origins that may be asked, each with its connections once it was.
    origins: Mutex<HashMap<String, Option<Contact>>>,
}

impl Server {
    pub fn input(url: &Address, access: Access) -> Input {
        let further_origins = access.allowed_origins.clone();
        let origins: HashMap<_, _> = further_origins
            .iter()
            .chain([url])
            .map(|named| (named.origin.text.clone(), None))
            .collect();
        let server = Self { access, home: url.origin.clone(), origins: origins.into() };
        Input { further_origins, ..Input::new(server, url.clone(), Vec::new()) }
    }

    fn origins(&self) -> MutexGuard<'_, HashMap<String, Option<Contact>>> {
        self.origins.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn contact(&self, origin: &Origin) -> Result<Contact, FetchError> {
        match self.origins().get_mut(&origin.text) {
            None => Err(FetchErrorKind::Unknown.because(format!(
                "it is on {0}, which is only requested with `--allow-origin {0}`",
                origin.text
            ))),
            Some(Some(contact)) => Ok(contact.clone()),
            Some(unused) => {
                Ok(unused.insert(Arc::new((self.access.route(origin)?, Host::default()))).clone())
            }
        }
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
        let contact = self.contact(&url.origin)?;
        let (route, host) = &*contact;
        host.wait_for_turn()?;
        let last_sent = Cell::new(Instant::now());
        let send = || {
            last_sent.set(Instant::now());
            let mut request = route.agent.get(url.as_str());
            for (name, value) in self.access.credentials.headers_for(&url.origin) {
                request = request.header(name, value);
            }
            request.call()
        };
        let explain = |cause| failure::explain(cause, self.access.timeout, route.proxy.as_deref());
        let answer = retry::with_retries(host, send)
            .map_err(explain)
            .and_then(|response| body::read(response, want, explain));
        host.record(&answer);
        let answer = answer?;
        self.admit_twin(url, &answer);
        Ok(Answer { milliseconds: Some(last_sent.get().elapsed().as_millis() as u32), ..answer })
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}
