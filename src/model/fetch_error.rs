/// Why a URL gave no content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FetchError {
    pub kind: FetchErrorKind,
    /// The status, if one arrived.
    pub status: Option<u16>,
    /// A clause such as "the server answered 404 Not Found".
    pub cause: String,
    /// The seconds of a `Retry-After` that is too long to wait for.
    pub long_pause: Option<u64>,
    /// `None` unless the error came after a redirect.
    pub redirect: Option<Redirect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FetchErrorKind {
    /// The site says that there is nothing.
    Missing,
    /// The status says that there is nothing, and the body is a sitemap.
    Mislabelled,
    /// A server error, or a connection that failed.
    Broken,
    TimedOut,
    /// Redirects without end.
    Loop,
    /// A status such as 401 or 403, which a crawler may get too, or may not.
    Refused,
    /// A rate limit or a bot challenge, which is meant for the checker.
    BotBlocked,
    /// We made no request, or cannot tell what the response means.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Redirect {
    /// Such as from `/sitemap.xml` to `/en/sitemap.xml`, which suggests that the server redirects
    /// every path.
    KeepsTheName,
    Other,
}

impl FetchErrorKind {
    pub fn because(self, cause: impl Into<String>) -> FetchError {
        FetchError {
            kind: self,
            status: None,
            cause: cause.into(),
            long_pause: None,
            redirect: None,
        }
    }
}

impl FetchError {
    /// The error for each URL that is no longer requested, once a server has asked for a long
    /// pause.
    pub fn after_long_pause(seconds: u64) -> Self {
        FetchErrorKind::Unknown.because(format!(
            "the server asked for a pause of {seconds} s, so no more was requested; try later, \
  with a lower `--max-concurrency`"
        ))
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.kind, FetchErrorKind::Missing | FetchErrorKind::Mislabelled)
    }

    pub fn is_failure(&self) -> bool {
        matches!(
            self.kind,
            FetchErrorKind::Broken | FetchErrorKind::TimedOut | FetchErrorKind::Loop
        )
    }

    /// Whether it says nothing about the site, so that the URL counts as not checked.
    pub fn is_inconclusive(&self) -> bool {
        self.is_refusal() || self.kind == FetchErrorKind::Unknown
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self.kind, FetchErrorKind::Refused | FetchErrorKind::BotBlocked)
    }

    /// Whether a request was made and not even a status came back.
    pub fn is_without_response(&self) -> bool {
        self.is_failure() && self.status.is_none()
    }
}
