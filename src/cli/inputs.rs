//! The flags that say what to read and how, which `check`, `urls` and `diff` share.

use std::ffi::{OsStr, OsString};

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ureq::http::HeaderValue;

use super::configs;
use super::credentials::{self, NamedServers};
use super::values::one_of;
use crate::Error;
use crate::config::{Config, Hosting, PathGlobs};
use crate::place::{self, Access, Client, Memory, Opener, Target, Trust, Writer};
use crate::value::url::Address;

#[derive(clap::Args)]
pub struct InputFlags {
    /// The public address of the input folder or server, or of the folder that holds the input file
    #[arg(long, value_name = "URL", help_heading = "Site")]
    pub base_url: Option<Address>,

    /// Read a folder as this host would serve it [default: detected from the project's files]
    #[arg(long, value_name = "HOST", value_parser = one_of(Hosting::ALL, Hosting::name), help_heading = "Site")]
    hosting: Option<Hosting>,
    /// The heading, or the number, of the column that holds a list's URLs
    #[arg(long, value_name = "NAME", help_heading = "Site")]
    pub column: Option<String>,

    /// Use this file instead of the nearest sitemaplint.toml
    #[arg(long, value_name = "FILE", help_heading = "Configuration")]
    config: Option<PathBuf>,
    /// Use no config file
    #[arg(long, conflicts_with = "config", help_heading = "Configuration")]
    isolated: bool,
    /// Leave out files that match; repeatable
    #[arg(long, value_name = "GLOB", help_heading = "Configuration")]
    pub exclude: Vec<String>,
    /// Apply exclusions to files named on the command line too
    #[arg(long, help_heading = "Configuration")]
    pub force_exclude: bool,
    /// The name to report for stdin
    #[arg(long, value_name = "NAME", help_heading = "Configuration")]
    pub stdin_filename: Option<String>,

    /// The longest that one request may take [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Servers")]
    timeout: Option<Duration>,
    /// How many requests to have open at once [default: 4]
    #[arg(long, value_name = "N", help_heading = "Servers")]
    max_concurrency: Option<NonZeroU8>,
    /// The minimum time between two requests to one host [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = delay, help_heading = "Servers")]
    delay: Option<Duration>,
    /// A header, which goes to the same servers as --user; repeatable
    #[arg(long, value_name = "NAME: VALUE", help_heading = "Servers")]
    header: Vec<String>,
    /// The User-Agent to send; it does not change which rules of robots.txt apply
    #[arg(long, value_name = "TEXT", value_parser = user_agent, help_heading = "Servers")]
    user_agent: Option<String>,
    /// Basic authentication, sent to --pages-from and to inputs that are URLs. With --pages-from,
    /// an input at the site's public address is left out. With neither, it goes to a list's
    /// --base-url, or else to --previous
    #[arg(long, value_name = "NAME:PASSWORD", help_heading = "Servers")]
    user: Option<String>,
    /// Trust only the certificate authorities in this PEM file
    #[arg(long, value_name = "FILE", help_heading = "Servers")]
    cacert: Option<PathBuf>,
    /// Accept any certificate
    #[arg(long, help_heading = "Servers")]
    insecure: bool,
    /// Another site that may be requested, such as https://cdn.example.com; repeatable
    #[arg(long, value_name = "URL", help_heading = "Servers")]
    allow_origin: Vec<Address>,
}

impl InputFlags {
    /// Groups the targets by config file, and applies these flags to each config.
    pub fn groups(
        &self,
        targets: Vec<Target>,
        opener: &Opener,
    ) -> Result<Vec<(Config, Vec<Target>)>, Error> {
        let groups = if self.config.is_some() || self.isolated {
            vec![(self.config.clone(), targets)]
        } else {
            configs::group_by_config(targets)?
        };
        groups
            .into_iter()
            .map(|(path, targets)| Ok((self.config(path.as_deref(), opener)?, targets)))
            .collect()
    }

    fn config(&self, path: Option<&Path>, opener: &Opener) -> Result<Config, Error> {
        let current = place::current_folder()?;
        let read = |path: &Path| {
            log::debug!("using the config {}", path.display());
            opener.writer.protect(path);
            place::read_config(path)
        };
        let mut config = path.map(read).transpose()?.unwrap_or_default();
        let settings = &mut config.settings;
        if let Some(address) = &self.base_url {
            settings.base_url = Some(address.clone().into_folder());
            settings.overrides.iter_mut().for_each(|entry| entry.base_url = None);
        }
        if !self.exclude.is_empty() {
            settings.excludes.push(
                PathGlobs::new(self.exclude.iter().map(String::as_str), &current, &current)
                    .map_err(Error::new)?,
            );
        }
        settings.force_exclude = self.force_exclude;
        settings.policy.list_column = self.column.clone();
        settings.hosting = self.hosting.or(settings.hosting);
        settings.delay = self.delay.or(settings.delay);
        opener.keep_pace_of(settings);
        Ok(config)
    }

