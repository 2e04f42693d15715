use crate::rules::prelude::*;
use foldhash::{HashMap, HashMapExt};

pub const RULE: Rule =
    Rule::warning("duplicate-url", &[Check::Sitemap(within_file), Check::Fact(across_files)])
        .fix(Safety::Unsafe)
        .page(include_str!("../../../rules/url/duplicate-url.md"));

fn within_file(file: &File, findings: &mut Findings) {
    if !file.document.has_repeats() {
        return;
    }
    let mut merged = HashMap::new();
    for [first, loc] in file.document.repeats(Node::key) {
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
            .related("first listed", file.spot(first.value_span()))
            .fix(
                Safety::Unsafe,
                merge(loc.entry(), first.entry(), merged.entry(loc.key()).or_default())
                    .unwrap_or_default(),
            );
    }
}

fn extensions<'a>(entry: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    entry.children().filter(|child| {
        !(child.kind().is_loc()
            || child.kind().is_lastmod()
            || matches!(child.kind(), Kind::ChangeFreq | Kind::Priority | Kind::FeedLink))
    })
}

/// Removes the repeat, and moves the blocks that only it has to the first entry. `known` holds what
/// that entry has, with what earlier repeats bring to it.
fn merge<'a>(repeat: Node<'a>, first: Node<'a>, known: &mut Blocks<'a>) -> Option<Vec<Edit>> {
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
struct Blocks<'a> {
    texts: foldhash::HashSet<&'a str>,
    /// An entry may have only one article.
    has_news: bool,
}

impl<'a> Blocks<'a> {
    fn add(&mut self, blocks: impl Iterator<Item = Node<'a>>) {
        for block in blocks {
            self.texts.insert(block.written());
            self.has_news |= block.kind() == Kind::News;
        }
    }
}

fn across_files(fact: &Fact, file: &File, findings: &mut Findings) {
    if let (FactKind::CopyOf(original), Some(first)) = (&fact.kind, file.document.locs().next()) {
        let message = format!(
            "nothing names this file, and {} lists its URLs too",
            quote(original.file.path())
        );
        findings
            .add(
                fact.span,
                message,
                "delete it: it is probably left from an earlier build or another plugin",
            )
            .label("a copy")
            .about(first.text());
    }
    if let FactKind::SiteCopy(folder) = &fact.kind {
        let message =
            format!("{} holds a copy of the site, with a sitemap of its own", quote(folder));
        let help = "keep previews and old builds out of what you publish; the copy was not checked";
        findings.add(fact.span, message, help).label("a copy of the site");
    }
    if let FactKind::ListedEarlier(first) = &fact.kind {
        let message = format!("{} is also listed in another sitemap", file.quote(fact.span));
        findings
            .add(fact.span, message, "list each URL in one sitemap")
            .label("in two files")
            .related("first listed", first.clone());
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in(Cases::URL).pass(&["~/a\n~/A", "~/a\n~/a/", "~/a%2Fb\n~/a/b"]).fail(
        &[
            "~/a\n~/a</loc><image:image><image:loc>~/a.png</image:loc></image:image></\
             url><url><loc>~/b",
            "~/a\n~/a\n~/a",
            "~\nhttps://WWW.example.com:443/",
            "~/caf%c3%a9\n~/café",
        ],
    );
}
