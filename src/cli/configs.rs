//! Which config file applies to each input.

use std::path::{Path, PathBuf};

use super::output::note;
use crate::Error;
use crate::config::FILE_NAME;
use crate::place::{self, Target, current_folder};

/// Inputs with the config file that they share, if there is one.
pub type ConfigGroup = (Option<PathBuf>, Vec<Target>);

/// The config nearest to the current folder applies to every input. If there is no such config,
/// each input uses the config nearest to itself.
pub fn group_by_config(targets: Vec<Target>) -> Result<Vec<ConfigGroup>, Error> {
    let current = current_folder()?;
    let common = nearest(&current, &current);
    let mut groups = Vec::<ConfigGroup>::new();
    let mut passed_over = Vec::new();
    for target in targets {
        let own = if let Target::Path(path) = &target {
            nearest(&current.join(path), &current)
        } else {
            None
        };
        let used = common.clone().or(own.clone());
        passed_over
            .extend(own.filter(|own| Some(own) != used.as_ref() && !passed_over.contains(own)));
        match groups.iter_mut().find(|(config, _)| *config == used) {
            Some((_, others)) => others.push(target),
            None => groups.push((used, vec![target])),
        }
    }
    for (own, common) in passed_over
        .iter()
        .filter_map(|own| Some((place::display(own), place::display(common.as_ref()?))))
    {
        note(format_args!(
            "warning: {own} was not used, because {common} applies here; pass `--config {own}` to \
             use it"
        ));
    }
    Ok(groups)
}

pub fn repository_root(current: &Path) -> Option<&Path> {
    current.ancestors().find(|folder| folder.join(".git").exists())
}

/// The nearest config at or above `start` within its repository, as a path from `current`.
fn nearest(start: &Path, current: &Path) -> Option<PathBuf> {
    let start = crate::config::without_dots(start);
    let root = repository_root(&start);
    let folders =
        start.ancestors().take_while(|folder| root.is_none_or(|root| folder.starts_with(root)));
    pathdiff::diff_paths(
        folders.map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())?,
        current,
    )
}
