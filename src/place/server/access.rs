use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::TlsConfig;

use crate::value::url::Address;

const USER_AGENT: &str = concat!("sitemaplint/", env!("CARGO_PKG_VERSION"));

/// How servers are asked.
#[derive(Clone)]
pub struct Access {
    pub timeout: Duration,
    pub connections: usize,
    pub headers: Vec<(String, String)>,
    pub allowed_origins: Vec<Address>,
}

impl Default for Access {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(20),
            connections: 4,
            headers: Vec::new(),
            allowed_origins: Vec::new(),
        }
    }
}

impl Access {
    pub(super) fn agent(&self) -> Agent {
        #[expect(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds in a sixth of the time"
        )]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ring);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(USER_AGENT)
            .timeout_global(Some(self.timeout))
            .max_idle_connections(self.connections)
            .max_idle_connections_per_host(self.connections);
        config.build().new_agent()
    }
}
