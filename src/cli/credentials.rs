//! `--user` and `--header`, and the servers that get them.
//!
//! Only servers named on the command line get credentials, never those named in a file.

use std::ffi::OsStr;

use base64::Engine;
use ureq::http::{HeaderName, HeaderValue};

use super::output::note;
use crate::Error;
use crate::place::{Credentials, Target};
use crate::value::url::{Address, Origin};

/// The servers that a command line names, by their role.
#[derive(Default)]
pub struct NamedServers<'a> {
    pub inputs: &'a [Target],
    pub pages_from: Option<&'a str>,
    pub base_url: Option<&'a Address>,
    /// `--base-url`, when the inputs are lists whose pages are requested there.
    pub site_of_lists: Option<&'a Address>,
    pub previous: Option<&'a OsStr>,
}

impl NamedServers<'_> {
    /// The servers that get the credentials. Only the first role that names a server counts, so
    /// that a password for staging is not also sent to production.
    fn recipients(&self) -> Vec<Origin> {
        let origin_of = |name: &OsStr| Some(name.to_str()?.parse::<Address>().ok()?.origin);
        let inputs = self.inputs.iter().filter_map(Target::address);
        let mut inputs: Vec<_> = inputs.map(|url| url.origin.clone()).collect();
        if let Some(pages) = self.pages_from.and_then(|name| origin_of(name.as_ref())) {
            // Leave out production, which is the server at `--base-url`. Without that flag, the
            // inputs are taken to be production.
            let is_public =
                |origin: &Origin| self.base_url.is_none_or(|public| public.origin.is(origin));
            inputs.retain(|input| !is_public(input));
            if inputs.is_empty() || !is_public(&pages) {
                inputs.push(pages);
            }
        }
        if !inputs.is_empty() {
            return inputs;
        }
        let pages = self
            .site_of_lists
            .filter(|_| self.pages_from.is_none())
            .map(|site| site.origin.clone());
        pages.or_else(|| origin_of(self.previous?)).into_iter().collect()
    }
}

pub fn bind(
    header_lines: &[String],
    user: Option<&str>,
    servers: &NamedServers,
) -> Result<Credentials, Error> {
    let headers =
        header_lines.iter().map(|line| header(line)).chain(user.map(basic_authentication));
    let headers: Vec<_> = headers.collect::<Result<_, _>>()?;
    let origins = servers.recipients();
    if origins.is_empty() && !headers.is_empty() {
        note(
            "warning: `--user` and `--header` are sent nowhere, since the command line names no \
             server; one in a config or a list does not get them",
        );
    }
    Ok(Credentials { headers, origins })
}

/// Parsed here because clap's error message would print the value, which may be a secret.
fn header(line: &str) -> Result<(String, String), Error> {
    let parts =
        line.split_once(':').map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
    let valid = parts.filter(|(name, value)| {
        HeaderName::try_from(name).is_ok() && HeaderValue::try_from(value).is_ok()
    });
    valid.ok_or_else(|| Error::new("`--header` takes one line of the form 'NAME: VALUE'"))
}

fn basic_authentication(user: &str) -> Result<(String, String), Error> {
    if !user.contains(':') {
        return Err(Error::new("`--user` takes NAME:PASSWORD"));
    }
    Ok((
        "Authorization".into(),
        format!("Basic {}", base64::engine::general_purpose::STANDARD.encode(user)),
    ))
}
