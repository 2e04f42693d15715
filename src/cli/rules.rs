//! `sitemaplint rules`

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::Exit;
use super::output::to_stdout;
use crate::diagnostic::Safety;
use crate::report::json;
use crate::{Error, rules};

#[derive(clap::Args)]
pub struct Arguments {
    /// The list's format
    #[arg(long, visible_alias = "output-format", default_value = "text")]
    format: TextOrJson,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum TextOrJson {
    #[value(alias = "human")]
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    to_stdout(match arguments.format {
        TextOrJson::Text => write_text,
        TextOrJson::Json => write_json,
    })
    .map(|()| Exit::Passed)
}

fn write_text(out: &mut dyn Write) -> io::Result<()> {
    let width = rules::names().map(str::len).max().unwrap_or_default();
    writeln!(out, "{:width$}  {:9}  {:8}  FIX", "RULE", "GROUP", "SEVERITY")?;
    for (group, rule) in rules::all() {
        let fix = match rule.fix {
            Some(Safety::Safe) => "safe",
            Some(Safety::Unsafe) => "unsafe",
            None => "-",
        };
        writeln!(out, "{:width$}  {group:9}  {:8}  {fix}", rule.name, rule.severity)?;
    }
    Ok(())
}

fn write_json(out: &mut dyn Write) -> io::Result<()> {
    let rules = rules::all().map(|(group, rule)| {
        let engines = rule.engines.iter().map(|engine| engine.name()).collect_vec();
        json!({
            "name": rule.name,
            "group": group,
            "severity": rule.severity,
            "fix": rule.fix,
            "engines": engines,
            "summary": rule.summary(),
        })
    });
    json::write_line(&rules.collect_vec(), out)
}
