//! `sitemaplint.toml`. The doc comments here are what an editor shows, by way of the JSON Schema.

use crate::parse::Selectors;
use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::levels::{Levels, Override};
use super::settings::delay_of;
use super::{Config, Hosting, PathGlobs, Settings, globs};
use crate::diagnostic::Severity;
use crate::model::SkipPatterns;
use crate::model::{Engine, TrailingSlash};
use crate::source::{Excerpt, Source, Span, quote};
use crate::value::spelling;
use crate::value::url::Address;
use crate::{Error, rules};

pub const FILE_NAME: &str = "sitemaplint.toml";

type Text = Spanned<String>;
/// A message, and where in the file it applies.
type Mistake = (String, Span);

/// Configuration for sitemaplint.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[cfg_attr(test, schemars(title = "sitemaplint.toml"))]
struct Keys {
    /// The public address of the folder or server that is checked.
    #[cfg_attr(test, schemars(with = "String"))]
    base_url: Option<Text>,
    /// Search engines whose own limits are checked too.
    #[cfg_attr(test, schemars(with = "Vec<String>", extend("items" = { "enum": Engine::ALL.map(Engine::name) })))]
    engines: Vec<Text>,
    /// Hosts that are verified for cross-submission.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    allowed_hosts: Vec<Text>,
    /// Whether the URLs of pages end in a slash.
    #[cfg_attr(test, schemars(with = "TrailingSlash"))]
    trailing_slash: Option<TrailingSlash>,
    /// The static host that will serve the folder.
    #[cfg_attr(test, schemars(with = "Hosting"))]
    hosting: Option<Hosting>,
    /// Patterns for files that are not checked.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    exclude: Vec<Text>,
    /// Whether each listed page is looked at too.
    pages: bool,
    /// Whether links are followed to their end, which implies `pages`.
    crawl: bool,
    /// Patterns, as in a `Disallow` line, for unlisted URLs to neither request nor report.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    skip: Vec<Text>,
    /// The minimum number of seconds between two requests to one host.
    #[cfg_attr(test, schemars(with = "f64"))]
    delay: Option<Spanned<f64>>,
    /// The last release, to compare dates with: a URL, or a folder or list relative to this file.
    #[cfg_attr(test, schemars(with = "String"))]
    previous: Option<String>,
    /// Selectors of the form `tag`, `#id` or `.class`, for what is not a page's own content.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    ignore_content: Vec<Text>,
    /// The lowest severity to report.
    #[cfg_attr(test, schemars(with = "Least"))]
    min_severity: Option<Least>,
    /// Whether any warning fails the run.
    deny_warnings: bool,
    /// How many warnings a run may have and pass.
    #[cfg_attr(test, schemars(with = "usize"))]
    max_warnings: Option<usize>,
    /// Whether an incomplete run fails.
    deny_unchecked: bool,
    /// The file of accepted findings, relative to this file.
    #[cfg_attr(test, schemars(with = "String"))]
    baseline: Option<String>,
    /// Severities by the name of a rule or a group.
    rules: RuleTable,
    /// Other settings for some URLs or files. A later entry wins.
    r#override: Vec<OverrideTable>,
    /// What the site must and must not list.
    expect: ExpectTable,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct OverrideTable {
    /// Patterns for the URLs that this applies to.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    urls: Option<Vec<Text>>,
    /// Patterns for the files that this applies to.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    files: Option<Vec<Text>>,
    /// Severities by the name of a rule or a group.
    rules: RuleTable,
    /// The public address of the folder that holds these files.
    #[cfg_attr(test, schemars(with = "String"))]
    base_url: Option<Text>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct ExpectTable {
    /// The fewest URLs that a run may find.
    min_urls: usize,
    /// URLs that must be listed.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    require: Vec<Text>,
    /// Patterns for URLs that must not be listed.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    forbid: Vec<Text>,
}

#[derive(Default, Deserialize)]
struct RuleTable(BTreeMap<Text, Level>);

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Level {
    Off,
    Hint,
    Warning,
    Error,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Least {
    Hint,
    Warning,
    Error,
}

impl Settings {
    /// Reads the text of a `sitemaplint.toml`. Its gates, baseline and `previous` are ignored: only
    /// the command uses them.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let settings = Settings::from_toml("rules.relative-url = 'warning'")?;
    /// assert!(!lint_bytes("sitemap.txt", b"/about", &settings).has_errors());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When it has a mistake, whose line and column the error gives.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Ok(read(text.as_bytes(), FILE_NAME.as_ref(), "".as_ref())?.settings)
    }
}

/// Relative paths and patterns in the config are resolved against the folder of `path`.
pub fn read(bytes: &[u8], path: &Path, current_folder: &Path) -> Result<Config, Error> {
    let source = Source::decode(bytes);
    let absolute = current_folder.join(path);
    let folders = (absolute.parent().unwrap_or(current_folder), current_folder);
    let parsed = toml::from_str::<Keys>(&source.text).map_err(|error| with_suggestion(&error));
    let beside_config = |name: &String| path.with_file_name("").join(name);
    let release = |name: &String| {
        if crate::value::url::starts_with_web_scheme(name) {
            name.into()
        } else {
            beside_config(name).into()
        }
    };
    let resolve = |keys: Keys| {
        Ok(Config {
            most_warnings: keys.deny_warnings.then_some(0).or(keys.max_warnings),
            denies_unchecked: keys.deny_unchecked,
            baseline: keys.baseline.as_ref().map(beside_config),
            previous: keys.previous.as_ref().map(release),
            settings: keys.into_settings(folders)?,
        })
    };
    parsed.and_then(resolve).map_err(|(message, span)| {
        let (start, _) = source.locator().locate(span);
        let line = Excerpt::around(&source.text, span).text;
        Error::new(format!(
            "{}:{}:{}: {message}\n  {line}",
            path.display(),
            start.line,
            start.column
        ))
    })
}

/// serde's message names the unknown word and then the known ones, each in backticks.
fn with_suggestion(error: &toml::de::Error) -> Mistake {
    let message = error
        .message()
        .trim()
        .replace("unknown field", "unknown key")
        .replace("unknown variant", "unknown value");
    let words: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let meant = match words.split_first() {
        Some((word, known)) if message.starts_with("unknown") => spelling::suggest(word, known),
        _ => None,
    };
    let worded = match (meant, message.split_once(", expected")) {
        (Some(meant), Some((unknown, _))) => format!("{unknown}; did you mean `{meant}`?"),
        _ => message.clone(),
    };
    (worded, error.span().map_or(Span::FILE, Span::from))
}

impl Keys {
    fn into_settings(self, folders: (&Path, &Path)) -> Result<Settings, Mistake> {
        let mut settings = parse_each(&self.engines, engine)?
            .into_iter()
            .fold(Settings::default(), Settings::engine);
        settings.base_url = base_url(self.base_url.as_ref())?;
        settings.policy.allowed_hosts = parse_each(&self.allowed_hosts, host)?;
        settings.policy.trailing_slash = self.trailing_slash;
        settings.excludes = vec![path_globs(&self.exclude, folders)?];
        settings.selection.levels = self.rules.levels()?;
        let mut urls = Vec::new();
        settings.overrides = self
            .r#override
            .iter()
            .map(|table| table.resolve(folders, &mut urls))
            .collect::<Result<_, _>>()?;
        settings.overridden_urls = url_globs(&urls)?;
        settings.checks_pages = self.pages;
        settings.crawls = self.crawl;
        settings.selection.min_severity = match self.min_severity {
            Some(Least::Hint) => Severity::Hint,
            Some(Least::Warning) | None => Severity::Warning,
            Some(Least::Error) => Severity::Error,
        };
        settings.hosting = self.hosting;
        settings.skipped = parse_each(&self.skip, SkipPatterns::validate)?;
        settings.ignored_content =
            Selectors::new(parse_each(&self.ignore_content, Selectors::validate)?);
        if let Some(seconds) = self.delay {
            let delay = delay_of(*seconds.get_ref());
            settings.delay =
                Some(delay.map_err(|message| (message.into(), seconds.span().into()))?);
        }
        settings.min_urls = self.expect.min_urls;
        settings.required_urls = parse_each(&self.expect.require, |url| {
            url.parse::<Address>().map(|_| url.trim().to_owned())
        })?;
        settings.policy.forbidden = url_globs(&self.expect.forbid)?;
        settings.policy.forbidden_patterns =
            self.expect.forbid.into_iter().map(Text::into_inner).collect();
        Ok(settings)
    }
}

impl OverrideTable {
    /// Adds its URL patterns to `urls`.
    fn resolve(&self, folders: (&Path, &Path), urls: &mut Vec<Text>) -> Result<Override, Mistake> {
        let first_key = self.base_url.iter().chain(self.rules.0.keys()).next();
        let place = first_key.map_or(Span::FILE, |key| key.span().into());
        if self.files.is_none() && self.base_url.is_some() {
            return Err(("an override that sets `base-url` needs `files`".into(), place));
        }
        if self.files.is_none() && self.urls.is_none() {
            return Err(("an override needs `urls` or `files`".into(), place));
        }
        let first = urls.len();
        urls.extend(self.urls.iter().flatten().cloned());
        Ok(Override {
            urls: self.urls.is_some().then_some(first..urls.len()),
            files: self.files.as_deref().map(|files| path_globs(files, folders)).transpose()?,
            levels: self.rules.levels()?,
            base_url: base_url(self.base_url.as_ref())?,
        })
    }
}

impl RuleTable {
    fn levels(&self) -> Result<Levels, Mistake> {
        let named = self.0.iter().map(|(name, level)| Ok((parse_one(name, rules::select)?, level)));
        let mut named = named.collect::<Result<Vec<_>, Mistake>>()?;
        // Groups are applied first, so that a rule's own setting overrides that of its group.
        named.sort_by_key(|(rules, _)| std::cmp::Reverse(rules.len()));
        let severity = |level: &Level| match level {
            Level::Off => None,
            Level::Hint => Some(Severity::Hint),
            Level::Warning => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
        };
        let mut levels = Levels::new();
        for (rules, level) in named {
            levels.extend(rules.iter().map(|rule| (rule.name, severity(level))));
        }
        Ok(levels)
    }
}

fn parse_one<T>(text: &Text, read: impl Fn(&str) -> Result<T, String>) -> Result<T, Mistake> {
    read(text.get_ref()).map_err(|message| (message, text.span().into()))
}

fn parse_each<T>(
    texts: &[Text],
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, Mistake> {
    texts.iter().map(|text| parse_one(text, &read)).collect()
}

fn base_url(text: Option<&Text>) -> Result<Option<Address>, Mistake> {
    text.map(|text| parse_one(text, str::parse).map(Address::into_folder)).transpose()
}

fn engine(name: &str) -> Result<Engine, String> {
    let names = Engine::ALL.map(Engine::name);
    Engine::ALL.into_iter().find(|engine| engine.name() == name).ok_or_else(|| {
        match spelling::suggest(name, &names) {
            Some(meant) => format!("unknown engine {}; did you mean `{meant}`?", quote(name)),
            None => format!("unknown engine {}; use one of `{}`", quote(name), names.join("`, `")),
        }
    })
}

fn host(name: &str) -> Result<String, String> {
    match format!("https://{name}/").parse::<Address>() {
        Ok(address) if !name.contains(['/', '*']) => Ok(address.origin.host),
        _ => Err(format!("{} is not a host name such as `www.example.de`", quote(name))),
    }
}

fn url_globs(patterns: &[Text]) -> Result<globset::GlobSet, Mistake> {
    let whole_url = |pattern: &str| match pattern.strip_prefix('/') {
        Some(path) => Err(format!(
            "a pattern matches the whole URL; did you mean {}?",
            quote(&format!("**/{path}"))
        )),
        None => globs::glob(pattern),
    };
    globs::set(parse_each(patterns, whole_url)?).map_err(|message| (message, Span::FILE))
}

fn path_globs(patterns: &[Text], (base, current): (&Path, &Path)) -> Result<PathGlobs, Mistake> {
    parse_each(patterns, globs::glob)?;
    PathGlobs::new(patterns.iter().map(|pattern| pattern.get_ref().as_str()), base, current)
        .map_err(|message| (message, Span::FILE))
}

#[cfg(test)]
mod tests {
    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    use super::*;

    impl JsonSchema for RuleTable {
        fn schema_name() -> std::borrow::Cow<'static, str> {
            "Rules".into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            let level = generator.subschema_for::<Level>();
            let properties: BTreeMap<_, _> = rules::names().map(|name| (name, &level)).collect();
            json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
        }
    }

    #[test]
    fn the_schema_for_editors_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/sitemaplint.schema.json");
        let schema = serde_json::to_string_pretty(&schemars::schema_for!(Keys)).unwrap() + "\n";
        if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            std::fs::write(path, &schema).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == schema,
            "run `INSTA_UPDATE=always cargo test`"
        );
    }
}