    pub fn opener(&self, servers: &NamedServers) -> Result<Opener, Error> {
        let usual = Access::default();
        let trust = match &self.cacert {
            _ if self.insecure => Trust::Anyone,
            Some(path) => Trust::in_file(path)?,
            None => Trust::Usual,
        };
        let access = Access {
            timeout: self.timeout.unwrap_or(usual.timeout),
            connections: self.max_concurrency.map_or(usual.connections, |most| most.get().into()),
            trust,
            user_agent: self.user_agent.clone().unwrap_or(usual.user_agent),
            credentials: credentials::bind(&self.header, self.user.as_deref(), servers)?,
            allowed_origins: self.allow_origin.clone(),
        };
        let writer = Writer::default();
        // Standard input may be a file that the shell opened.
        writer.protect("/dev/stdin".as_ref());
        self.cacert.iter().for_each(|path| writer.protect(path));
        Ok(Opener { client: Client::new(access).into(), writer })
    }

    /// With no names, the target is the current folder, or stdin if `--stdin-filename` is given.
    pub fn targets(&self, names: &[OsString]) -> Result<Vec<Target>, Error> {
        let default = [OsString::from(if self.stdin_filename.is_some() { "-" } else { "." })];
        let names = if names.is_empty() { &default } else { names };
        if names.iter().filter(|name| *name == "-").count() > 1 {
            return Err(Error::new("stdin can be read only once"));
        }
        let target = |name: &OsString| {
            if name != "-" {
                return named(name);
            }
            let bytes = place::read_limited(std::io::stdin().lock())
                .map_err(|cause| Error::cannot("read", "stdin", cause))?;
            Ok(Target::Stream(Memory::stream(
                self.stdin_filename.as_deref().unwrap_or("-"),
                bytes.into(),
            )))
        };
        names.iter().map(target).collect()
    }
}

/// Only a name with a scheme is taken for a server. A name that looks like a host and is not a file
/// gives an error that suggests the URL.
pub fn named(name: &OsStr) -> Result<Target, Error> {
    let text = name.to_string_lossy();
    if let Some(advice) = crate::parse::list::refusal(&text)
        && Path::new(name).is_file()
    {
        return Err(Error::cannot("read", &text, advice));
    }
    let host = text.split('/').next().unwrap_or_default();
    if has_password(&text) && !Path::new(name).exists() {
        return Target::url(&format!("https://{text}"));
    }
    let is_file_name = |(_, ending): (&str, &str)| {
        ["", "xml", "txt", "gz", "rss", "atom", "csv", "tsv", "json", "jsonl", "html"]
            .contains(&&*ending.to_lowercase())
    };
    let is_like_host = host.starts_with("localhost:")
        || host.rsplit_once('.').is_some_and(|parts| !parts.0.is_empty() && !is_file_name(parts));
    if !is_like_host || Path::new(host).exists() {
        return Target::named(name);
    }
    let scheme = likely_scheme(host);
    let meant = std::env::args()
        .skip(1)
        .map(|word| if word == text { format!("{scheme}{word}") } else { word });
    // Flags and further URLs with an `@` are left out, since they may hold a password.
    let command = meant
        .take_while(|word| !word.starts_with("--") && !word.contains('@'))
        .collect::<Vec<_>>()
        .join(" ");
    let command = if command.contains("://") {
        format!("`sitemaplint {command}`")
    } else {
        format!("`{scheme}{text}`")
    };
    Err(Error::cannot(
        "read",
        &text,
        format!("there is no such file or folder; for a server, use {command}"),
    ))
}

pub fn likely_scheme(host: &str) -> &'static str {
    if host.starts_with("localhost") || host.starts_with("127.") { "http://" } else { "https://" }
}

/// Whether a name without a scheme starts like `user:password@host`.
fn has_password(name: &str) -> bool {
    let authority = name.split(['/', '\\']).next().unwrap_or_default();
    authority.rsplit_once('@').is_some_and(|(user, _)| user.contains(':'))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, above zero and up to a day")
}

fn delay(text: &str) -> Result<Duration, &'static str> {
    crate::config::delay_of(text.parse().unwrap_or(f64::NAN))
}

fn user_agent(text: &str) -> Result<String, &'static str> {
    HeaderValue::try_from(text).map(|_| text.to_owned()).or(Err("expected one line of text"))
}
