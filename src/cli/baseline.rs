//! `--baseline` and `--update-baseline`

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use super::output::note;
use super::reading::current_folder;
use crate::config::{Baseline, Settings, relative_path};
use crate::site::{self, Checked, Input};
use crate::source::count;
use crate::{Error, rules};

pub struct Accepted<'a> {
    path: &'a Path,
    /// What is in the file, kept when it is to be updated.
    stored: Option<Baseline>,
    unused: Baseline,
    /// Whether flags keep the run from seeing all that an ordinary one would.
    is_narrowed: bool,
}

impl<'a> Accepted<'a> {
    pub fn open(path: &'a Path, will_update: bool, is_narrowed: bool) -> Result<Self, Error> {
        let baseline = match std::fs::read(path) {
            Ok(bytes) => Baseline::read(&bytes),
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause.to_string()),
            Err(_) if will_update => Ok(Baseline::default()),
            Err(_) => Err("it does not exist; `--update-baseline` creates it".to_owned()),
        };
        let unused =
            baseline.map_err(|cause| Error::cannot("read the baseline", path.display(), cause))?;
        Ok(Self { path, stored: will_update.then(|| unused.clone()), unused, is_narrowed })
    }

    pub fn unused(&mut self) -> &mut Baseline {
        &mut self.unused
    }

    /// Counts the entries that no longer occur and, when updating, writes the file.
    pub fn settle(
        self,
        checked: &mut Checked,
        inputs: &[Input],
        settings: &Settings,
    ) -> Result<(), Error> {
        let current = current_folder()?;
        let file = current.join(self.path);
        let folder = file.parent().unwrap_or(&current);
        let name = |input: &Input| match input {
            Input::Path(path) => format!("./{}", relative_path(path, &current, folder)),
            Input::Server(url) => url.to_string(),
            Input::Bytes { name, .. } => format!("stdin:{name}"),
        };
        let named: BTreeSet<_> = inputs.iter().map(name).collect();
        let is_covered = |earlier: &String| {
            let is_gone = earlier.starts_with("./") && !folder.join(earlier).exists();
            is_gone
                || named.iter().any(|now| {
                    Path::new(earlier).strip_prefix(now).is_ok_and(|rest| !rest.starts_with(".."))
                })
        };
        let is_full =
            checked.is_complete && !self.is_narrowed && self.unused.inputs.iter().all(is_covered);
        let saw_every_page = settings.pages.as_ref().is_some_and(|pages| pages.sample.is_none())
            && checked.report.summary.not_checked.is_empty();
        let has_run = |name: &str| {
            let ran = |(group, rule): (&str, &rules::Rule)| {
                rule.name == name
                    && settings.judge("").runs(rule)
                    && (group != "page" || saw_every_page)
            };
            is_full && rules::all().any(ran)
        };

        let report = &mut checked.report;
        let Some(mut stored) = self.stored else {
            report.summary.stale = self.unused.count(has_run);
            return Ok(());
        };
        stored.prune(&self.unused, has_run);
        report.diagnostics.iter().for_each(|diagnostic| stored.accept(diagnostic));
        stored.inputs.retain(|_| !is_full);
        stored.inputs.extend(named);
        let written = stored
            .to_bytes()
            .map_err(Into::into)
            .and_then(|bytes| site::write_atomically(self.path, &bytes));
        written.map_err(|cause| Error::cannot("write the baseline", self.path.display(), cause))?;

        let pruned = if is_full {
            format!("pruned {}", self.unused.count(has_run))
        } else {
            "pruned none, since this was not a full run".into()
        };
        note(format_args!(
            "Wrote {}: added {}, {pruned}",
            self.path.display(),
            count(report.diagnostics.len(), "finding")
        ));
        report.accept_all();
        Ok(())
    }
}
