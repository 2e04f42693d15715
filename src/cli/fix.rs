//! `--fix` and `--diff`

use crate::lint::Fixed;
use crate::site::Sitemap;
use std::io::{self, IsTerminal};

use super::Exit;
use super::output::note_coverage;
use super::output::{Destination, complain, note};
use crate::Error;
use crate::diagnostic::Safety;
use crate::place::Target;
use crate::report::patch;
use crate::site::{self, Input, Job, Repairs};
use crate::source::{count, printable};

/// Refuses pipes and devices, because repairs cannot be written back to them.
pub fn require_regular_files(targets: &[Target]) -> Result<(), Error> {
    for target in targets {
        if let Target::Path(path) = target
            && path.exists()
            && !path.is_file()
            && !path.is_dir()
        {
            return Err(Error::cannot(
                "fix",
                path.display(),
                "it is not a regular file; pass `-` to fix stdin",
            ));
        }
    }
    Ok(())
}

/// Repairs files in place. Whatever cannot be read is reported by the check that follows.
pub fn apply(inputs: &[Input], job: &Job, safety: Safety) -> Repairs {
    warn(site::repair(inputs, job, safety, |sitemap, fixed| sitemap.overwrite(fixed)))
}

/// Prints the repairs as a unified diff.
pub fn show<'a>(
    jobs: impl Iterator<Item = (&'a [Input], Job<'a>)>,
    safety: Safety,
    destination: Destination,
) -> Result<Exit, Error> {
    let mut diff = String::new();
    let mut repairs = Repairs::default();
    for (inputs, job) in jobs {
        let group_repairs = warn(site::repair(inputs, &job, safety, |sitemap, fixed| {
            diff += &diff_of(sitemap, &fixed);
            Ok(())
        }));
        note_coverage(&group_repairs.coverage);
        repairs.count += group_repairs.count;
        repairs.unread.extend(group_repairs.unread);
    }
    write_diff(diff, destination)?;
    note(format_args!("Would fix {}", count(repairs.count, "fault")));
    Ok(complain(&repairs.unread).max(if repairs.count > 0 { Exit::Failed } else { Exit::Passed }))
}

/// The diff is empty for a copy of another file, such as `sitemap.xml.gz`.
pub fn diff_of(sitemap: &Sitemap, fixed: &Fixed) -> String {
    if sitemap.is_copy {
        return String::new();
    }
    patch::unified(sitemap.context.path(), sitemap.parsed.contents(), &fixed.contents)
}

pub fn write_diff(mut diff: String, destination: Destination) -> Result<(), Error> {
    if matches!(destination, Destination::Stdout) && io::stdout().is_terminal() {
        diff = diff
            .lines()
            .map(|line| printable(&line.replace('\t', "    ")).into_owned() + "\n")
            .collect();
    }
    destination.write(|out| out.write_all(diff.as_bytes()))
}

fn warn(repairs: Repairs) -> Repairs {
    repairs.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    repairs
}
