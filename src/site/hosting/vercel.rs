//! vercel.json.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::evidence::Project;
use super::path_behavior::{self, PathBehavior};
use super::pattern::Pattern;
use super::rules::{Action, Condition, Rules, Text};
use crate::config::Hosting;
use crate::source::{FileSpan, Span, lines, quote};

/// The rules stay unread at first, so that one mistake costs one rule.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Config<'a> {
    clean_urls: bool,
    trailing_slash: Option<bool>,
    redirects: Vec<&'a RawValue>,
    rewrites: Vec<&'a RawValue>,
    headers: Vec<&'a RawValue>,
    routes: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    source: String,
    destination: Option<String>,
    permanent: Option<bool>,
    status_code: Option<u16>,
    #[serde(default)]
    has: Vec<serde_json::Value>,
    #[serde(default)]
    missing: Vec<serde_json::Value>,
    #[serde(default)]
    headers: Vec<Header>,
}

#[derive(Deserialize)]
struct Header {
    key: String,
    value: String,
}

pub fn read(project: &mut Project, rules: &mut Rules) -> PathBehavior {
    let usual = path_behavior::of(Hosting::Vercel);
    let Some(file) = project.file("vercel.json").map(Text::of) else { return usual };
    let text = &*file.source.text;
    let config: Config = serde_json::from_str(text).unwrap_or_else(|error| {
        let line = lines(text).nth(error.line().saturating_sub(1)).unwrap_or_default();
        rules
            .faults
            .push((file.at(line.trimmed(text)), format!("the file cannot be read: {error}")));
        Config::default()
    });
    let place = |raw: &RawValue| {
        file.at(Span::at(raw.get().as_ptr().addr() - text.as_ptr().addr(), raw.get().len()))
    };
    if let Some(first) = config.routes.first() {
        rules.route(
            Pattern::with_splat("*").into(),
            Action::Unknown("a low-level route"),
            true,
            place(first),
        );
    }
    type Read = fn(&Entry, FileSpan, &mut Rules) -> Result<(), String>;
    for (entries, read) in [
        (&config.redirects, redirect as Read),
        (&config.rewrites, rewrite),
        (&config.headers, headers),
    ] {
        for &raw in entries {
            let entry = serde_json::from_str(raw.get()).map_err(|error| {
                format!(
                    "the rule cannot be read: {}",
                    error.to_string().split(" at line").next().unwrap_or_default()
                )
            });
            if let Err(problem) = entry.and_then(|entry| read(&entry, place(raw), rules)) {
                rules.faults.push((place(raw), problem));
            }
        }
    }
    rules.route(
        Pattern::with_splat("/api/*").into(),
        Action::Unknown("a function"),
        false,
        file.at(Span::FILE),
    );
    PathBehavior { cleans_urls: config.clean_urls, final_slash: config.trailing_slash, ..usual }
}

impl Entry {
    /// `None` for a rule that is for some visitors only.
    fn condition(&self) -> Result<Option<Condition>, String> {
        if !self.source.starts_with(['/', '(', ':']) {
            return Err(format!("{} does not start with a slash", quote(&self.source)));
        }
        let host = match (&self.has[..], &self.missing[..]) {
            ([], []) => None,
            ([only], []) if only["type"] == "host" && only["value"].is_string() => {
                only["value"].as_str().map(|host| host.replace('\\', ""))
            }
            _ => return Ok(None),
        };
        Ok(Some(Condition { host, ..Pattern::with_groups(&self.source).into() }))
    }

    fn destination(&self) -> Result<&str, String> {
        self.destination.as_deref().ok_or_else(|| "the rule has no `destination`".into())
    }
}

fn redirect(entry: &Entry, line: FileSpan, rules: &mut Rules) -> Result<(), String> {
    let status =
        entry.status_code.unwrap_or(if entry.permanent == Some(false) { 307 } else { 308 });
    let action = Action::new(status, entry.destination()?)?;
    if let Some(condition) = entry.condition()? {
        rules.route(condition, action, true, line);
    }
    Ok(())
}

fn rewrite(entry: &Entry, line: FileSpan, rules: &mut Rules) -> Result<(), String> {
    let target = entry.destination()?;
    let action = if target == "/api" || target.starts_with("/api/") {
        Action::Unknown("a function")
    } else {
        Action::new(200, target)?
    };
    if let Some(condition) = entry.condition()? {
        rules.route(condition, action, false, line);
    }
    Ok(())
}

fn headers(entry: &Entry, line: FileSpan, rules: &mut Rules) -> Result<(), String> {
    for Header { key, value } in &entry.headers {
        if let Some(condition) = entry.condition()? {
            rules.header(condition, key, Some(value), line.clone());
        }
    }
    Ok(())
}
