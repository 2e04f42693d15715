use std::fmt::Display;

use crate::source::printable;

/// Why sitemaplint could not do its job. A fault in a sitemap is a `Diagnostic` instead.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        let lines: Vec<_> =
            message.to_string().lines().map(|line| printable(line).into_owned()).collect();
        Self { message: lines.join("\n") }
    }

    /// "cannot read sitemap.xml: permission denied"
    pub(crate) fn cannot(verb: &str, what: impl Display, cause: impl Display) -> Self {
        Self::new(format!("cannot {verb} {what}: {cause}"))
    }
}
