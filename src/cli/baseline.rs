//! `--baseline` and `--update-baseline`

use std::io::ErrorKind;
use std::path::Path;

use super::inputs::current_folder;
use super::output::note;
use crate::Error;
use crate::config::{Baseline, relative_path};
use crate::place::{self, Target};
use crate::site::{Checked, Job, Scope, Upkeep};
use crate::source::count;

pub struct BaselineFile<'a> {
    path: &'a Path,
    /// What is in the file, kept when it is to be updated.
    stored: Option<Baseline>,
    pub unused: Baseline,
}

impl<'a> BaselineFile<'a> {
    pub fn open(path: &'a Path, will_update: bool) -> Result<Self, Error> {
        let baseline = match std::fs::read(path) {
            Ok(bytes) => Baseline::read(&bytes),
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause.to_string()),
            Err(_) if will_update => Ok(Baseline::default()),
            Err(_) => Err("it does not exist; `--update-baseline` creates it".to_owned()),
        };
        let unused =
            baseline.map_err(|cause| Error::cannot("read the baseline", path.display(), cause))?;
        Ok(Self { path, stored: will_update.then(|| unused.clone()), unused })
    }

    /// Counts the entries that no longer occur and, when updating, writes the file.
    pub fn settle(
        self,
        checked: &mut Checked,
        targets: &[Target],
        is_narrowed: bool,
        job: &Job,
    ) -> Result<(), Error> {
        let upkeep = Upkeep::new(&self.unused, checked, self.scope(targets, is_narrowed)?, job);
        let Some(stored) = self.stored else {
            checked.report.summary.stale = upkeep.stale();
            return Ok(());
        };
        let written = upkeep
            .update(stored, checked)
            .to_bytes()
            .map_err(Into::into)
            .and_then(|bytes| place::write_atomically(self.path, &bytes));
        written.map_err(|cause| Error::cannot("write the baseline", self.path.display(), cause))?;
        let pruned = if upkeep.is_full {
            format!("pruned {}", upkeep.stale())
        } else {
            "pruned none, since this was not a full run".into()
        };
        note(format_args!(
            "Wrote {}: added {}, {pruned}",
            self.path.display(),
            count(checked.report.diagnostics.len(), "finding")
        ));
        checked.report.accept_all();
        Ok(())
    }

    /// Paths are named from the baseline's folder, so that it works from any other.
    fn scope(&self, targets: &[Target], is_narrowed: bool) -> Result<Scope, Error> {
        let current = current_folder()?;
        let file = current.join(self.path);
        let folder = file.parent().unwrap_or(&current);
        let name = |target: &Target| match target {
            Target::Path(path) => format!("./{}", relative_path(path, &current, folder)),
            Target::Url(url) => url.to_string(),
            Target::Stream(memory) => {
                memory.contents().into_iter().map(|(name, _)| format!("stdin:{name}")).collect()
            }
        };
        let is_gone =
            |earlier: &&String| earlier.starts_with("./") && !folder.join(earlier).exists();
        let vanished = self.unused.inputs.iter().filter(is_gone).cloned().collect();
        Ok(Scope { inputs: targets.iter().map(name).collect(), vanished, is_narrowed })
    }
}
