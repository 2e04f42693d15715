//! `sitemaplint completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};

use super::Exit;
use super::output::to_stdout;
use crate::{Error, rules};

pub fn run(shell: clap_complete::Shell, command: Command) -> Result<Exit, Error> {
    // Rule names are offered only here: the real parsers accept other words too, and `--help`
    // should not list every rule.
    let offer_rules =
        |argument: Arg| argument.value_parser(PossibleValuesParser::new(rules::names()));
    let mut command = command
        .mut_subcommand("check", |check| {
            check.mut_arg("select", offer_rules).mut_arg("ignore", offer_rules)
        })
        .mut_subcommand("explain", |explain| explain.mut_arg("words", offer_rules));
    // clap_complete panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "sitemaplint", &mut script);
    to_stdout(|out| out.write_all(&script)).map(|()| Exit::Passed)
}
