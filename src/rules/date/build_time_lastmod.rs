use crate::rules::prelude::*;
use crate::value::date::{DAY, Precision, in_words};

pub const RULE: Rule = Rule::warning("build-time-lastmod", &[Check::Sitemap(check)])
    .graver_form_of("uniform-lastmod")
    .yields_to(&[&super::request_time_lastmod::RULE])
    .page(include_str!("../../../rules/date/build-time-lastmod.md"));

/// Fewer pages than this may well have changed together.
pub(super) const FEWEST_DATES: usize = 10;
/// A build takes a while, so its timestamps may differ by up to this many seconds.
pub(super) const BUILD_SECONDS: i64 = 60;

const LONGEST_BUILD: i64 = 15 * 60;

fn check(file: &File, findings: &mut Findings) {
    // With a previous release, other rules know whether each date is true, so do not guess.
    if file.document.format != FileFormat::UrlSet || file.context.policy.has_previous_release {
        return;
    }
    let entries = file.document.entry_count();
    let fewest = FEWEST_DATES.max(entries.div_ceil(3));
    // A quick test first: most files have no busy minute even when local midnights are counted, and
    // those are slow to filter out.
    let mut times = Vec::with_capacity(entries);
    times.extend(file.document.lastmods().filter(|time| time % DAY != 0));
    if busiest_minute(times, fewest).is_none() {
        return;
    }
    let lastmods = || file.document.entries().filter_map(Node::lastmod);
    let stamps = lastmods().filter_map(time_of_day_stamp).collect();
    let Some((start, stamped)) = busiest_minute(stamps, fewest) else { return };
    // One big commit also gives many pages one minute, but a build leaves no later date.
    let later = start + LONGEST_BUILD..=file.context.policy.now + DAY;
    if file.document.lastmods().any(|time| later.contains(&time)) {
        return;
    }
    let is_stamped = |node: &Node| {
        time_of_day_stamp(*node)
            .is_some_and(|stamp| (start..=start + BUILD_SECONDS).contains(&stamp))
    };
    let Some(first) = lastmods().find(is_stamped) else { return };
    let message = format!(
        "{} of {} have a `lastmod` within a minute of {}, as a build would stamp them",
        thousands(stamped),
        count(entries, "URL"),
        in_words(start)
    );
    let help = "give each page the date of its own last change, or leave `lastmod` out; `sitemaplint \
                lastmod` keeps true dates from one build to the next";
    findings.add_about_file(first.value_span(), message, help).label("the first of them");
}

/// The timestamp, if it has a real time of day. Midnight, local or UTC, only pads a plain date.
fn time_of_day_stamp(lastmod: Node) -> Option<i64> {
    let date = lastmod.date().filter(|date| date.precision > Precision::Day)?;
    let time = &lastmod.text()["YYYY-MM-DDT".len()..];
    let is_midnight =
        date.timestamp % DAY == 0 || (time.starts_with("00:00") && (date.timestamp % 60 == 0));
    if is_midnight { None } else { Some(date.timestamp) }
}

/// The start of the minute with the most timestamps, and their number, if it is at least `fewest`.
fn busiest_minute(mut stamps: Vec<i64>, fewest: usize) -> Option<(i64, usize)> {
    // In sorted order, such a minute must contain a timestamp whose rank is a multiple of `fewest`.
    // So only the timestamps near those ranks need sorting.
    let mut busiest = (0, 0);
    for rank in (fewest - 1..stamps.len()).step_by(fewest) {
        let pivot = *stamps.select_nth_unstable(rank).1;
        let is_near = |stamp: &i64| (stamp - pivot).abs() <= BUILD_SECONDS;
        let mut near: Vec<_> = stamps.iter().copied().filter(is_near).collect();
        near.sort_unstable();
        let mut first = 0;
        for (last, stamp) in near.iter().enumerate() {
            while stamp - near[first] > BUILD_SECONDS {
                first += 1;
            }
            if last + 1 - first > busiest.1 {
                busiest = (near[first], last + 1 - first);
            }
        }
    }
    (busiest.1 >= fewest).then_some(busiest)
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&[
            "<lastmod>2024-05-06T07:08:0{n}Z</lastmod> <!-- 9 entries -->",
            "<lastmod>2024-05-06T07:0{n}:00Z</lastmod> <!-- 10 entries -->",
            "<lastmod>2024-05-06</lastmod> <!-- 10 entries -->",
            "<url><loc>https://www.example.com/a{n}</loc><lastmod>2024-05-06T07:08:09Z</lastmod></url> <!-- 10 times -->\n\
             <url><loc>https://www.example.com/b</loc><lastmod>2024-05-08</lastmod></url>",
            "<lastmod>2024-05-06T00:00:00.000+02:00</lastmod> <!-- 10 entries -->",
            "<lastmod>2024-05-06T02:00:00+02:00</lastmod> <!-- 10 entries -->",
            "<url><loc>https://www.example.com/a{n}</loc><lastmod>2024-05-06T07:08:09Z</lastmod></url> <!-- 10 times -->\n\
             <url><loc>https://www.example.com/b{n}</loc></url> <!-- 21 times -->",
        ])
        .fail(&[
            "<lastmod>2024-05-06T07:08:0{n}.417Z</lastmod> <!-- 10 entries -->",
            "<url><loc>https://www.example.com/b{n}</loc><lastmod>2023-01-02T03:0{n}:00Z</lastmod></url> <!-- 10 times -->\n\
             <url><loc>https://www.example.com/c{n}</loc><lastmod>2024-05-06T07:08:5{n}Z</lastmod></url> <!-- 5 times -->\n\
             <url><loc>https://www.example.com/d{n}</loc><lastmod>2024-05-06T09:09:1{n}+02:00</lastmod></url> <!-- 5 times -->\n\
             <url><loc>https://www.example.com/e{n}</loc></url> <!-- 10 times -->",
        ]);
}
