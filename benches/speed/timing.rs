//! Running commands and timing them.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const BINARY: &str = env!("CARGO_BIN_EXE_sitemaplint");

pub fn ours(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).arg("--isolated").current_dir(folder);
    command
}

/// Milliseconds for each command. They take turns, so that a busy moment slows them alike.
pub fn medians<const N: usize>(rounds: usize, commands: [&dyn Fn() -> Command; N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (make, times) in commands.iter().zip(&mut times) {
            // A virtual machine may give idle memory back to its host, and whichever command came
            // first would pay for getting it again.
            milliseconds(make());
            times.push(milliseconds(make()));
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

fn milliseconds(mut command: Command) -> f64 {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let status = command.status().expect("the command to start");
    let elapsed = start.elapsed();
    // xmllint gives 3 for an invalid file. Anything else means that the job was not done.
    assert!(matches!(status.code(), Some(0 | 1 | 3)), "{command:?}: {status}");
    elapsed.as_secs_f64() * 1e3
}

/// By GNU time, where it is installed.
pub fn peak(folder: &Path, arguments: &str) -> String {
    let output = Command::new("time")
        .args(["-f", "%M", BINARY])
        .args(ours(folder, arguments).get_args())
        .current_dir(folder)
        .output();
    let kilobytes = output.ok().and_then(|output| {
        String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<u64>().ok()
    });
    kilobytes.map_or("-".into(), |kilobytes| format!("{} MB", kilobytes / 1024))
}
