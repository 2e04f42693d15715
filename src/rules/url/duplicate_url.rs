use super::across_files;
use crate::rules::prelude::*;
use crate::value::language::Hreflang;
use crate::value::url::UrlKey;
use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

pub const RULE: Rule = Rule::warning(
    "duplicate-url",
    &[Check::Sitemap(within_file), Check::Fact(across_files::check)],
)
.fix(Safety::Unsafe)
.page(include_str!("../../../rules/url/duplicate-url.md"));

fn within_file(file: &File, findings: &mut Findings) {
    if !file.document.has_repeats() {
        return;
    }
    let mut merged = HashMap::new();
    let entries_per_url = file.document.locs().filter_map(Node::key).counts();
    // Each language may have its own sitemap, so one URL with unlisted translations proves nothing.
    // Require it of every entry with alternates, and of more than one URL.
    let with_links =
        || file.document.locs().filter(|loc| loc.entry().alternates().nth(1).is_some());
    let lacks_translations = with_links().all(|loc| stands_for_translations(loc, &entries_per_url))
        && !with_links().map(Node::key).all_equal();
    for [first, loc] in file.document.repeats(Node::key) {
        let links_only_to_itself = loc.entry().alternates().all(|link| link.target() == loc.key());
        if (lacks_translations || links_only_to_itself)
            && stands_for_translations(loc, &entries_per_url)
        {
            let message = format!(
                "{} is listed once for each of its languages, and its translations are not",
                loc.quoted()
            );
            let help = "give each language's entry and link the URL of that translation: the generator writes one language's URL for all";
            findings
                .add(loc.value_span(), message, help)
                .label("in place of a translation")
                .related("first listed", file.file_span(first.value_span()));
            continue;
        }
        findings
            .add(
                loc.value_span(),
                format!("{} is listed twice", loc.quoted()),
                if extensions(loc.entry()).next().is_some() {
                    "keep one entry for each URL, and move this one's images, videos and \
                     alternates into it"
                } else {
                    "keep one entry for each URL"
                },
            )
            .related("first listed", file.file_span(first.value_span()))
            .fix(
                Safety::Unsafe,
                merge(loc.entry(), first.entry(), merged.entry(loc.key()).or_default())
                    .unwrap_or_default(),
            );
    }
}

/// Whether the URL is listed once for each of its languages, while no translation's URL is listed.
fn stands_for_translations(
    loc: Node,
    entries_per_url: &std::collections::HashMap<UrlKey, usize>,
) -> bool {
    let is_language = |link: &Node| {
        link.child(Kind::Hreflang).and_then(Node::hreflang) != Some(Hreflang::Default)
    };
    let links = || loc.entry().alternates().filter(is_language);
    let mut others = links().filter_map(Node::target).filter(|&target| Some(target) != loc.key());
    loc.key().is_some_and(|key| entries_per_url[&key] == links().count())
        && !others.any(|target| entries_per_url.contains_key(&target))
}

fn extensions<'a>(entry: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    entry.children().filter(|child| {
        !(child.kind().is_loc()
            || child.kind().is_lastmod()
            || matches!(child.kind(), Kind::ChangeFreq | Kind::Priority | Kind::FeedLink))
    })
}

/// Removes the repeated entry, and moves any extension elements that the first entry lacks into the
/// first entry. `known` holds the first entry's extensions, including those moved there earlier.
fn merge<'a>(
    repeat: Node<'a>,
    first: Node<'a>,
    known: &mut KnownExtensions<'a>,
) -> Option<Vec<Edit>> {
    if repeat.children().filter(|child| child.kind().is_loc()).count() != 1 {
        return None;
    }
    let removal = repeat.removal()?;
    if known.texts.is_empty() {
        known.add(extensions(first));
    }
    let new: Vec<_> =
        extensions(repeat).filter(|block| !known.texts.contains(block.written())).collect();
    if new.is_empty() {
        return Some(vec![removal]);
    }
    let start_tag = &repeat.written()[..repeat.content_span().start() - repeat.span().start()];
    let has_room = !(known.has_news && new.iter().any(|block| block.kind() == Kind::News));
    if first.kind() != Kind::Url
        || first.reading() == Reading::Spoiled
        || start_tag.contains("xmlns")
        || !has_room
    {
        return None;
    }
    known.add(new.iter().copied());
    let indent = &first.written()[first.content_span().start() - first.span().start()..];
    let indent = &indent[..indent.len() - indent.trim_start().len()];
    let end = first.span().start()
        + first.written()[..first.content_span().end() - first.span().start()].trim_end().len();
    Some(vec![
        Edit::insert(
            end,
            new.iter().flat_map(|block| [indent, block.written()]).collect::<String>(),
        ),
        removal,
    ])
}

#[derive(Default)]
struct KnownExtensions<'a> {
    texts: foldhash::HashSet<&'a str>,
    /// An entry may have only one article.
    has_news: bool,
}

impl<'a> KnownExtensions<'a> {
    fn add(&mut self, blocks: impl Iterator<Item = Node<'a>>) {
        for block in blocks {
            self.texts.insert(block.written());
            self.has_news |= block.kind() == Kind::News;
        }
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in(Cases::URL).pass(&["https://www.example.com/a\nhttps://www.example.com/A", "https://www.example.com/a\nhttps://www.example.com/a/", "https://www.example.com/a%2Fb\nhttps://www.example.com/a/b"]).fail(
        &[
            "https://www.example.com/a\nhttps://www.example.com/a</loc><image:image><image:loc>https://www.example.com/a.png</image:loc></image:image></\
             url><url><loc>https://www.example.com/b",
            "https://www.example.com/a\nhttps://www.example.com/a\nhttps://www.example.com/a",
            "https://www.example.com\nhttps://WWW.example.com:443/",
            "https://www.example.com/caf%c3%a9\nhttps://www.example.com/café",
        ],
    );
}

#[test]
fn cases_of_languages() {
    let entry = |page: &str, german: &str| {
        format!(
            "<url><loc>https://www.example.com/{page}</loc><xhtml:link rel='alternate' hreflang='en' href='https://www.example.com/{page}'/>\
             <xhtml:link rel='alternate' hreflang='de' href='https://www.example.com{german}/{page}'/></url>"
        )
    };
    Cases::of(&RULE).named("languages").fail(&[
        &entry("a", "").repeat(2),
        &(entry("a", "/de") + &entry("b", "/de")).repeat(2),
        &(entry("a", "/de").repeat(2) + &entry("b", "/de")),
    ]);
}

#[test]
fn cases_of_shards() {
    Cases::of(&RULE)
        .named("shards")
        .on_server("/sitemap.xml index /posts-{0..3}.xml | * Page")
        .pass(&["/posts-{0..3}.xml urls /a{n} /b{n}"])
        .fail(&[
            "/posts-{0..3}.xml urls /a /b /c",
            "/posts-{0..3}.xml urls /a{n} /b", "/sitemap.xml index /posts.xml /posts-0.xml | /posts.xml urls /a /b | /posts-0.xml urls /a /b",
            "/sitemap.xml index /en.xml /de.xml | /en.xml urls /a /b | /de.xml urls /b /a",
        ]);
}
