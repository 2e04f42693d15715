use std::time::Duration;

use ureq::Agent;
use ureq::unversioned::transport::DefaultConnector;

use super::proxy;
use super::resolver::CachingResolver;
use super::tls::Trust;
use crate::model::{FetchError, FetchErrorKind};
use crate::value::url::{Address, Origin};

const USER_AGENT: &str = concat!("sitemaplint/", env!("CARGO_PKG_VERSION"));

/// The settings for requests to servers.
#[derive(Clone)]
pub struct Access {
    pub timeout: Duration,
    pub connections: usize,
    pub user_agent: String,
    pub credentials: Credentials,
    pub allowed_origins: Vec<Address>,
    pub trust: Trust,
}

/// The headers that the user gave, and the only origins that get them.
#[derive(Clone, Default)]
pub struct Credentials {
    pub headers: Vec<(String, String)>,
    pub origins: Vec<Origin>,
}

impl Credentials {
    pub fn headers_for(&self, origin: &Origin) -> &[(String, String)] {
        if self.origins.iter().any(|named| named.is(origin)) { &self.headers } else { &[] }
    }
}

/// The HTTP agent for one origin, and the proxy that it uses.
#[derive(Clone)]
pub(super) struct Route {
    pub agent: Agent,
    /// A description of the proxy, for error messages.
    pub proxy: Option<String>,
}

impl Default for Access {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(20),
            connections: 4,
            user_agent: USER_AGENT.into(),
            credentials: Credentials::default(),
            allowed_origins: Vec::new(),
            trust: Trust::Usual,
        }
    }
}

impl Access {
    pub(super) fn route(&self, origin: &Origin) -> Result<Route, FetchError> {
        let (proxy, description) = proxy::for_origin(origin)
            .map_err(|cause| FetchErrorKind::Broken.because(cause))?
            .unzip();
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(&self.user_agent)
            .accept_encoding("gzip")
            .timeout_global(Some(self.timeout))
            .max_idle_connections(self.connections)
            .max_idle_connections_per_host(self.connections);
        // Load the root certificates only if needed: that takes longer than checking a small site.
        if origin.scheme() == "https" || proxy.is_some() {
            config = config.tls_config(self.trust.config());
        }
        let agent = Agent::with_parts(
            config.proxy(proxy).build(),
            DefaultConnector::new(),
            CachingResolver::default(),
        );
        Ok(Route { agent, proxy: description })
    }
}
