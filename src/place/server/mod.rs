//! A server as a place. It only requests origins that the user named, and their aliases.

mod access;
mod body;
mod client;
mod failure;
mod pace;
mod pauses;
mod proxy;
mod resolver;
mod retry;
mod tls;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashSet;

use crate::fetch::{Need, Place, PlaceKind, Response};
use crate::model::{FetchError, FetchErrorKind};
use crate::site::Input;
use crate::value::url::{Address, Origin};
pub use access::{Access, Credentials};
pub use client::Client;
pub use tls::Trust;

pub struct Server {
    client: Arc<Client>,
    /// The origin that the user named. Its aliases may be requested too.
    home: Origin,
    allowed_origins: Mutex<HashSet<String>>,
}

impl Server {
    pub fn input(url: &Address, client: Arc<Client>) -> Input {
        let further_origins = client.access.allowed_origins.clone();
        let named = further_origins.iter().chain([url]);
        let allowed_origins = Mutex::new(named.map(|named| named.origin.text.clone()).collect());
        let server = Self { client, home: url.origin.clone(), allowed_origins };
        Input { further_origins, ..Input::new(server, url.clone(), Vec::new()) }
    }

    fn allowed_origins(&self) -> MutexGuard<'_, HashSet<String>> {
        self.allowed_origins.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// If the named server redirects to its `https`, `www.` or bare alias, allows that origin too.
    fn admit_alias(&self, url: &Address, response: &Response) {
        let is_own = url.origin.is(&self.home) || url.origin.may_replace(&self.home);
        if !is_own || !(300..400).contains(&response.status) {
            return;
        }
        let target = response.header("location").and_then(|location| url.join(location));
        if let Some(alias) = target.filter(|target| target.origin.may_replace(&self.home)) {
            self.allowed_origins().insert(alias.origin.text);
        }
    }
}

impl Place for Server {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Server { connections: self.client.access.connections }
    }

    fn get(&self, url: &Address, need: Need) -> Result<Response, FetchError> {
        if !self.allowed_origins().contains(&url.origin.text) {
            return Err(FetchErrorKind::Unknown.because(format!(
                "it is on {0}, which is only requested with `--allow-origin {0}`",
                url.origin.text
            )));
        }
        let response = self.client.get(url, need)?;
        self.admit_alias(url, &response);
        Ok(response)
    }

    fn sends_credentials(&self) -> bool {
        !self.client.access.credentials.headers_for(&self.home).is_empty()
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}
