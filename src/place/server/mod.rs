//! A polite client, which only talks to origins that the user named.

mod access;
mod retry;

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering};

use ureq::http::Response;
use ureq::{Agent, Body};

use crate::model::{Miss, MissKind};
use crate::site::{Answer, Input, Place, PlaceKind, Want};
use crate::value::url::{Address, Origin};
pub use access::Access;

/// After this many setbacks in a row, asking on is rude and slow.
const PATIENCE: usize = 20;
/// Reading the rest of a short body lets its connection be used again.
const MOST_DRAINED: u64 = 64 << 10;

pub struct Server {
    agent: Agent,
    access: Access,
    /// The one origin that gets the user's headers.
    home: Origin,
    setbacks: AtomicUsize,
}

impl Server {
    pub fn input(url: &Address, access: Access) -> Input {
        let further_origins = access.allowed_origins.clone();
        let server =
            Self { agent: access.agent(), access, home: url.origin.clone(), setbacks: 0.into() };
        Input { further_origins, ..Input::new(server, url.clone(), Vec::new()) }
    }

    fn permit(&self, origin: &Origin) -> Result<(), Miss> {
        let reason = if !origin.is(&self.home)
            && !self.access.allowed_origins.iter().any(|allowed| allowed.origin.is(origin))
        {
            format!("it is on {0}, which is only requested with `--allow-origin {0}`", origin.text)
        } else if self.setbacks.load(Ordering::Relaxed) >= PATIENCE {
            format!("the server failed or refused {PATIENCE} requests in a row")
        } else {
            return Ok(());
        };
        Err(MissKind::Unknown.because(reason))
    }

    fn send(&self, url: &Address) -> Result<Response<Body>, ureq::Error> {
        let headers = self.access.headers.iter().filter(|_| url.origin.is(&self.home));
        headers
            .fold(self.agent.get(url.as_str()), |request, (name, value)| {
                request.header(name, value)
            })
            .call()
    }

    fn read(&self, mut response: Response<Body>, want: Want) -> Result<Answer, Miss> {
        let status = response.status();
        let headers = response.headers().iter().map(|(name, value)| {
            (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())
        });
        let mut answer = Answer {
            status: status.as_u16(),
            headers: headers.collect(),
            reason: format!("the server answered {status}"),
            ..Answer::default()
        };
        let most = if status.is_success() { want.bytes(answer.media_type().as_deref()) } else { 0 };
        let is_short = response
            .body()
            .content_length()
            .is_none_or(|length| length <= most as u64 + MOST_DRAINED);
        let mut body = response.body_mut().as_reader();
        (&mut body)
            .take(most as u64)
            .read_to_end(&mut answer.body)
            .map_err(|cause| Miss { status: Some(answer.status), ..self.failure(cause.into()) })?;
        if is_short {
            // Whatever goes wrong here only costs the connection.
            let _ = io::copy(&mut body.take(MOST_DRAINED), &mut io::sink());
        }
        Ok(answer)
    }

    fn failure(&self, cause: ureq::Error) -> Miss {
        match cause {
            ureq::Error::Timeout(_) => MissKind::TimedOut.because(format!(
                "no complete answer within {} s",
                self.access.timeout.as_secs_f64()
            )),
            ureq::Error::Io(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                MissKind::Broken.because("the connection ended early")
            }
            ureq::Error::Io(cause) => MissKind::Broken.because(cause.to_string()),
            other => MissKind::Broken.because(other.to_string()),
        }
    }
}

impl Place for Server {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Server { connections: self.access.connections }
    }

    fn get(&self, url: &Address, want: Want) -> Result<Answer, Miss> {
        self.permit(&url.origin)?;
        let answer = retry::patiently(|| self.send(url))
            .map_err(|cause| self.failure(cause))
            .and_then(|response| self.read(response, want));
        match answer.as_ref().map(|answer| answer.status) {
            Err(_) | Ok(401 | 403 | 407 | 429 | 502..=504) => {
                _ = self.setbacks.fetch_add(1, Ordering::Relaxed)
            }
            Ok(_) => self.setbacks.store(0, Ordering::Relaxed),
        }
        answer
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}
