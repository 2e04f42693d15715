//! Times the release binary on inputs that it makes. `docs/performance.md` gives the method.

mod inputs;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use inputs::{SITE, Shape, sitemap, write, write_site};

const BINARY: &str = env!("CARGO_BIN_EXE_sitemaplint");

#[derive(Parser)]
struct Arguments {
    /// An XSD for xmllint that covers the sitemap, image and XHTML namespaces
    #[arg(long)]
    schema: Option<PathBuf>,
    /// Also check a site of ten million URLs, which takes 2.1 GB of disk
    #[arg(long)]
    huge: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    let scratch = tempfile::tempdir().expect("a scratch folder");
    println!("{} cores\n", rayon::current_num_threads());
    speed(
        scratch.path(),
        arguments.schema.map(|schema| schema.canonicalize().expect("the schema")),
    );
    growth(scratch.path());
    println!("\n| URLs | Files | Time | Peak memory |\n|---|---|---|---|");
    for files in [2, 20].into_iter().chain(arguments.huge.then_some(200)) {
        let folder = scratch.path().join(format!("site-{files}"));
        write_site(&folder, files, 50_000, Shape::Plain);
        let [time] = medians(3, [&|| ours(&folder, "check")]);
        println!("| {} | {files} | {time:.0} ms | {} |", files * 50_000, peak(&folder, "check"));
    }
}

fn speed(folder: &Path, schema: Option<PathBuf>) {
    println!(
        "| File | Size | All cores | One thread | xmllint | Ratio | Peak memory \
         |\n|---|---|---|---|---|---|---|"
    );
    let workloads = [
        ("100 URLs", 100, Shape::Plain),
        ("50,000 URLs", 50_000, Shape::Plain),
        ("with hreflang and images", 50_000, Shape::Rich),
        ("with a fault in each", 50_000, Shape::Broken),
    ];
    for (name, urls, shape) in workloads {
        let text = sitemap(0..urls, shape, 1);
        write(&folder.join("sitemap.xml"), &text);
        let check = || ours(folder, "check sitemap.xml");
        let on_one_thread = || {
            let mut command = check();
            command.env("RAYON_NUM_THREADS", "1");
            command
        };
        let xmllint = |schema: &Path, mode: &str| {
            let mut command = Command::new("xmllint");
            command
                .args(["--nonet", "--noout", mode, "--schema"])
                .arg(schema)
                .arg(folder.join("sitemap.xml"));
            command
        };
        let (all, one, theirs) = match &schema {
            Some(schema) => {
                let [all, one, stream, sax] = medians(
                    11,
                    [&check, &on_one_thread, &|| xmllint(schema, "--stream"), &|| {
                        xmllint(schema, "--sax")
                    }],
                );
                (all, one, format!("{:.1} ms | {:.1}x", stream.min(sax), stream.min(sax) / all))
            }
            None => {
                let [all, one] = medians(11, [&check, &on_one_thread]);
                (all, one, "- | -".to_owned())
            }
        };
        let (size, peak) = (text.len() as f64 / 1e6, peak(folder, "check sitemap.xml"));
        println!("| {name} | {size:.2} MB | {all:.1} ms | {one:.1} ms | {theirs} | {peak} |");
    }
}

fn growth(scratch: &Path) {
    type Prepare = fn(&Path, usize);
    let broken: Prepare = |folder, urls| write_site(folder, 10, urls / 10, Shape::Broken);
    let pages = format!("check --pages --base-url {SITE}");
    let jobs: [(&str, usize, Prepare, &str); 10] = [
        ("gzip", 50_000, inputs::gzipped, "check"),
        ("Text sitemaps", 50_000, inputs::text, "check"),
        (
            "hreflang across files",
            20_000,
            |folder, urls| write_site(folder, 5, urls / 5, Shape::Rich),
            "check",
        ),
        ("robots.txt with a rule for every 50 URLs", 50_000, inputs::robots, "check"),
        ("`--pages` on a folder", 10_000, inputs::pages, &pages),
        ("`--fix`, a fault in each entry", 50_000, broken, "check --fix --unsafe-fixes"),
        ("`--diff`, likewise", 50_000, broken, "check --diff --unsafe-fixes"),
        ("JSON, likewise", 50_000, broken, "check --format json"),
        (
            "A baseline, likewise",
            50_000,
            broken,
            "check --baseline baseline.json --update-baseline",
        ),
        ("`diff`", 50_000, inputs::releases, "diff old new"),
    ];
    println!("\n| Job | URLs | Time | At ten times the size | Growth |\n|---|---|---|---|---|");
    for (name, urls, prepare, arguments) in jobs {
        let [usual, tenfold] = [urls, urls * 10].map(|urls| {
            let folder = tempfile::tempdir_in(scratch).expect("a scratch folder");
            prepare(folder.path(), urls);
            medians(
                3,
                [&|| {
                    // Fixing uses its input up.
                    if arguments.contains("--fix") {
                        prepare(folder.path(), urls);
                    }
                    ours(folder.path(), arguments)
                }],
            )[0]
        });
        println!("| {name} | {urls} | {usual:.0} ms | {tenfold:.0} ms | {:.1}x |", tenfold / usual);
    }
}

fn ours(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).arg("--isolated").current_dir(folder);
    command
}

/// Milliseconds for each command. They take turns, so that a busy moment slows them alike.
fn medians<const N: usize>(rounds: usize, commands: [&dyn Fn() -> Command; N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (make, times) in commands.iter().zip(&mut times) {
            let mut command = make();
            let start = Instant::now();
            let status = command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .expect("the command to start");
            times.push(start.elapsed().as_secs_f64() * 1e3);
            // xmllint gives 3 for an invalid file. Anything else means that the job was not done.
            assert!(matches!(status.code(), Some(0 | 1 | 3)), "{command:?}: {status}");
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

/// By GNU time, where it is installed.
fn peak(folder: &Path, arguments: &str) -> String {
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
