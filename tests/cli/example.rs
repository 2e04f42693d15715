//! Turns the examples on a rule's page into files and a server. `docs/adding-a-rule.md` describes them.

use crate::support::http::Server;
use crate::support::{Project, SITE, XMLNS, gzip};

const NAMESPACES: &str = r#"xmlns:xhtml="http://www.w3.org/1999/xhtml"
  xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"
  xmlns:video="http://www.google.com/schemas/sitemap-video/1.1"
  xmlns:news="http://www.google.com/schemas/sitemap-news/0.9""#;

/// Each extension's block, with the children that a snippet may leave out.
const BLOCKS: [(&str, &[&str]); 3] = [
    (
        "news:publication",
        &["<news:name>Example Daily</news:name>", "<news:language>en</news:language>"],
    ),
    (
        "news:news",
        &[
            "<news:publication><news:name>Example \
             Daily</news:name><news:language>en</news:language></news:publication>",
            "<news:publication_date>2026-12-25</news:publication_date>",
            "<news:title>Title</news:title>",
        ],
    ),
    (
        "video:video",
        &[
            "<video:thumbnail_loc>https://cdn.example.com/a.jpg</video:thumbnail_loc>",
            "<video:title>Title</video:title>",
            "<video:description>Text</video:description>",
            "<video:content_loc>https://cdn.example.com/a.mp4</video:content_loc>",
        ],
    ),
];

/// A folder with the section's files, and the input to check there.
pub fn lay_out(section: &str) -> (Project, String) {
    let (project, mut routes) = (Project::new(), Vec::new());
    for block in section.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        let words: Vec<_> = info.split(' ').collect();
        let name = words
            .get(1)
            .filter(|word| word.contains('.') || word.starts_with('/'))
            .unwrap_or(&"sitemap.xml");
        if words[0] == "http" {
            routes.push((*name, body.replace(SITE, "@")));
            continue;
        }
        let text = if words[0] == "xml" { complete(&stretch(body)) } else { body.to_owned() };
        let bytes = words[1..].iter().fold(text.into_bytes(), |bytes, word| transform(bytes, word));
        let copies = words.iter().find_map(|word| word.strip_suffix("-files")?.parse().ok());
        for number in 0..copies.unwrap_or(1) {
            project.write(name.replace("{n}", &number.to_string()), &bytes);
        }
    }
    (project, if routes.is_empty() { ".".into() } else { Server::of(routes).origin })
}

fn transform(bytes: Vec<u8>, word: &str) -> Vec<u8> {
    let size = word.strip_suffix("-pixels").and_then(|size| size.split_once('x'));
    match (word, size) {
        ("gzip", _) => gzip(bytes),
        ("cut", _) => bytes[..bytes.len() / 2].to_vec(),
        ("latin-1", _) => {
            String::from_utf8(bytes).unwrap().chars().map(|character| character as u8).collect()
        }
        (_, Some((width, height))) => {
            [b"GIF89a", &[width.parse().unwrap(), 0, height.parse().unwrap(), 0][..], &[0; 16]]
                .concat()
        }
        _ => bytes,
    }
}

/// `{text * 3}` is that text three times.
fn stretch(text: &str) -> String {
    let Some((before, rest)) = text.split_once(" * ") else { return text.to_owned() };
    let ((before, piece), (times, after)) =
        (before.rsplit_once('{').unwrap(), rest.split_once('}').unwrap());
    [before, &piece.repeat(times.parse().unwrap()), &stretch(after)].concat()
}

/// Repeats the lines that ask for it, and puts a snippet into a sitemap.
fn complete(snippet: &str) -> String {
    let repeat = |line: &str| {
        let (text, note) = line.strip_suffix(" -->")?.split_once(" <!-- ")?;
        let (times, unit) = note.split_once(' ')?;
        let text = if unit == "entries" { entry(text, "page-{n}") } else { text.to_owned() };
        Some(
            (0..times.parse().ok()?)
                .map(|number: usize| text.replace("{n}", &number.to_string()))
                .collect(),
        )
    };
    let text = snippet
        .split('\n')
        .map(|line| repeat(line).unwrap_or_else(|| line.to_owned()))
        .collect::<Vec<String>>()
        .join("\n");
    if text.is_empty() || ["<urlset", "<rss", "<feed"].iter().any(|root| text.contains(root)) {
        return text;
    }
    let root = if text.starts_with("<sitemap>") { "sitemapindex" } else { "urlset" };
    let entries =
        if text.contains("<url") || root == "sitemapindex" { text } else { entry(&text, "") };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{root} {XMLNS} \
         {NAMESPACES}>\n{entries}</{root}>\n"
    )
}

fn entry(children: &str, path: &str) -> String {
    let mut children = children.to_owned();
    for (block, usual) in BLOCKS {
        let tag = |element: &str| element.split(['>', ' ']).next().unwrap().to_owned();
        let is_own = |element: &&str| tag(element) == tag(&children);
        let is_video_field = block == "video:video"
            && children.starts_with("<video:")
            && !children.starts_with("<video:video");
        if is_video_field || usual.iter().any(is_own) {
            let others: String = usual.iter().filter(|element| !is_own(element)).copied().collect();
            children = format!("<{block}>{others}{children}</{block}>");
        }
    }
    let loc = if children.starts_with("<loc>") {
        String::new()
    } else {
        format!("<loc>{SITE}/{path}</loc>")
    };
    format!("<url>{loc}{children}</url>\n")
}
