//! Findings with their excerpts. Repeats are folded, so that 50,000 copies of a fault fit one screen.

use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use super::{Options, snippet};
use crate::diagnostic::{Diagnostic, Report};
use crate::source::{count, printable, thousands};

/// Up to this many findings of one kind are all shown.
pub const MOST_UNFOLDED: usize = 5;
/// Of more, this many are.
const SHOWN_WHEN_FOLDED: usize = 2;

#[derive(Default)]
struct Kind<'a> {
    total: usize,
    shown: usize,
    /// The files of the findings that folding would hide.
    later_files: HashSet<&'a str>,
}

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let key = |diagnostic: &Diagnostic| (diagnostic.rule, diagnostic.label, diagnostic.severity);
    let mut kinds: HashMap<_, Kind> = HashMap::default();
    for alike in report.diagnostics.chunk_by(|a, b| key(a) == key(b) && a.path == b.path) {
        let kind = kinds.entry(key(&alike[0])).or_default();
        kind.total += alike.len();
        kind.later_files.extend((kind.total > SHOWN_WHEN_FOLDED).then_some(&*alike[0].path));
    }
    for (likeness, files) in &report.folded {
        let kind = kinds.entry(*likeness).or_default();
        kind.total += files.values().sum::<usize>();
        kind.later_files.extend(files.keys().map(|path| &**path));
    }
    for diagnostic in &report.diagnostics {
        let Some(kind) = kinds.get_mut(&key(diagnostic)) else { continue };
        let is_folded = !options.shows_all && kind.total > MOST_UNFOLDED;
        kind.shown += 1;
        if !is_folded || kind.shown <= SHOWN_WHEN_FOLDED {
            write_one(diagnostic, options, out)?;
        }
        if is_folded && kind.shown == SHOWN_WHEN_FOLDED {
            let files = match kind.later_files.iter().collect::<Vec<_>>()[..] {
                [only] => printable(only).into_owned(),
                _ => count(kind.later_files.len(), "file"),
            };
            writeln!(
                out,
                "… and {} more like this in {files} (--show-all lists them)\n",
                thousands(kind.total - kind.shown)
            )?;
        }
    }
    Ok(())
}

fn write_one(diagnostic: &Diagnostic, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let bold = anstyle::Style::new().bold();
    writeln!(
        out,
        "{}: {}",
        options.tag(diagnostic),
        options.paint(bold, printable(&diagnostic.message))
    )?;
    match snippet::render(diagnostic, options.is_colored) {
        Some(snippet) => write!(out, "{snippet}")?,
        None => {
            writeln!(out, "  {}: {}", options.paint(bold, "file"), printable(&diagnostic.path))?
        }
    }
    for related in &diagnostic.related {
        let (path, start) = (printable(&related.path), related.start);
        writeln!(
            out,
            "  {}: {} at {path}:{}:{}: `{}`",
            options.paint(bold, "note"),
            related.message,
            start.line,
            start.column,
            related.text
        )?;
    }
    writeln!(out, "  {}: {}\n", options.paint(bold, "help"), printable(&diagnostic.help))
}
