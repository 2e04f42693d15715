//! Looks a server's name up once a minute. ureq would do that for each request, on a new thread.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use ureq::config::Config;
use ureq::http::Uri;
use ureq::http::uri::Authority;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

const KEPT_FOR: Duration = Duration::from_secs(60);

/// Caches only one lookup, since each agent serves one origin.
#[derive(Debug, Default)]
pub struct CachingResolver(Mutex<Option<Lookup>>);

#[derive(Debug)]
struct Lookup {
    authority: Option<Authority>,
    addresses: ResolvedSocketAddrs,
    time: Instant,
}

impl Resolver for CachingResolver {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lookup) = &*last()
            && lookup.authority.as_ref() == uri.authority()
            && lookup.time.elapsed() < KEPT_FOR
        {
            return Ok(lookup.addresses.clone());
        }
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        *last() = Some(Lookup {
            authority: uri.authority().cloned(),
            addresses: addresses.clone(),
            time: Instant::now(),
        });
        Ok(addresses)
    }
}
