//! Completes a snippet of XML into a sitemap, for the rules' pages and their tables of cases.

const SITE: &str = "https://www.example.com";
const XMLNS: &str = r#"xmlns="http://www.sitemaps.org/schemas/sitemap/0.9""#;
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

pub fn sitemap(snippet: &str) -> String {
    complete(&stretch(snippet))
}

/// `{text * 3}` is that text three times.
pub fn stretch(text: &str) -> String {
    let Some((before, rest)) = text.split_once(" * ") else { return text.to_owned() };
    let (before, piece) = before.rsplit_once('{').unwrap();
    let (times, after) = rest.split_once('}').unwrap();
    [before, &piece.repeat(times.parse().unwrap()), &stretch(after)].concat()
}

/// Repeats each line that ends in a comment such as `<!-- 3 entries -->`, and wraps the snippet in
/// a sitemap.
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
