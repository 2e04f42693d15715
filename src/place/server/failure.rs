//! Explains why a request failed, and what the user can do about it.

use std::io::ErrorKind;
use std::time::Duration;

use rustls::CertificateError::*;
use ureq::Error;

use crate::model::{FetchError, FetchErrorKind};

/// `proxy` names the proxy that the request went through.
pub fn explain(error: Error, timeout: Duration, proxy: Option<&str>) -> FetchError {
    if let Some(cause) = tls_error(&error) {
        return FetchErrorKind::Broken.because(about_tls(cause));
    }
    let cause = match &error {
        Error::Timeout(_) => {
            let through = proxy.map(|proxy| format!(" through {proxy}")).unwrap_or_default();
            return FetchErrorKind::TimedOut.because(format!(
                "no complete answer within {} s{through}",
                timeout.as_secs_f64()
            ));
        }
        // These limits are ours. A crawler's are higher, so the page is not at fault.
        Error::LargeResponseHeader(..) => return too_many_headers(),
        Error::Protocol(cause) if cause.to_string().contains("too many headers") => {
            return too_many_headers();
        }
        // Our HTTP parser is stricter than a browser's, so this says nothing against the page.
        Error::Protocol(cause)
            if ["header", "new line"].iter().any(|part| cause.to_string().contains(part)) =>
        {
            return FetchErrorKind::Unknown.because(format!(
                "the checker cannot read one of the answer's headers ({cause}); look for a folded \
         line or a space before a colon"
            ));
        }
        Error::HostNotFound => "its host name does not resolve".into(),
        Error::Io(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            "the connection ended early".into()
        }
        Error::Io(cause) if cause.kind() == ErrorKind::ConnectionRefused => {
            "the connection was refused".into()
        }
        Error::Io(cause) => cause.to_string(),
        other => other.to_string(),
    };
    FetchErrorKind::Broken.because(match proxy {
        Some(proxy) => format!("{proxy} failed: {cause}; fix it, or put the host in NO_PROXY"),
        None => cause,
    })
}

fn too_many_headers() -> FetchError {
    FetchError {
        status: None,
        ..FetchErrorKind::Unknown.because("the answer has more headers than the checker reads")
    }
}

pub fn tls_error(error: &Error) -> Option<&rustls::Error> {
    match error {
        Error::Rustls(cause) => Some(cause),
        Error::Io(cause) => cause.get_ref()?.downcast_ref(),
        _ => None,
    }
}

fn about_tls(error: &rustls::Error) -> String {
    let rustls::Error::InvalidCertificate(fault) = error else {
        return format!(
            "no secure connection could be made ({error}); does the server speak `https` on this \
             port?"
        );
    };
    let fault = match fault {
        UnknownIssuer | BadSignature => {
            "is not from a trusted authority; pass `--cacert` with that authority's certificate"
        }
        Expired | ExpiredContext { .. } => "has expired; renew it",
        NotValidYet | NotValidYetContext { .. } => "is not valid yet; set the clock right",
        NotValidForName | NotValidForNameContext { .. } => {
            "is for another host name; use that name"
        }
        _ => {
            "cannot be verified, as when it is its own authority; issue it from a separate one and \
             pass that with `--cacert`"
        }
    };
    format!("the server's certificate {fault}, or pass `--insecure`")
}
