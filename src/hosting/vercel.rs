//! Reads the redirects, rewrites and headers in vercel.json.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::evidence::Project;
use super::path_behavior::PathBehavior;
use super::pattern::{Pattern, split_name};
use super::rules::{Action, Condition, HostFile, Parameter, Rules};
use super::syntax;
use crate::source::{FileSpan, Span, lines, quote};

/// Each rule is kept as raw JSON and parsed separately, so that a mistake loses only that rule.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Config<'a> {
    clean_urls: bool,
    trailing_slash: Option<bool>,
    redirects: Vec<&'a RawValue>,
    rewrites: Vec<&'a RawValue>,
    headers: Vec<&'a RawValue>,
    routes: Vec<&'a RawValue>,
    bulk_redirects_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    source: String,
    destination: Option<String>,
    permanent: Option<bool>,
    status_code: Option<u16>,
    #[serde(default)]
    has: Vec<Test>,
    #[serde(default)]
    missing: Vec<Test>,
    #[serde(default)]
    headers: Vec<Header>,
}

/// An item of `has` or `missing`: a test of the request's query, host, cookies or headers.
#[derive(Deserialize)]
struct Test {
    r#type: String,
    #[serde(default)]
    key: String,
    value: Option<serde_json::Value>,
}

/// The headers that a crawler sends. It sends no cookie.
const SENT_HEADERS: [&str; 4] = ["host", "user-agent", "accept", "accept-encoding"];

#[derive(Deserialize)]
struct Header {
    key: String,
    value: String,
}

pub fn read(project: &mut Project, behavior: &mut PathBehavior, rules: &mut Rules) {
    if let Some(file) = project.file("vercel.json") {
        read_json(&HostFile::of(file), behavior, rules);
    }
    if let Some(file) = project.file("vercel.ts") {
        rules.leave_missing_pages_unchecked(HostFile::of(file).at(Span::FILE));
    }
}

fn read_json(file: &HostFile, behavior: &mut PathBehavior, rules: &mut Rules) {
    let text = &*file.source.text;
    let config: Config = match serde_json::from_str(text) {
        Ok(config) => config,
        Err(error) => {
            let line = lines(text).nth(error.line().saturating_sub(1)).unwrap_or_default();
            return rules.record_parse_error(
                file.at(line.trimmed(text)),
                format!("the file cannot be read: {error}"),
            );
        }
    };
    behavior.cleans_urls = config.clean_urls;
    behavior.final_slash = config.trailing_slash;
    let place = |raw: &RawValue| {
        file.at(Span::at(raw.get().as_ptr().addr() - text.as_ptr().addr(), raw.get().len()))
    };
    if let Some(first) = config.routes.first() {
        rules.route(
            Pattern::below("").into(),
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
        Pattern::below("/api/").into(),
        Action::Unknown("a function"),
        false,
        file.at(Span::FILE),
    );
    if let Some(path) = config.bulk_redirects_path {
        rules.unread.push(format!("the bulk redirects in {}", quote(&path)));
        rules.leave_missing_pages_unchecked(file.at(Span::FILE));
    }
}

impl Entry {
    /// `None` for a rule that is for some visitors only.
    fn condition(&self) -> Result<Option<Condition>, String> {
        if !self.source.starts_with(['/', '(', ':']) {
            return Err(format!("{} does not start with a slash", quote(&self.source)));
        }
        let mut condition = Condition::from(syntax::vercel(&self.source)?);
        self.require_known_names(&condition.path)?;
        let tests = self
            .has
            .iter()
            .map(|test| (test, true))
            .chain(self.missing.iter().map(|test| (test, false)));
        for (test, must_match) in tests {
            let text = test.value.as_ref().and_then(serde_json::Value::as_str);
            let is_sent = SENT_HEADERS.contains(&&*test.key.to_ascii_lowercase());
            match (&*test.r#type, must_match, text) {
                ("query", ..) => {
                    let value = match (text, &test.value) {
                        (Some(text), _) => syntax::vercel_value(text),
                        (_, None) => Pattern::default().group(&test.key, "(.+)"),
                        _ => Pattern::prefix_only(""),
                    };
                    condition.query.push(Parameter { key: test.key.clone(), value, must_match });
                }
                ("host", true, Some(host)) => condition.host = Some(host.replace('\\', "")),
                ("cookie", false, _) => {}
                ("header", false, _) if !is_sent => {}
                _ => return Ok(None),
            }
        }
        Ok(Some(condition))
    }

    /// Each `:name` in the destination must be one that the rule captures.
    fn require_known_names(&self, source: &Pattern) -> Result<(), String> {
        let is_known = |name: &str| {
            source.is_prefix_only
                || source.names().iter().any(|captured| captured == name)
                || self.has.iter().any(|test| match &test.value {
                    None => test.key == name,
                    Some(value) => {
                        test.r#type == name || value.to_string().contains(&format!("(?<{name}>"))
                    }
                })
        };
        let destination = self.destination.as_deref().unwrap_or_default();
        let path = destination.split('#').next().unwrap_or_default();
        let names = path.split(':').skip(1).map(|after| split_name(after).0);
        match names
            .filter(|name| name.starts_with(char::is_alphabetic))
            .find(|name| !is_known(name))
        {
            Some(name) => Err(format!("the destination has `:{name}`, which the source does not")),
            None => Ok(()),
        }
    }

    fn destination(&self) -> Result<&str, String> {
        self.destination.as_deref().ok_or_else(|| "the rule has no `destination`".into())
    }
}

fn redirect(entry: &Entry, line: FileSpan, rules: &mut Rules) -> Result<(), String> {
    if entry.permanent.is_some() && entry.status_code.is_some() {
        return Err("a redirect may have `permanent` or `statusCode`, but not both".into());
    }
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
        // A later rule replaces the value of an earlier one, so remove the header and then add it.
        for value in [None, Some(value.as_str())] {
            if let Some(condition) = entry.condition()? {
                rules.header(condition, key, value, line.clone());
            }
        }
    }
    Ok(())
}
