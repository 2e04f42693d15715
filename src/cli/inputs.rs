//! The flags that say what to read and how, which `check`, `urls` and `diff` share.

use std::ffi::OsString;

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ureq::http::{HeaderName, HeaderValue};

use super::values::one_of;
use crate::Error;
use crate::config::{self, Hosting, PathGlobs, Settings};
use crate::place::{self, Access, Memory, Opener, Target, Trust, Writer};
use crate::value::url::Address;

#[derive(clap::Args)]
pub struct InputFlags {
    /// The public address of the folder or server given, or of the folder that holds the file given
    #[arg(long, value_name = "URL", help_heading = "Site")]
    base_url: Option<Address>,

    /// Read a folder as this host would serve it [default: by the evidence in the project]
    #[arg(long, value_name = "HOST", value_parser = one_of(&Hosting::ALL, Hosting::name), help_heading = "Site")]
    hosting: Option<Hosting>,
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
    /// How many pages to request at once [default: 4]
    #[arg(long, value_name = "N", help_heading = "Servers")]
    max_concurrency: Option<NonZeroU8>,
    /// A header for the named server alone; repeatable
    #[arg(long, value_name = "NAME: VALUE", help_heading = "Servers")]
    header: Vec<String>,
    /// Basic authentication, for the named server alone
    #[arg(long, value_name = "NAME:PASSWORD", help_heading = "Servers")]
    user: Option<String>,
    /// Trust only the certificate authorities in this PEM file
    #[arg(long, value_name = "FILE", help_heading = "Servers")]
    cacert: Option<PathBuf>,
    /// Accept any certificate
    #[arg(long, help_heading = "Servers")]
    insecure: bool,
    /// A further origin that may be requested; repeatable
    #[arg(long, value_name = "URL", help_heading = "Servers")]
    allow_origin: Vec<Address>,
}

impl InputFlags {
    /// The config file's settings, with these flags over them.
    pub fn settings(&self, writer: &Writer) -> Result<Settings, Error> {
        let current = current_folder()?;
        let mut settings = match self
            .config
            .clone()
            .or_else(|| nearest_config(&current).filter(|_| !self.isolated))
        {
            Some(path) => {
                let bytes = std::fs::read(&path)
                    .map_err(|cause| Error::cannot("read", path.display(), cause))?;
                writer.protect(&path);
                config::read(&bytes, &path, &current)?
            }
            None => Settings::default(),
        };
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
        settings.hosting = self.hosting.or(settings.hosting);
        Ok(settings)
    }

    pub fn opener(&self) -> Result<Opener, Error> {
        let usual = Access::default();
        let trust = match &self.cacert {
            _ if self.insecure => Trust::Anyone,
            Some(path) => Trust::in_file(path)?,
            None => Trust::Usual,
        };
        let headers = self
            .header
            .iter()
            .map(|line| header(line))
            .chain(self.user.as_deref().map(basic_authentication));
        let access = Access {
            timeout: self.timeout.unwrap_or(usual.timeout),
            connections: self.max_concurrency.map_or(usual.connections, |most| most.get().into()),
            trust,
            headers: headers.collect::<Result<_, _>>()?,
            allowed_origins: self.allow_origin.clone(),
        };
        let writer = Writer::default();
        // Standard input may be a file that the shell opened.
        writer.protect("/dev/stdin".as_ref());
        self.cacert.iter().for_each(|path| writer.protect(path));
        Ok(Opener { access, writer })
    }

    /// With no names, the current folder, or stdin when it has been given a name.
    pub fn targets(&self, names: &[OsString]) -> Result<Vec<Target>, Error> {
        let default = [OsString::from(if self.stdin_filename.is_some() { "-" } else { "." })];
        let names = if names.is_empty() { &default } else { names };
        if names.iter().filter(|name| *name == "-").count() > 1 {
            return Err(Error::new("stdin can be read only once"));
        }
        let target = |name: &OsString| {
            if name != "-" {
                return Target::named(name);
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

pub fn current_folder() -> Result<PathBuf, Error> {
    std::env::current_dir().map_err(|cause| Error::cannot("find", "the current folder", cause))
}

pub fn repository_root(current: &Path) -> Option<&Path> {
    current.ancestors().find(|folder| folder.join(".git").exists())
}

fn nearest_config(current: &Path) -> Option<PathBuf> {
    let root = repository_root(current);
    let folders =
        current.ancestors().take_while(|folder| root.is_none_or(|root| folder.starts_with(root)));
    let found = folders.map(|folder| folder.join(config::FILE_NAME)).find(|path| path.is_file())?;
    pathdiff::diff_paths(found, current)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, above zero and up to a day")
}

/// Not left to clap, whose message would print the value.
fn header(line: &str) -> Result<(String, String), Error> {
    let parts =
        line.split_once(':').map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
    let valid = parts.filter(|(name, value)| {
        HeaderName::try_from(name).is_ok() && HeaderValue::try_from(value).is_ok()
    });
    valid.ok_or_else(|| Error::new("`--header` takes one line of the form 'NAME: VALUE'"))
}

fn basic_authentication(user: &str) -> Result<(String, String), Error> {
    use base64::Engine;
    if !user.contains(':') {
        return Err(Error::new("`--user` takes NAME:PASSWORD"));
    }
    Ok((
        "Authorization".into(),
        format!("Basic {}", base64::engine::general_purpose::STANDARD.encode(user)),
    ))
}
