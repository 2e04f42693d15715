//! A seeded property test of `lastmod`, on chains of releases whose true dates are known.

use std::collections::BTreeMap;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::NOW;
use crate::Settings;
use crate::lastmod::{Dates, History};
use crate::place::Memory;
use crate::release;
use crate::site::Job;
use crate::value::date::{DAY, as_w3c};

const SITE: &str = "https://www.example.com/";
const PAGES: usize = 12;

#[derive(Clone, Copy, Debug)]
enum Generator {
    StampsTheTime,
    StampsTheDay,
    KnowsTheEdits,
    KeepsTheFirstDate,
    WritesNoDate,
    WritesZero,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Same,
    Edited,
    Missing,
    Unlisted,
}

#[derive(Clone, Debug)]
struct Release {
    generator: Generator,
    fates: Vec<Fate>,
    has_new_theme: bool,
    /// How many sitemaps a first attempt writes after the history, before it is killed.
    killed_after: Option<usize>,
}

#[derive(Clone)]
struct MadeUpPage {
    text: usize,
    /// Whether it has been built since the theme last changed.
    has_current_theme: bool,
    true_date: i64,
}

fn release() -> impl Strategy<Value = Release> {
    use Fate::*;
    use Generator::*;
    let generator = select(vec![
        StampsTheTime,
        StampsTheDay,
        KnowsTheEdits,
        KeepsTheFirstDate,
        WritesNoDate,
        WritesZero,
    ]);
    let all_present = vec(select(vec![Same, Same, Same, Edited]), PAGES);
    let some_absent = vec(select(vec![Same, Edited, Missing, Missing, Unlisted, Unlisted]), PAGES);
    (
        generator,
        prop_oneof![all_present, some_absent],
        prop::bool::weighted(0.25),
        prop::option::of(0..3_usize),
    )
        .prop_map(|(generator, mut fates, has_new_theme, killed_after)| {
            // Keep some pages unedited: an edit of every page looks like a new theme, and it takes
            // five unedited pages to recognise a real new theme.
            fates[..if has_new_theme { 5 } else { 2 }].fill(Same);
            Release { generator, fates, has_new_theme, killed_after }
        })
}

fn first_date(number: usize) -> i64 {
    NOW - (100 + number as i64) * DAY
}

fn build(pages: &[MadeUpPage], release: &Release, theme: usize, now: i64) -> Memory {
    let mut files = Vec::new();
    let mut shards = [String::new(), String::new()];
    for (number, (page, &fate)) in pages.iter().zip(&release.fates).enumerate() {
        let date = match release.generator {
            Generator::StampsTheTime => Some(as_w3c(now - 60)),
            Generator::StampsTheDay => Some(as_w3c(now)[..10].into()),
            Generator::KnowsTheEdits => Some(as_w3c(page.true_date)),
            Generator::KeepsTheFirstDate => Some(as_w3c(first_date(number))),
            Generator::WritesNoDate => None,
            Generator::WritesZero => Some(as_w3c(0)),
        };
        let lastmod = date.map(|date| format!("<lastmod>{date}</lastmod>")).unwrap_or_default();
        if fate != Fate::Unlisted {
            shards[number % 2] += &format!("<url><loc>{SITE}p{number}.html</loc>{lastmod}</url>");
        }
        if fate != Fate::Missing {
            let html = format!(
                "<main>Page {number}, text {}, theme {theme}</main><footer>{now}</footer>",
                page.text
            );
            files.push((format!("p{number}.html"), html));
        }
    }
    for (number, entries) in shards.iter().enumerate() {
        let xml = format!(
            "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{entries}</urlset>"
        );
        files.push((format!("sitemap-{number}.xml"), xml));
    }
    Memory::folder(files.into_iter().map(|(name, text)| (name, text.into_bytes().into())))
}

/// Runs `lastmod`, which stores the history and is then killed after writing at most this many
/// sitemaps.
fn run(folder: &Memory, history: &mut Vec<u8>, job: &Job, mut sitemaps: usize) {
    let read = (!history.is_empty()).then(|| History::read("history", history).unwrap());
    let dates = Dates::settle(&folder.input(), job, read, "history").unwrap();
    history.clear();
    dates.history.write(history).unwrap();
    dates.apply(job, |sitemap, fixed| {
        sitemaps = sitemaps.checked_sub(1).ok_or("killed")?;
        sitemap.overwrite(fixed)
    });
}

fn listed_days(folder: &Memory, job: &Job) -> BTreeMap<String, String> {
    let mut days = BTreeMap::new();
    release::list(&[folder.input()], job, |listed| {
        days.insert(
            listed.url.into(),
            listed.lastmod.unwrap_or_default().chars().take(10).collect(),
        );
    });
    days
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_chain_of_releases_loses_a_true_date(chain in vec(release(), 1..8)) {
        let settings = Settings::default().base_url(SITE).unwrap();
        let mut pages = (0..PAGES).map(|number| MadeUpPage { text: 0, has_current_theme: true, true_date: first_date(number) }).collect_vec();
        let first = Release { generator: Generator::KnowsTheEdits, fates: vec![Fate::Same; PAGES], has_new_theme: false, killed_after: None };
        let mut history = Vec::new();
        let mut theme = 0;
        for (number, release) in [first].iter().chain(&chain).enumerate() {
            let now = NOW + number as i64 * 3 * DAY + DAY / 2;
            theme += usize::from(release.has_new_theme);
            for (page, &fate) in pages.iter_mut().zip(&release.fates) {
                // An edit that first appears together with a new theme cannot be told apart from
                // the theme.
                if fate == Fate::Edited && !release.has_new_theme && page.has_current_theme {
                    page.text += 1;
                    page.true_date = now;
                }
                if matches!(fate, Fate::Same | Fate::Edited) {
                    page.has_current_theme = true;
                } else if release.has_new_theme {
                    page.has_current_theme = false;
                }
            }
            let folder = build(&pages, release, theme, now);
            let job = Job::new(&settings, now);
            if let Some(sitemaps) = release.killed_after {
                run(&folder, &mut history, &job, sitemaps);
            }
            run(&folder, &mut history, &job, usize::MAX);

            let listed = pages.iter().enumerate().filter(|&(number, _)| release.fates[number] != Fate::Unlisted);
            let true_days = listed.map(|(number, page)| (format!("{SITE}p{number}.html"), as_w3c(page.true_date)[..10].into()));
            prop_assert_eq!(listed_days(&folder, &job), true_days.collect::<BTreeMap<_, _>>());

            let before = (history.clone(), folder.contents());
            run(&folder, &mut history, &Job::new(&settings, now + DAY), usize::MAX);
            prop_assert!(before == (history.clone(), folder.contents()));
        }
    }
}
