//! Reads as much of a response as is needed, and no more.

use std::io::{self, BufReader, Read};

use ureq::Body;
use ureq::http;

use crate::fetch::{Need, Response};
use crate::model::{FetchError, FetchErrorKind};
use crate::parse::gunzip;
use crate::source::quote;

/// Reading the rest of a short body lets its connection be used again.
const MOST_DRAINED: u64 = 64 << 10;
/// Enough of an error's body to see whether it is a sitemap.
const ERROR_BYTES: usize = 4096;

pub fn read(
    mut received: http::Response<Body>,
    need: Need,
    explain: impl Fn(ureq::Error) -> FetchError,
) -> Result<Response, FetchError> {
    let status = received.status();
    let headers = received.headers().iter().map(|(name, value)| {
        (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())
    });
    let reason = format!(
        "the server answered {} {}",
        status.as_u16(),
        status.canonical_reason().unwrap_or_default()
    );
    let mut response = Response {
        status: status.as_u16(),
        headers: headers.collect(),
        reason: reason.trim_end().into(),
        ..Response::default()
    };
    let most = match need {
        _ if status.is_success() || need == Need::PageOrError => {
            need.bytes(response.media_type().as_deref())
        }
        _ if need.is_whole_file() && status.is_client_error() => ERROR_BYTES,
        _ => 0,
    } as u64;
    let length = received.body().content_length();
    let encoding =
        response.header("content-encoding").unwrap_or_default().trim().to_ascii_lowercase();
    let mut body = received.body_mut().as_reader();
    let read = match &*encoding {
        _ if most == 0 || length == Some(0) => Ok(()),
        "gzip" | "x-gzip" => gunzip(BufReader::new(&mut body), most as usize, &mut response.body),
        "" | "identity" | "none" | "utf-8" => {
            response.body.reserve(length.unwrap_or(0).min(most) as usize);
            (&mut body).take(most).read_to_end(&mut response.body).map(drop)
        }
        _ if !status.is_success() => Ok(()),
        name => {
            let cause = format!(
                "the server sent it in the encoding {}, which was not asked for",
                quote(name)
            );
            return Err(FetchError {
                status: Some(response.status),
                ..FetchErrorKind::Unknown.because(cause)
            });
        }
    };
    match read {
        Err(cause) if status.is_success() => {
            return Err(FetchError { status: Some(response.status), ..explain(cause.into()) });
        }
        // Drain a short remainder so that the connection can be reused. An error here is harmless.
        Ok(()) if length.is_none_or(|length| length <= most + MOST_DRAINED) => {
            _ = io::copy(&mut body.take(MOST_DRAINED), &mut io::sink())
        }
        _ => {}
    }
    Ok(response)
}
