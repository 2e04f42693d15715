//! A polite client, which only talks to origins that the user named.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use ureq::http::Response;
use ureq::{Agent, Body};

use super::place::Miss;
use crate::config::Http;
use crate::value::date;
use crate::value::url::{Address, Origin};

const USER_AGENT: &str = concat!("sitemaplint/", env!("CARGO_PKG_VERSION"));
const MOST_REDIRECTS: usize = 5;
const RETRIES: u32 = 2;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// After this many requests in a row that were turned away or never answered, asking on is rude and slow.
const PATIENCE: usize = 20;
/// Reading the rest of a short body lets its connection be used again.
const MOST_DRAINED: u64 = 256 << 10;

pub struct Client {
    agent: Agent,
    options: Http,
    /// The one origin that gets the user's headers.
    pub home: Origin,
    pub has_answered: AtomicBool,
    setbacks: AtomicUsize,
}

impl Client {
    pub fn new(home: Origin, options: Http) -> Self {
        let ring = std::sync::Arc::new(rustls::crypto::ring::default_provider());
        let tls = ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(ring);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(USER_AGENT)
            .timeout_global(Some(options.timeout))
            .max_idle_connections(options.connections)
            .max_idle_connections_per_host(options.connections);
        Self {
            agent: config.build().new_agent(),
            options,
            home,
            has_answered: false.into(),
            setbacks: 0.into(),
        }
    }

    /// Follows redirects, and gives the final URL with at most one byte more than `most_bytes`.
    pub fn download(&self, url: &Address, most_bytes: usize) -> Result<(Address, Vec<u8>), Miss> {
        let mut url = url.clone();
        for _ in 0..=MOST_REDIRECTS {
            let mut response = self.get(&url)?;
            let Some(location) = redirect(&response) else {
                let mut bytes = Vec::new();
                let read = response
                    .body_mut()
                    .as_reader()
                    .take(most_bytes as u64 + 1)
                    .read_to_end(&mut bytes);
                return read.map(|_| (url, bytes)).map_err(|cause| self.failure(cause.into()));
            };
            url = url
                .join(&location)
                .ok_or_else(|| Miss::broken("it redirects to something that is no URL"))?;
            self.permit(&url, "it redirects to")?;
            drain(response.body_mut().as_reader());
        }
        Err(Miss::broken(format!("it redirects more than {MOST_REDIRECTS} times")))
    }

    /// A response that is a success or a redirect.
    pub fn get(&self, url: &Address) -> Result<Response<Body>, Miss> {
        self.permit(url, "it is on")?;
        if self.setbacks.load(Ordering::Relaxed) >= PATIENCE {
            return Err(Miss::Unchecked(format!(
                "the server failed or refused {PATIENCE} requests in a row"
            )));
        }
        let mut outcome = self.send(url);
        for retry in 0..RETRIES {
            let Some(pause) = pause_before_retry(&outcome, retry) else { break };
            std::thread::sleep(pause);
            outcome = self.send(url);
        }
        match outcome.as_ref().map(|response| response.status().as_u16()) {
            Err(_) | Ok(429 | 502..=504) => _ = self.setbacks.fetch_add(1, Ordering::Relaxed),
            Ok(_) => self.setbacks.store(0, Ordering::Relaxed),
        }
        let mut response = outcome.map_err(|cause| self.failure(cause))?;
        if response.status().is_success() || redirect(&response).is_some() {
            return Ok(response);
        }
        drain(response.body_mut().as_reader());
        let answer = format!("the server answered {}", response.status());
        Err(match response.status().as_u16() {
            404 | 410 => Miss::missing(answer),
            401 | 403 | 407 => {
                Miss::Unchecked(format!("{answer}; pass a `--header` that lets the checker in"))
            }
            429 => {
                Miss::Unchecked(format!("{answer}; lower `--max-concurrency`, or pass `--sample`"))
            }
            400..500 => Miss::Unchecked(answer),
            _ => Miss::broken(answer),
        })
    }

    pub fn failure(&self, cause: ureq::Error) -> Miss {
        Miss::broken(match cause {
            ureq::Error::Timeout(_) => {
                format!("no complete answer within {} s", self.options.timeout.as_secs_f64())
            }
            ureq::Error::Io(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                "the connection ended early".into()
            }
            ureq::Error::Io(cause) => cause.to_string(),
            other => other.to_string(),
        })
    }

    fn permit(&self, url: &Address, relation: &str) -> Result<(), Miss> {
        if url.origin.is(&self.home)
            || self.options.allowed_origins.iter().any(|allowed| allowed.origin.is(&url.origin))
        {
            return Ok(());
        }
        let origin = &url.origin.text;
        Err(Miss::Unchecked(format!(
            "{relation} {origin}, which is only requested with `--allow-origin {origin}`"
        )))
    }

    fn send(&self, url: &Address) -> Result<Response<Body>, ureq::Error> {
        let headers = self.options.headers.iter().filter(|_| url.origin.is(&self.home));
        let response = headers
            .fold(self.agent.get(url.as_str()), |request, (name, value)| {
                request.header(name, value)
            })
            .call()?;
        self.has_answered.store(true, Ordering::Relaxed);
        Ok(response)
    }
}

pub fn headers<'a>(
    response: &'a Response<Body>,
    name: &str,
) -> impl Iterator<Item = String> + use<'a> {
    response
        .headers()
        .get_all(name)
        .into_iter()
        .map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
}

pub fn redirect(response: &Response<Body>) -> Option<String> {
    headers(response, "location").next().filter(|_| response.status().is_redirection())
}

pub fn drain(body: impl Read) {
    // Whatever goes wrong here only costs the connection.
    let _ = io::copy(&mut body.take(MOST_DRAINED), &mut io::sink());
}

/// `None` when trying again would not help, or would mean too long a wait.
fn pause_before_retry(
    outcome: &Result<Response<Body>, ureq::Error>,
    retry: u32,
) -> Option<Duration> {
    let back_off = FIRST_PAUSE * 2_u32.pow(retry);
    match outcome {
        Ok(response) if matches!(response.status().as_u16(), 429 | 502..=504) => {
            let asked = headers(response, "retry-after").next().and_then(|value| {
                let until = |date: date::Date| u64::try_from(date.timestamp - date::now()).ok();
                value.trim().parse().ok().or_else(|| until(date::parse_rfc822(&value)?))
            });
            Some(asked.map_or(back_off, Duration::from_secs))
                .filter(|&pause| pause <= LONGEST_PAUSE)
        }
        Err(ureq::Error::Io(cause)) if cause.kind() != io::ErrorKind::ConnectionRefused => {
            Some(back_off)
        }
        _ => None,
    }
}
