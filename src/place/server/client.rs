//! The connections of one run. All places share them, so a pause that an origin requests applies to
//! every place.

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use foldhash::HashMap;

use super::access::{Access, Route};
use super::pace::Pace;
use super::pauses::Pauses;
use super::{body, failure, retry};
use crate::fetch::{Need, Response};
use crate::model::FetchError;
use crate::value::url::{Address, Origin};

/// An origin's connections, and the pauses that it has requested.
type Contact = Arc<(Route, Pauses)>;

#[derive(Default)]
pub struct Client {
    pub access: Access,
    pub pace: Pace,
    contacts: Mutex<HashMap<String, Contact>>,
    robots_responses: Mutex<HashMap<String, Result<Response, FetchError>>>,
}

impl Client {
    pub fn new(access: Access) -> Self {
        Self { access, ..Self::default() }
    }

    pub(super) fn get(&self, url: &Address, need: Need) -> Result<Response, FetchError> {
        if need != Need::Robots {
            return self.request(url, need);
        }
        let mut responses = self.robots_responses.lock().unwrap_or_else(PoisonError::into_inner);
        responses.entry(url.to_string()).or_insert_with(|| self.request(url, need)).clone()
    }

    fn request(&self, url: &Address, need: Need) -> Result<Response, FetchError> {
        let contact = self.contact(&url.origin)?;
        let (route, pauses) = &*contact;
        pauses.wait_for_turn()?;
        let last_sent = Cell::new(Instant::now());
        let send = || {
            self.pace.wait(&url.origin.host);
            last_sent.set(Instant::now());
            let mut request = route.agent.get(url.as_str());
            for (name, value) in self.access.credentials.headers_for(&url.origin) {
                request = request.header(name, value);
            }
            let response = request.call();
            let milliseconds = last_sent.get().elapsed().as_millis();
            match &response {
                Ok(response) => {
                    log::debug!("GET {url}: {} after {milliseconds} ms", response.status())
                }
                Err(cause) => {
                    log::debug!("GET {url}: no response after {milliseconds} ms: {cause}")
                }
            }
            response
        };
        let explain = |cause| failure::explain(cause, self.access.timeout, route.proxy.as_deref());
        let attempt = retry::with_retries(pauses, send);
        let long_pause = retry::long_pause(&attempt);
        let response =
            attempt.map_err(explain).and_then(|response| body::read(response, need, explain));

        let milliseconds = Some(last_sent.get().elapsed().as_millis() as u32);
        Ok(Response { milliseconds, long_pause, ..response? })
    }

    fn contact(&self, origin: &Origin) -> Result<Contact, FetchError> {
        let mut contacts = self.contacts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(contact) = contacts.get(&origin.text) {
            return Ok(contact.clone());
        }
        let contact = Arc::new((self.access.route(origin)?, Pauses::default()));
        contacts.insert(origin.text.clone(), contact.clone());
        Ok(contact)
    }
}
