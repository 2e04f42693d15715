//! `--baseline` and `--update-baseline`

use std::io::ErrorKind;
use std::path::Path;

use super::output::note;
use crate::Error;
use crate::config::{Baseline, relative_path};
use crate::place::{Target, Writer, current_folder, real_path};
use crate::site::{BaselineRun, Checked, Job, Scope, Update, is_acceptable};
use crate::source::{LONGEST_URL, clip, count, printable, thousands};
use itertools::Itertools;

const MOST_FOR_A_RULE: usize = 10;

pub struct BaselineFile<'a> {
    path: &'a Path,
    baseline: Baseline,
    will_update: bool,
    shows_all: bool,
}

impl<'a> BaselineFile<'a> {
    pub fn open(path: &'a Path, will_update: bool, shows_all: bool) -> Result<Self, Error> {
        let baseline = match std::fs::read(path) {
            Ok(bytes) => Baseline::read(&bytes),
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause.to_string()),
            Err(_) if will_update => Ok(Baseline::default()),
            Err(_) => Err("it does not exist; `--update-baseline` creates it".to_owned()),
        };
        let baseline =
            baseline.map_err(|cause| Error::cannot("read the baseline", path.display(), cause))?;
        Ok(Self { path, baseline, will_update, shows_all })
    }

    /// The findings to hide from the run. `None` for an update, which must see every finding.
    pub fn for_the_run(&mut self) -> Option<&mut Baseline> {
        (!self.will_update).then_some(&mut self.baseline)
    }

    /// Counts the entries that no longer occur or, when updating, writes the file.
    pub fn settle(
        mut self,
        checked: &mut Checked,
        targets: &[Target],
        is_narrowed: bool,
        jobs: &[Job],
        writer: &Writer,
    ) -> Result<(), Error> {
        let run =
            BaselineRun::new(&self.baseline, checked, self.scope(targets, is_narrowed)?, jobs);
        if !self.will_update {
            checked.report.summary.stale = run.stale(&self.baseline);
            return Ok(());
        }
        let Update { added, pruned } = run.update(&mut self.baseline, checked)?;
        writer
            .write(self.path, |out| self.baseline.write(out))
            .map_err(|cause| Error::cannot("write the baseline", self.path.display(), cause))?;
        self.list("Newly accepted", &added);
        self.list("Dropped", pruned.as_deref().unwrap_or_default());
        let pruned = pruned
            .map_or("none, since this was not a full run".into(), |pruned| thousands(pruned.len()));
        note(format_args!(
            "Wrote {}: added {}, pruned {pruned}",
            self.path.display(),
            count(added.len(), "finding")
        ));
        checked.report.accept(is_acceptable);
        Ok(())
    }

    /// Prints a few entries of every rule, so that a common fault cannot hide a rare one.
    fn list(&self, heading: &str, entries: &[(String, String)]) {
        let most = if self.shows_all { usize::MAX } else { MOST_FOR_A_RULE };
        let by_rule = entries.iter().map(|(rule, subject)| (rule, subject)).into_group_map();
        for (rule, subjects) in by_rule.into_iter().sorted() {
            note(format_args!("{heading}: {} ({})", printable(rule), thousands(subjects.len())));
            for subject in subjects.iter().take(most) {
                note(format_args!("  {}", printable(&clip(subject, LONGEST_URL))));
            }
            if subjects.len() > most {
                let hidden = thousands(subjects.len() - most);
                note(format_args!("  … and {hidden} more (--show-all lists them)"));
            }
        }
    }

    /// Paths are stored relative to the baseline's folder, so that the baseline works from any
    /// current folder.
    fn scope(&self, targets: &[Target], is_narrowed: bool) -> Result<Scope, Error> {
        let current = current_folder()?;
        let file = real_path(self.path)?;
        let folder = file.parent().unwrap_or(&current);
        let name = |target: &Target| match target {
            Target::Path(path) => format!("./{}", relative_path(path, &current, folder)),
            Target::Url { url, .. } => url.to_string(),
            Target::Stream(memory) => {
                memory.contents().into_iter().map(|(name, _)| format!("stdin:{name}")).collect()
            }
        };
        let is_gone =
            |earlier: &&String| earlier.starts_with("./") && !folder.join(earlier).exists();
        let vanished = self.baseline.inputs.iter().filter(is_gone).cloned().collect();
        Ok(Scope { inputs: targets.iter().map(name).collect(), vanished, is_narrowed })
    }
}
