//! The threads that requests to one place run on.

use super::place::PlaceKind;
use crate::Error;

/// A server gets one thread for each connection, since those mostly wait. Files are read on the
/// threads that do the computing.
pub struct Workers(Option<rayon::ThreadPool>);

impl Workers {
    pub fn for_place(kind: PlaceKind) -> Result<Self, Error> {
        let PlaceKind::Server { connections } = kind else { return Ok(Self(None)) };
        match rayon::ThreadPoolBuilder::new().num_threads(connections).build() {
            Ok(pool) => Ok(Self(Some(pool))),
            Err(cause) => Err(Error::cannot("start", "threads", cause)),
        }
    }

    /// Parallel iterators inside `work` run on these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}
