//! The `Place` trait, through which every file and page of a site is read.

use crate::model::{FetchError, FetchErrorKind, limits};
use crate::source::{FileId, FileSpan};
use crate::value::url::Address;

/// Where a site is read. A place only returns responses: its callers decide what they mean.
///
/// A place has its own URLs: those of a staging server, or made-up ones for a folder. A `Mount`
/// maps them to the site's public address.
pub trait Place: Send + Sync {
    fn kind(&self) -> PlaceKind;

    /// What a crawler would get for this URL, without following a redirect.
    fn get(&self, url: &Address, need: Need) -> Result<Response, FetchError>;

    /// The path or URL that reports show.
    fn name(&self, url: &Address) -> String;

    /// Whether it holds only some of a site's files, so that it cannot tell which others exist.
    fn is_partial(&self) -> bool {
        false
    }

    /// Whether its requests carry `--user` or `--header`.
    fn sends_credentials(&self) -> bool {
        false
    }

    /// How many bytes a file has, for a place that can tell without reading it.
    fn size(&self, _url: &Address) -> Option<usize> {
        None
    }

    /// The files below a folder whose paths pass the test, for a place that can list itself.
    fn files(&self, _folder: &Address, _is_needed: &dyn Fn(&str) -> bool) -> Option<Inventory> {
        None
    }

    /// Looks for a file or folder with this name above `folder`, in the project that contains it.
    fn in_project(&self, _folder: &Address, _name: &str) -> Option<ProjectFile> {
        None
    }

    /// Replaces a file, unless it no longer unpacks to the bytes with this hash.
    fn replace(&self, _url: &Address, _hash: u64, _bytes: Vec<u8>) -> Result<(), String> {
        Err("it is not a file".into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlaceKind {
    /// Files, on disk or in memory.
    Folder,
    Server {
        connections: usize,
    },
    /// One file with nothing beside it, such as standard input.
    Stream,
}

impl PlaceKind {
    pub fn is_server(self) -> bool {
        matches!(self, Self::Server { .. })
    }
}

/// How much of a response the caller needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// A whole file. At most one byte past this limit is read, to show that the file is too large.
    File(usize),
    /// A robots.txt. It is requested from a server only once, so the whole run sees the same rules.
    Robots,
    /// This many bytes from the start of a file. A pipe is not opened for this, since a pipe can be
    /// read only once.
    Start(usize),
    /// As much of a page as a crawler reads. If the response is not a page, only this many bytes.
    PageOrStart(usize),
    /// A page, even when it comes with the status of an error.
    PageOrError,
}

impl Need {
    /// Googlebot reads no more of a page.
    pub const PAGE_BYTES: usize = 2 << 20;

    /// A page. If the response is any other kind of file, its body is not read.
    pub const PAGE: Self = Self::PageOrStart(0);

    /// A need that covers both `self` and `other`.
    pub fn and(self, other: Self) -> Self {
        let most = self.non_page_bytes().max(other.non_page_bytes());
        if self.is_page() || other.is_page() { Self::PageOrStart(most) } else { Self::Start(most) }
    }

    pub fn is_whole_file(self) -> bool {
        matches!(self, Self::File(_) | Self::Robots)
    }

    pub fn is_page(self) -> bool {
        matches!(self, Self::PageOrStart(_) | Self::PageOrError)
    }

    fn non_page_bytes(self) -> usize {
        match self {
            Self::File(most) => most + 1,
            Self::Robots => limits::ROBOTS_BYTES + 1,
            Self::Start(bytes) | Self::PageOrStart(bytes) => bytes,
            Self::PageOrError => 0,
        }
    }

    /// How much to read of a body of this media type.
    pub fn bytes(self, media_type: Option<&str>) -> usize {
        let may_be_page =
            media_type.is_none_or(|name| name.contains("html") || name.ends_with("/xml"));
        if self.is_page() && may_be_page { Self::PAGE_BYTES } else { self.non_page_bytes() }
    }
}

#[derive(Clone, Default)]
pub struct Response {
    pub status: u16,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// Whether repeating the request is cheap, and gives the same bytes.
    pub is_repeatable: bool,
    /// How long a server took, from the request to the end of what was read.
    pub milliseconds: Option<u32>,
    /// The seconds of a `Retry-After` that is too long to wait for.
    pub long_pause: Option<u64>,
    /// Why the status is what it is, as in "the server answered 404 Not Found".
    pub reason: String,
    /// The line of a host's file that decided the status.
    pub rule: Option<FileSpan>,
    /// The line of a host's file that set an `X-Robots-Tag` which may prevent indexing.
    pub robots_rule: Option<FileSpan>,
    /// Whether the two hosts that may serve the folder disagree on whether this redirect is
    /// permanent.
    pub is_status_doubtful: bool,
}

impl Response {
    /// A stored file, with the media type that its name implies.
    pub fn of_file(
        url: &Address,
        need: Need,
        read: impl FnOnce(usize) -> std::io::Result<Vec<u8>>,
    ) -> Result<Self, FetchError> {
        let extension = url.path().rsplit('/').next().and_then(|name| name.rsplit_once('.'));
        let media_type =
            match extension.map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
                None | Some("html" | "htm" | "xhtml") => "text/html",
                Some("xml") => "application/xml",
                Some(_) => "application/octet-stream",
            };
        let body = read(need.bytes(Some(media_type)))
            .map_err(|cause| FetchErrorKind::Unknown.because(cause.to_string()))?;
        let headers = vec![("content-type".into(), media_type.into())];
        Ok(Self { status: 200, headers, body, is_repeatable: true, ..Self::default() })
    }

    /// The error for a URL with a query: files cannot show whether a server would ignore the query.
    pub fn refuse_query() -> FetchError {
        FetchErrorKind::Unknown
            .because("a folder cannot answer a URL with a query; check the server")
    }

    pub fn not_found(reason: String) -> Self {
        Self { status: 404, reason, ..Self::default() }
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Whether the response is a firewall's bot challenge, and not the site's own.
    pub fn is_challenge(&self) -> bool {
        ["cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action", "sg-captcha"]
            .into_iter()
            .any(|name| self.header(name).is_some())
    }

    pub fn headers(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |header| header.0 == name).map(|header| &*header.1)
    }

    pub fn header(&self, name: &'static str) -> Option<&str> {
        self.headers(name).next()
    }

    /// In lower case, without parameters.
    pub fn media_type(&self) -> Option<String> {
        Some(self.header("content-type")?.split(';').next()?.trim().to_ascii_lowercase())
    }
}

/// The files below a folder, except in `node_modules`, and in hidden folders that hold no build.
#[derive(Default)]
pub struct Inventory {
    /// Their percent-encoded paths from that folder, in order.
    pub files: Vec<String>,
    /// The name of each folder that was not listed, and why.
    pub unreadable: Vec<(String, String)>,
}

/// A host's configuration file, found in the site's folder or above it.
#[derive(Default)]
pub struct ProjectFile {
    pub id: FileId,
    pub bytes: Vec<u8>,
    /// The names in it, if it is a folder.
    pub entries: Vec<String>,
    /// Why it could not be read, although it is there.
    pub error: Option<String>,
}

impl ProjectFile {
    pub fn named(path: &str) -> Self {
        Self { id: FileId::new(path), ..Self::default() }
    }

    pub fn path(&self) -> String {
        self.id.path().to_string()
    }
}
