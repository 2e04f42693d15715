/// Why a URL gave no content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FetchError {
    pub kind: FetchErrorKind,
    /// The status, if one arrived.
    pub status: Option<u16>,
    /// A clause such as "the server answered 404 Not Found".
    pub cause: String,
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
    /// The checker was turned away, and a crawler may not be.
    Refused,
    /// We did not ask, or cannot tell.
    Unknown,
}

impl FetchErrorKind {
    pub fn because(self, cause: impl Into<String>) -> FetchError {
        FetchError { kind: self, status: None, cause: cause.into() }
    }
}

impl FetchError {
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
        matches!(self.kind, FetchErrorKind::Refused | FetchErrorKind::Unknown)
    }

    /// Whether a request was made and not even a status came back.
    pub fn is_unanswered(&self) -> bool {
        self.is_failure() && self.status.is_none()
    }
}
