//! `sitemaplint diff`

mod compared;
mod format;

use std::ffi::OsString;
use std::path::PathBuf;

use super::Exit;
use super::credentials::NamedServers;
use super::inputs::{self, InputFlags};
use super::output::{Destination, complain, note};
use super::progress::Terminal;
use super::values::Allowance;
use crate::release::{Difference, OldUrl, Redirects};
use crate::site::Job;
use crate::source::{count, thousands};
use crate::{Error, place};
use compared::Compared;
use format::{DiffFormat, DiffReport};

const USER_HELP: &str = "Basic authentication, for each side that is a URL: when both are, both get \
    it. To keep it from one, save that side with `sitemaplint urls` and name the list";

#[derive(clap::Args)]
#[command(mut_arg("user", |flag| flag.help(USER_HELP).long_help(None)))]
pub struct Arguments {
    /// The earlier release: a file, a folder, a server, or a list from `urls` or another tool
    old: OsString,
    /// The later release, in any of the same forms
    new: OsString,
    /// Exit with 1 when more than this number or percentage of the old URLs are removed or moved
    #[arg(long, value_name = "N|N%", value_parser = Allowance::parse)]
    max_removed: Option<Allowance>,
    /// Exit with 1 when more than this number or percentage of the old URLs broke: their pages were
    /// indexable or unchecked, and are now missing, failing or not indexable. Implies --pages
    #[arg(long, value_name = "N|N%", value_parser = Allowance::parse)]
    max_broken: Option<Allowance>,
    /// Request each old URL from the new release, and check the targets if OLD is a redirect map;
    /// --max-removed then counts the URLs that need fixing
    #[arg(long)]
    redirects: bool,
    /// Read the pages of a release that is a folder or a server, to tell which changed or broke
    #[arg(long)]
    pages: bool,
    /// The report's format
    #[arg(long, visible_alias = "output-format", default_value = "text", help_heading = "Output")]
    format: DiffFormat,
    /// Write the report to a file instead of stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// List every URL
    #[arg(long, help_heading = "Output")]
    show_all: bool,
    /// Print nothing unless a gate fails
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,
    #[command(flatten)]
    flags: InputFlags,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    if matches!(arguments.format, DiffFormat::Map) && !arguments.redirects {
        return Err(Error::new("`--format map` needs `--redirects`"));
    }
    let sides = [inputs::named(&arguments.old)?, inputs::named(&arguments.new)?];
    let opener = arguments.flags.opener(&NamedServers { inputs: &sides, ..Default::default() })?;
    // The new release's config applies to both sides.
    let (config, _) = arguments.flags.groups(sides[1..].to_vec(), &opener)?.remove(0);
    let settings = config.settings;
    let job =
        Job { progress: &Terminal::new(arguments.quiet), ..Job::new(&settings, place::now()) };
    let mut compared = match Compared::read(arguments, &opener, &job) {
        Ok(compared) => compared,
        Err(errors) => return Ok(complain(&errors)),
    };
    let redirects = arguments.redirects.then(|| compared.request_old_urls(&job)).transpose()?;
    let Compared { new, comparison, new_info, notes, .. } = &compared;

    let address = (redirects.as_ref().map(Redirects::address))
        .or(settings.base_url.as_ref())
        .or(new_info.address.as_ref());
    let site_path = address.map_or("/", |address| address.path());
    let difference = comparison.difference(new, site_path);
    let old_urls = redirects.as_ref().map(|redirects| redirects.old_urls(comparison, new));
    let old_urls = old_urls.as_deref();
    let failures = arguments.failures(&difference, old_urls, compared.unread_rows);
    let is_silent = arguments.quiet && failures.is_empty();
    if !is_silent {
        notes.iter().for_each(note);
    }
    if !is_silent || arguments.output.is_some() {
        let report =
            DiffReport { compared: &compared, difference: &difference, old_urls, site_path };
        Destination::of(arguments.output.as_deref(), &opener.writer)
            .write(|out| report.write(arguments.format, arguments.show_all, out))?;
    }
    job.interruption().map_or(Ok(()), Err)?;
    failures.iter().for_each(|failure| note(format_args!("Failed: {failure}")));
    Ok(if failures.is_empty() { Exit::Passed } else { Exit::Failed })
}

impl Arguments {
    /// Why each gate fails, if it does.
    fn failures(
        &self,
        difference: &Difference,
        old_urls: Option<&[OldUrl]>,
        unread_rows: usize,
    ) -> Vec<String> {
        let totals = &difference.summary;
        let (lost, how) = match old_urls {
            Some(old_urls) => (
                old_urls.iter().filter(|old_url| !old_url.outcome.needs_no_fix()).count(),
                "not properly redirected",
            ),
            None => (totals.removed + totals.moved, "removed or moved"),
        };
        let removed = self.max_removed.and_then(|most| most.exceeded_by(lost, totals.old));
        let removed = removed.map(|most| {
            format!("{} {how}, and --max-removed allows {}", count(lost, "URL"), thousands(most))
        });
        let broken = self.max_broken.and_then(|most| most.exceeded_by(totals.broken, totals.old));
        let broken = broken.map(|most| {
            format!(
                "{} broke, and --max-broken allows {}",
                count(totals.broken, "page"),
                thousands(most)
            )
        });
        let unread = (self.max_removed.is_some() && unread_rows > 0).then(|| {
            format!("{} could not be read, so --max-removed cannot pass", count(unread_rows, "row"))
        });
        [broken, removed, unread].into_iter().flatten().collect()
    }
}
