//! `urls` and `diff`.

use insta::assert_snapshot;

use crate::support::{Project, listing, urlset, with_bom_and_crlf};

fn dated(urls: impl IntoIterator<Item = String>, date: &str) -> String {
    urlset(
        &urls
            .into_iter()
            .map(|url| format!("<url><loc>{url}</loc><lastmod>{date}</lastmod></url>"))
            .collect::<String>(),
    )
}

fn pages(pattern: &str, count: usize) -> Vec<String> {
    (0..count).map(|n| pattern.replace('#', &n.to_string())).collect()
}

#[test]
fn urls_are_listed_in_three_formats() {
    let project = Project::of_fixtures();
    let listed = ["lines", "csv", "jsonl"]
        .map(|format| project.run(&format!("urls good/core.xml --format {format}")).stdout);
    assert_snapshot!(listed.join("\n"));
    assert_eq!(project.run("urls site").stdout.lines().count(), 6);
    project.run("urls site --base-url https://www.example.com -o saved").assert_refused("shop.xml");
    assert!(!project.path("saved").exists());
    project.run("urls site/index.html").assert_refused("not a sitemap");
}

#[test]
fn a_saved_list_reads_back_whole_and_holds_no_formula() {
    let project = Project::with(
        "a.xml",
        listing(["https://www.example.com/a,b?c&amp;d", "=cmd|'/c calc'!A0"]),
    );
    for format in ["lines", "csv", "jsonl"] {
        let saved = project.run(&format!("urls a.xml --format {format}")).stdout;
        assert!(format != "csv" || saved.contains("\n'=cmd"));
        let run = project.write("saved", with_bom_and_crlf(&saved)).run("diff saved a.xml");
        assert_eq!(run.stdout, "2 URLs before, 2 now: 0 added, 0 removed\n", "{format}");
    }
}

#[test]
fn a_diff_groups_changes_and_folds_a_move() {
    let old = [
        pages("https://www.example.com/blog/#", 8),
        pages("http://www.example.com/docs/#", 12),
        pages("https://www.example.com/#", 10),
    ]
    .concat();
    let new = [
        pages("https://www.example.com/shop/#", 1),
        pages("https://www.example.com/docs/#/", 12),
        pages("https://www.example.com/#", 10),
    ]
    .concat();
    let project = Project::with("old.xml", dated(old, "2024-05-06"));
    project.write("new.xml", dated(new, "2024-01-01"));
    assert_snapshot!(project.run("diff old.xml new.xml").stdout);
    for (limit, code) in [("19", 1), ("20", 0), ("66%", 1), ("67%", 0), ("many", 2)] {
        assert_eq!(
            project.run(&format!("diff old.xml new.xml --max-removed {limit}")).code,
            code,
            "{limit}"
        );
    }
}

#[test]
fn a_time_within_the_same_day_is_no_change() {
    let project = Project::with(
        "old.xml",
        dated(pages("https://www.example.com/#", 10), "2024-05-06T10:00:00Z"),
    );
    let lastmod = &project
        .write("new.xml", dated(pages("https://www.example.com/#", 10), "2024-05-06"))
        .run("diff old.xml new.xml --format json")
        .json()["lastmod"];
    assert_eq!([&lastmod["compared"], &lastmod["changed"]], [10, 0]);
}

#[test]
fn other_tools_lists_give_their_column_of_urls() {
    let project = Project::with(
        "new.xml",
        listing(["https://www.example.com/", "https://www.example.com/a,b"]),
    );
    let lists = [
        "Top pages,Clicks\nhttps://www.example.com/,1\n\"https://www.example.com/a,b\",2\nTotal,3",
        "Export of 12/03/2026;\n\nKlicks;Seite\n1,5;https://www.example.com/\n2;https://www.example.com/a,b",
        "Canonical\tAddress\tStatus\nhttps://www.example.com/c\thttps://www.example.com/\t200\nhttps://www.example.com/c\thttps://www.example.com/a,b\t200",
        "Site,https://www.example.com/x\nURL,Title\nhttps://www.example.com/,Home\n\"https://www.example.com/a,b\",A",
        "https://www.example.com/,1\n\"https://www.example.com/a,b\",2",
        "Address\nhttps://www.example.com/\n\"https://www.example.com/a,b\"",
        "https://www.example.com/\rhttps://www.example.com/a,b\r",
        "url,lastmod,changefreq,priority,sitemap\nhttps://www.example.com/,,,1,s.xml\n\"https://www.example.com/a,b\",,,1,s.xml\nTotal,,,2,",
    ];
    for list in lists {
        let text = with_bom_and_crlf(list);
        for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
            let run = project.write("old", bytes).run("diff old new.xml");
            assert_eq!(
                run.stdout, "2 URLs before, 2 now: 0 added, 0 removed\n",
                "{list}: {}",
                run.stderr
            );
        }
    }
    for (list, words) in [
        ("Left,Right\nhttps://www.example.com/a,https://www.example.com/b", "`Left` and `Right`"),
        ("Title,Views\nTea,1", "no column"),
        ("https://www.example.com/52,13", "may be one URL"),
        ("Nothing here", "no column"),
    ] {
        project.write("old", list).run("diff old new.xml").assert_refused(words);
    }
}
