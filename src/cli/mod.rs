//! The command line: arguments, one file for each command, and exit codes.

mod baseline;
mod check;
mod completions;
mod configs;
mod credentials;
mod diff;
mod explain;
mod fix;
mod gate;
mod inputs;
mod lastmod;
mod lists;
mod output;
mod page_flags;
mod panic;
mod previous;
mod progress;
mod reporting;
mod rewrite;
mod rules;
mod shards;
mod side;
mod split;
mod urls;
mod values;
mod verbose;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::Error;

const EXIT_CODES: &str = "Exit status:
  0  no errors
  1  errors, or more than the gate allows
  2  the job could not be done: a bad flag or config, unreadable input, nothing to check";

const EXAMPLES: &str = "Examples:
  sitemaplint check sitemap.xml                       a file
  sitemaplint check sitemap.xml --fix                 repair what has one right answer
  sitemaplint check dist/ --pages                     a build folder and its pages
  sitemaplint check dist/ --previous old/             whether each lastmod is true
  sitemaplint check https://www.example.com/ --crawl  a live site, and what it leaves out";

/// The flags of `check` that `-h` shows, so that it fits a screen.
const COMMON_FLAGS: [&str; 10] = [
    "base_url",
    "pages",
    "crawl",
    "fix",
    "format",
    "output",
    "ignore",
    "deny_warnings",
    "baseline",
    "engine",
];

/// A fast sitemap validator and linter that says where each fault is and how to repair it
#[derive(Parser)]
#[command(name = "sitemaplint", version, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` also honours NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Output"
    )]
    color: ColorChoice,
    /// Explain each inference, and show each request, on stderr
    #[arg(short, long, global = true, help_heading = "Output")]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Lint sitemap files, build folders or servers
    #[command(before_long_help = EXAMPLES, after_help = "--help has examples and every flag", after_long_help = EXIT_CODES)]
    Check(Box<check::Arguments>),
    /// Print a rule's page, or the rules behind a search engine's message
    Explain(explain::Arguments),
    /// List the rules
    Rules(rules::Arguments),
    /// Print every listed URL
    Urls(urls::Arguments),
    /// Compare the URLs of two releases of a site
    Diff(diff::Arguments),
    /// Write each page's true date into the sitemaps of a build folder
    Lastmod(lastmod::Arguments),
    /// Crawl a site, and write the sitemap that it should have
    Rewrite(rewrite::Arguments),
    /// Cut a sitemap that is past the limits into several, with their index
    Split(split::Arguments),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    Man { folder: PathBuf },
}

/// Worse outcomes compare as greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Passed = 0,
    Failed = 1,
    Unable = 2,
}

/// Runs the `sitemaplint` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    panic::install_hook();
    let parsed =
        command().try_get_matches().and_then(|matches| Arguments::from_arg_matches(&matches));
    let arguments = match parsed {
        Ok(arguments) => arguments,
        Err(error) => return report_usage_error(&error),
    };
    if arguments.verbose {
        verbose::turn_on();
    }
    // Join the thread pool, so that this thread works instead of waiting. If the caller has already
    // built a global pool, this fails and that pool is used.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    let exit = match arguments.command {
        Command::Check(check) => check::run(&check, arguments.color),
        Command::Explain(explain) => explain::run(&explain),
        Command::Rules(rules) => rules::run(&rules),
        Command::Urls(urls) => urls::run(&urls),
        Command::Diff(diff) => diff::run(&diff),
        Command::Lastmod(lastmod) => lastmod::run(&lastmod),
        Command::Rewrite(rewrite) => rewrite::run(&rewrite),
        Command::Split(split) => split::run(&split),
        Command::Completions { shell } => completions::run(shell, Arguments::command()),
        Command::Man { folder } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &folder))
            .map(|()| Exit::Passed)
            .map_err(|cause| Error::cannot("write to", folder.display(), cause)),
    };
    ExitCode::from(exit.unwrap_or_else(|error| output::complain(&[error])) as u8)
}

fn command() -> clap::Command {
    let shorten = |flag: clap::Arg| {
        let is_common = flag.is_positional() || COMMON_FLAGS.contains(&flag.get_id().as_str());
        flag.hide_short_help(!is_common)
    };
    Arguments::command().mut_subcommand("check", |check| check.mut_args(shorten))
}

/// Reports a usage error. New users often leave out the command, so `check` is suggested when the
/// unknown command looks like a path or a URL.
fn report_usage_error(error: &clap::Error) -> ExitCode {
    let word = error.get(clap::error::ContextKind::InvalidSubcommand).map(ToString::to_string);
    let Some(input) =
        word.filter(|word| word.contains(['.', '/', ':']) || std::path::Path::new(word).exists())
    else {
        error.exit()
    };
    let lacks_scheme = inputs::named(input.as_ref()).is_err()
        && !input.contains("://")
        && !std::path::Path::new(&input).exists();
    let scheme = if lacks_scheme { inputs::likely_scheme(&input) } else { "" };
    let meant = format!("{scheme}{input}");
    let meant = crate::diagnostic::without_credentials(&meant);
    let input = &meant[scheme.len()..];
    ExitCode::from(output::complain(&[Error::new(format!(
        "`{input}` is not a command; did you mean `sitemaplint check {meant}`?"
    ))]) as u8)
}
