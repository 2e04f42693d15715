//! Times the release binary on inputs that it makes. `docs/performance.md` gives the method.

mod inputs;
mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use inputs::{SITE, Shape, sitemap, write, write_site};
use timing::{medians, ours, peak};

/// How many runs a median is taken of, for a job of milliseconds and for one of seconds.
const ROUNDS: usize = 7;
const LONG_ROUNDS: usize = 3;

#[derive(Parser)]
struct Arguments {
    /// An XSD for xmllint that covers the sitemap, image and XHTML namespaces
    #[arg(long)]
    schema: Option<PathBuf>,
    /// Time hyperlink too, which must be installed
    #[arg(long)]
    hyperlink: bool,
    /// Also check ten million URLs, which take 2.1 GB of disk, and 100,000 pages
    #[arg(long)]
    huge: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    let schema = arguments.schema.map(|schema| schema.canonicalize().expect("the schema"));
    println!("{} cores", rayon::current_num_threads());
    one_file(scratch().path(), schema);
    shapes();
    sites(arguments.huge);
    pages(scratch().path(), arguments.hyperlink);
    growth(arguments.huge);
}

fn scratch() -> tempfile::TempDir {
    tempfile::tempdir().expect("a scratch folder")
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn one_file(folder: &Path, schema: Option<PathBuf>) {
    heading(&["File", "Size", "All cores", "One thread", "xmllint", "Ratio", "Peak memory"]);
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
                    ROUNDS,
                    [&check, &on_one_thread, &|| xmllint(schema, "--stream"), &|| {
                        xmllint(schema, "--sax")
                    }],
                );
                (all, one, format!("{:.1} ms | {:.1}x", stream.min(sax), stream.min(sax) / all))
            }
            None => {
                let [all, one] = medians(ROUNDS, [&check, &on_one_thread]);
                (all, one, "- | -".to_owned())
            }
        };
        let size = text.len() as f64 / 1e6;
        let peak = peak(folder, "check sitemap.xml");
        println!("| {name} | {size:.2} MB | {all:.1} ms | {one:.1} ms | {theirs} | {peak} |");
    }
}

/// Each unusual shape beside the same URLs written plainly.
fn shapes() {
    heading(&["Shape", "Time", "Written plainly", "Ratio"]);
    let compare = |name: &str, unusual: &dyn Fn(&Path), usual: &dyn Fn(&Path)| {
        let folders = [unusual, usual].map(|prepare| {
            let folder = scratch();
            prepare(folder.path());
            folder
        });
        let [unusual, usual] = medians(
            ROUNDS,
            [&|| ours(folders[0].path(), "check"), &|| ours(folders[1].path(), "check")],
        );
        println!("| {name} | {unusual:.0} ms | {usual:.0} ms | {:.1}x |", unusual / usual);
    };
    let [plain, rich] = [Shape::Plain, Shape::Rich].map(|shape| sitemap(0..50_000, shape, 1));
    let mobile =
        r#"<xhtml:link rel="alternate" media="handheld" href="https://m.example.com/"/></url>"#;
    for (name, unusual, usual) in [
        ("A mobile link in 1 entry of 100", inputs::replace_some(&plain, "</url>", mobile), &plain),
        ("A bare `&`, likewise", inputs::replace_some(&plain, "</loc>", "?a&b</loc>"), &plain),
        ("A wrong end tag, likewise", inputs::replace_some(&plain, "</loc>", "</lco>"), &plain),
        ("A missing `</url>`, likewise", inputs::replace_some(&plain, "</url>", ""), &plain),
        ("Namespaces declared on each element", inputs::declare_inline(&rich), &rich),
    ] {
        let path = |folder: &Path| folder.join("sitemap.xml");
        compare(name, &|at| write(&path(at), &unusual), &|at| write(&path(at), usual));
    }
    compare(
        "400 shards of 500 URLs, not 4 of 50,000",
        &|folder| write_site(folder, 400, 500, Shape::Plain),
        &|folder| write_site(folder, 4, 50_000, Shape::Plain),
    );
}

