//! Sends requests to one place in parallel. The result does not depend on the number of
//! connections.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::place::PlaceKind;
use super::setbacks::{Setbacks, is_setback};
use crate::Error;
use crate::model::FetchError;
use crate::value::url::Address;

/// Limits how many requests a failing server gets while an earlier, slow request is still open.
const MOST_EARLY_SETBACKS: usize = 8;

/// A server gets its own pool with a thread for each connection, since those threads mostly wait.
/// Files are read on rayon's global pool.
pub struct Workers {
    pool: Option<rayon::ThreadPool>,
    setbacks: Setbacks,
}

/// What a request gives, whether it succeeded or not.
pub trait Fallible: From<FetchError> + Send {
    fn error(&self) -> Option<&FetchError>;
}

/// Takes responses as they come, and judges them in the order of their requests.
struct InOrder<'a, K, R> {
    setbacks: &'a mut Setbacks,
    /// The responses that arrived while an earlier request was still open.
    early: BTreeMap<usize, (K, Address, R)>,
    early_setbacks: usize,
    judged: Vec<(K, R)>,
}

impl Workers {
    pub fn for_place(kind: PlaceKind) -> Result<Self, Error> {
        let pool = match kind {
            PlaceKind::Server { connections } => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(connections).build();
                Some(pool.map_err(|cause| Error::cannot("start", "threads", cause))?)
            }
            PlaceKind::Folder | PlaceKind::Stream => None,
        };
        Ok(Self { pool, setbacks: Setbacks::default() })
    }

    /// Gives each request's key with its response, in no set order. A request is taken from the
    /// iterator only when a thread is free for it.
    pub fn send<K: Send, R: Fallible>(
        &mut self,
        requests: impl Iterator<Item = (K, Address)> + Send,
        request: impl Fn(&K, &Address) -> R + Sync,
    ) -> Vec<(K, R)> {
        let Some(pool) = &self.pool else {
            let read = |(key, url)| {
                let response = request(&key, &url);
                (key, response)
            };
            return requests.par_bridge().map(read).collect();
        };
        let responses = Mutex::new(InOrder {
            setbacks: &mut self.setbacks,
            early: BTreeMap::new(),
            early_setbacks: 0,
            judged: Vec::new(),
        });
        let lock = || responses.lock().unwrap_or_else(PoisonError::into_inner);
        let send = |(number, (key, url)): (usize, (K, Address))| {
            let refusal = lock().setbacks.refusal(&url.origin);
            let response = refusal.map_or_else(|| request(&key, &url), R::from);
            lock().add(number, key, url, response);
        };
        let mut requests = requests.enumerate().peekable();
        // When setbacks pile up behind a slow request, the round ends and waits for that request.
        // The setbacks are then counted before more requests are sent.
        while requests.peek().is_some() {
            let round =
                std::iter::from_fn(|| requests.next_if(|_| !lock().has_many_early_setbacks()));
            pool.install(|| round.par_bridge().for_each(send));
        }
        std::mem::take(&mut lock().judged)
    }
}

impl<K, R: Fallible> InOrder<'_, K, R> {
    fn has_many_early_setbacks(&self) -> bool {
        self.early_setbacks >= MOST_EARLY_SETBACKS
    }

    fn add(&mut self, number: usize, key: K, url: Address, response: R) {
        self.early_setbacks += usize::from(response.error().is_some_and(is_setback));
        self.early.insert(number, (key, url, response));
        while let Some((key, url, mut response)) = self.early.remove(&self.judged.len()) {
            self.early_setbacks -= usize::from(response.error().is_some_and(is_setback));
            match self.setbacks.refusal(&url.origin) {
                // With one connection, this request would never have been sent.
                Some(refusal) => response = refusal.into(),
                None => self.setbacks.record(&url.origin, response.error()),
            }
            self.judged.push((key, response));
        }
    }
}
