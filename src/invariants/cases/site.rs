//! A site in memory, written on one line, for rules that need several files or a server.

use std::collections::BTreeMap;
use std::io::Write;

use itertools::Itertools;

use super::snippet;
use crate::fetch::{Need, Place, PlaceKind, Response};
use crate::model::{FetchError, FetchErrorKind};
use crate::place::Memory;
use crate::site::Input;
use crate::value::url::Address;

const ORIGIN: &str = "https://www.example.com";

/// Files are separated by ` | `. Each is a path, any headers as `[name: value]`, and then one of:
///
/// - `urls /a /b` or `index /a.xml`, for a sitemap or an index of those paths
/// - a status such as `404` or `301 /b`, or `timeout`
/// - `gzip` and any of these, or `gif 60 30` for a picture of that size
/// - the text itself, where a snippet of XML in a `.xml` file is completed into a sitemap
///
/// `/p{0..3}` is three paths, and `{n}` in their text is the number. The path `*` is any other.
#[derive(Clone, Default)]
pub struct MadeUpSite {
    responses: BTreeMap<String, Result<Response, FetchError>>,
}

impl MadeUpSite {
    pub fn with(mut self, files: &str) -> Self {
        for file in files.split(" | ").filter(|file| !file.is_empty()) {
            let (paths, content) = file.split_once(' ').unwrap_or((file, ""));
            for (number, path) in expand(paths).into_iter().enumerate() {
                let mut content = content.to_owned();
                if path != paths {
                    content = content.replace("{n}", &number.to_string());
                }
                self.responses.insert(path.clone(), response_for(&path, &content));
            }
        }
        self
    }

    pub fn with_text(mut self, path: &str, text: &str) -> Self {
        self.responses.insert(path.into(), Ok(success(text.into())));
        self
    }

    /// The text of the file that a diagnostic names.
    pub fn text_of(&self, name: &str) -> String {
        let path = name.strip_prefix(ORIGIN).map_or_else(|| format!("/{name}"), Into::into);
        match self.responses.get(&path) {
            Some(Ok(response)) => String::from_utf8_lossy(&response.body).into(),
            _ => String::new(),
        }
    }

    pub fn as_folder(&self) -> Input {
        let file = |(path, response): (&String, &Result<Response, _>)| {
            let name = if path.ends_with('/') { format!("{path}index.html") } else { path.clone() };
            (name[1..].to_owned(), response.as_ref().unwrap().body.as_slice().into())
        };
        Memory::folder(self.responses.iter().map(file)).input()
    }

    pub fn as_server(&self) -> Input {
        Input::new(self.clone(), ORIGIN.parse().unwrap(), Vec::new())
    }
}

impl Place for MadeUpSite {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Server { connections: 2 }
    }

    fn get(&self, url: &Address, need: Need) -> Result<Response, FetchError> {
        let Some(path) = url.as_str().strip_prefix(ORIGIN) else {
            return Err(FetchErrorKind::Unknown.because("it is on another server"));
        };
        let known = self.responses.get(path).or(self.responses.get("*"));
        let mut response = known.cloned().unwrap_or_else(|| response_for(path, "404"))?;
        response.body.truncate(need.bytes(response.media_type().as_deref()));
        Ok(response)
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}

fn expand(path: &str) -> Vec<String> {
    let Some((before, rest)) = path.split_once("{0..") else { return vec![path.into()] };
    let (count, after) = rest.split_once('}').unwrap();
    (0..count.parse().unwrap()).map(|number: usize| format!("{before}{number}{after}")).collect()
}

fn success(body: Vec<u8>) -> Response {
    Response { status: 200, body, ..Response::default() }
}

fn response_for(path: &str, content: &str) -> Result<Response, FetchError> {
    if let Some((header, rest)) = content.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        let (name, value) = header.split_once(": ").unwrap();
        let mut response = response_for(path, rest.trim_start())?;
        response.headers.push((name.into(), value.into()));
        return Ok(response);
    }
    let (word, rest) = content.split_once(' ').unwrap_or((content, ""));
    let sitemap = |entry: &str| {
        let url =
            |path: String| if path.starts_with('/') { format!("{ORIGIN}{path}") } else { path };
        let urls = rest.split(' ').flat_map(expand).map(url);
        snippet::sitemap(&urls.map(|url| format!("<{entry}><loc>{url}</loc></{entry}>")).join("\n"))
    };
    if let Ok(status) = word.parse() {
        let reason = format!("the server answered {status}");
        let headers = rest.split_terminator(' ').map(|target| ("location".into(), target.into()));
        return Ok(Response { status, reason, headers: headers.collect(), ..Response::default() });
    }
    Ok(success(match word {
        "timeout" => return Err(FetchErrorKind::TimedOut.because("no answer in time")),
        "urls" => sitemap("url").into(),
        "index" => sitemap("sitemap").into(),
        "gzip" => {
            let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            packed.write_all(&response_for(path, rest)?.body).unwrap();
            packed.finish().unwrap()
        }
        "gif" => {
            let size = rest.split(' ').flat_map(|side| side.parse::<u16>().unwrap().to_le_bytes());
            b"GIF89a".iter().copied().chain(size).chain([0; 16]).collect()
        }
        _ if path.ends_with(".xml")
            && ["<url", "<sitemap>", "<loc>"].iter().any(|tag| content.starts_with(tag)) =>
        {
            snippet::sitemap(content).into()
        }
        _ => snippet::stretch(content).into(),
    }))
}