fn sites(has_huge: bool) {
    heading(&["URLs", "Files", "Time", "Peak memory"]);
    for files in [2, 20].into_iter().chain(has_huge.then_some(200)) {
        let scratch = scratch();
        let folder = scratch.path();
        write_site(folder, files, 50_000, Shape::Plain);
        let [time] = medians(LONG_ROUNDS, [&|| ours(folder, "check")]);
        println!("| {} | {files} | {time:.0} ms | {} |", files * 50_000, peak(folder, "check"));
    }
}

fn pages(folder: &Path, has_hyperlink: bool) {
    heading(&["10,000 pages", "Time", "hyperlink", "Peak memory"]);
    inputs::pages(folder, 10_000);
    let hyperlink = || {
        let mut command = Command::new("hyperlink");
        command.arg(folder);
        command
    };
    for command in
        ["check --pages", "check --crawl", "check --previous .", "lastmod . --history history.csv"]
    {
        let arguments = format!("{command} --base-url {SITE}");
        let check = || ours(folder, &arguments);
        let (time, theirs) = if has_hyperlink {
            let [time, theirs] = medians(LONG_ROUNDS, [&check, &hyperlink]);
            (time, format!("{theirs:.0} ms"))
        } else {
            (medians(LONG_ROUNDS, [&check])[0], "-".to_owned())
        };
        println!("| `{command}` | {time:.0} ms | {theirs} | {} |", peak(folder, &arguments));
    }
}

fn growth(has_huge: bool) {
    heading(&["Job", "URLs", "Time", "At ten times the size", "Growth"]);
    type Prepare = fn(&Path, usize);
    let broken: Prepare = |folder, urls| write_site(folder, 10, urls / 10, Shape::Broken);
    let rich: Prepare = |folder, urls| write_site(folder, 5, urls / 5, Shape::Rich);
    let [pages, crawl, previous] = ["--pages", "--crawl", "--previous ."]
        .map(|flags| format!("check {flags} --base-url {SITE}"));
    let jobs: [(&str, usize, Prepare, &str); 12] = [
        ("gzip", 50_000, inputs::gzipped, "check"),
        ("Text sitemaps", 50_000, inputs::text, "check"),
        ("hreflang across files", 20_000, rich, "check"),
        ("robots.txt with a rule for every 50 URLs", 50_000, inputs::robots, "check"),
        ("`--pages`", 10_000, inputs::pages, &pages),
        ("`--crawl`", 10_000, inputs::pages, &crawl),
        ("`--previous`", 10_000, inputs::pages, &previous),
        ("`diff`", 50_000, inputs::releases, "diff old new"),
        ("`--fix`, a fault in each entry", 50_000, broken, "check --fix --unsafe-fixes"),
        ("`--diff`, likewise", 50_000, broken, "check --diff --unsafe-fixes"),
        ("JSON, likewise", 50_000, broken, "check --format json"),
        ("A baseline, likewise", 50_000, broken, "check --baseline known.json --update-baseline"),
    ];
    for (name, urls, prepare, arguments) in jobs {
        if !has_huge && [&pages, &crawl, &previous].iter().any(|slow| *slow == arguments) {
            continue;
        }
        let [usual, tenfold] = [urls, urls * 10].map(|urls| {
            let folder = scratch();
            prepare(folder.path(), urls);
            move || {
                // Fixing uses its input up.
                if arguments.contains("--fix") {
                    prepare(folder.path(), urls);
                }
                ours(folder.path(), arguments)
            }
        });
        let [usual, tenfold] = medians(LONG_ROUNDS, [&usual, &tenfold]);
        println!("| {name} | {urls} | {usual:.0} ms | {tenfold:.0} ms | {:.1}x |", tenfold / usual);
    }
}
