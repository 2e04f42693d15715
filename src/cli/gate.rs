//! From a report to the exit status.

use super::Exit;
use super::output::note;
use crate::config::Config;
use crate::diagnostic::Summary;

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Gate")]
pub struct Gate {
    /// Exit with 1 on any warning
    #[arg(long, conflicts_with = "max_warnings")]
    deny_warnings: bool,
    /// Exit with 1 on more warnings than this
    #[arg(long, value_name = "N")]
    max_warnings: Option<usize>,
    /// Exit with 1 when a sitemap, or a page with --pages, could not be read completely
    #[arg(long)]
    deny_unchecked: bool,
    /// Exit with 0 whatever is found
    #[arg(long)]
    exit_zero: bool,
}

impl Gate {
    /// Fills in from the config whatever the flags do not set.
    pub fn over(self, config: &Config) -> Self {
        Self {
            max_warnings: self.max_warnings.or(config.most_warnings),
            deny_unchecked: self.deny_unchecked || config.denies_unchecked,
            ..self
        }
    }

    /// Whether the findings alone fail the run.
    pub fn is_exceeded(self, summary: &Summary) -> bool {
        summary.errors > 0
            || self.allowed_warnings().is_some_and(|allowed| summary.warnings > allowed)
    }

    /// Why a run with no error fails, if it does.
    pub fn gate_failure(self, summary: &Summary) -> Option<String> {
        match self.allowed_warnings() {
            _ if summary.errors > 0 => None,
            Some(allowed) if summary.warnings > allowed => {
                Some(format!("there are more warnings than the {allowed} allowed"))
            }
            _ => (self.deny_unchecked && !summary.complete)
                .then(|| "not everything was checked".into()),
        }
    }

    pub fn judge(self, summary: &Summary, is_quiet: bool) -> Exit {
        let gate_failure = self.gate_failure(summary);
        if summary.errors == 0 && gate_failure.is_none() {
            return Exit::Passed;
        }
        if let Some(gate_failure) = gate_failure
            && !self.exit_zero
            && !is_quiet
        {
            note(format_args!("Failed: {gate_failure}"));
        }
        self.unless_exit_zero(Exit::Failed)
    }

    pub fn unless_exit_zero(self, exit: Exit) -> Exit {
        if self.exit_zero && exit == Exit::Failed { Exit::Passed } else { exit }
    }

    fn allowed_warnings(self) -> Option<usize> {
        if self.deny_warnings { Some(0) } else { self.max_warnings }
    }
}
