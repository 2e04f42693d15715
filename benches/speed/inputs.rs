//! Sitemaps and sites of any size.

use std::fmt::Write as _;
use std::io::Write as _;
use std::ops::Range;
use std::path::Path;

pub const SITE: &str = "https://www.example.com";
const XMLNS: &str = r#"xmlns="http://www.sitemaps.org/schemas/sitemap/0.9""#;
const EXTENSIONS: &str = concat!(
    r#"xmlns:xhtml="http://www.w3.org/1999/xhtml" "#,
    r#"xmlns:image="http://www.google.com/schemas/sitemap-image/1.1""#
);
const LANGUAGES: [&str; 5] = ["en", "de", "fr", "ja", "pt"];
const TEAS: [&str; 7] = ["assam", "sencha", "oolong", "ceylon", "matcha", "keemun", "rooibos"];

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Plain,
    /// Five hreflang links and an image in each entry.
    Rich,
    /// A date with no `T` and no zone in each entry.
    Broken,
}

fn path(page: usize) -> String {
    let [a, b, c, d] = [1, 7, 49, 343].map(|step| TEAS[page / step % TEAS.len()]);
    format!("{a}/loose-{b}-{c}-{d}-{page}/")
}

/// With a `stride` above one, a rich page's other languages are that far apart, and so in other files.
pub fn sitemap(numbers: Range<usize>, shape: Shape, stride: usize) -> String {
    let mut text =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset {XMLNS} {EXTENSIONS}>\n");
    for number in numbers {
        let date = format!("2024-{:02}-{:02}", number % 12 + 1, number % 28 + 1);
        let mut lines = Vec::new();
        if shape == Shape::Rich {
            let language = LANGUAGES[number / stride % 5];
            let page = path(number / stride / 5 * stride + number % stride);
            lines.push(format!(
                "<loc>{SITE}/{language}/{page}</loc>\n    <lastmod>{date}</lastmod>"
            ));
            lines.extend(LANGUAGES.map(|code| {
                format!(
                    r#"<xhtml:link rel="alternate" hreflang="{code}" href="{SITE}/{code}/{page}"/>"#
                )
            }));
            lines.push(format!("<image:image><image:loc>https://cdn.example.com/{page}tin.jpg</image:loc></image:image>"));
        } else {
            let time = if shape == Shape::Broken { " 09:15:00" } else { "T09:15:00+01:00" };
            lines.push(format!(
                "<loc>{SITE}/{}</loc>\n    <lastmod>{date}{time}</lastmod>",
                path(number)
            ));
            lines.push(format!(
                "<changefreq>weekly</changefreq>\n    <priority>0.{}</priority>",
                number % 9 + 1
            ));
        }
        writeln!(text, "  <url>\n    {}\n  </url>", lines.join("\n    ")).unwrap();
    }
    text + "</urlset>\n"
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, content).unwrap();
}

pub fn write_site(folder: &Path, files: usize, urls_in_file: usize, shape: Shape) {
    let mut children = String::new();
    for file in 0..files {
        let text = sitemap(file * urls_in_file..(file + 1) * urls_in_file, shape, urls_in_file);
        write(&folder.join(format!("sitemap-{file}.xml")), text);
        write!(children, "<sitemap><loc>{SITE}/sitemap-{file}.xml</loc></sitemap>").unwrap();
    }
    write(&folder.join("sitemap.xml"), format!("<sitemapindex {XMLNS}>{children}</sitemapindex>"));
}

pub fn gzipped(folder: &Path, urls: usize) {
    for first in (0..urls).step_by(50_000) {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(sitemap(first..first + 50_000, Shape::Plain, 1).as_bytes()).unwrap();
        write(&folder.join(format!("sitemap-{first}.xml.gz")), encoder.finish().unwrap());
    }
}

pub fn text(folder: &Path, urls: usize) {
    for first in (0..urls).step_by(50_000) {
        let lines: String =
            (first..first + 50_000).map(|page| format!("{SITE}/{}\n", path(page))).collect();
        write(&folder.join(format!("sitemap-{first}.txt")), lines);
    }
}

pub fn robots(folder: &Path, urls: usize) {
    write_site(folder, 10, urls / 10, Shape::Plain);
    let rules: String = (0..urls / 100)
        .map(|n| format!("Disallow: /assam/old-{n}/\nDisallow: /*-draft-{n}/$\n"))
        .collect();
    write(&folder.join("robots.txt"), format!("User-agent: *\n{rules}"));
}

/// Pages of about 7 KB, each with the same menu of 40 links and 10 links of its own.
pub fn pages(folder: &Path, urls: usize) {
    write_site(folder, 10, urls / 10, Shape::Plain);
    let link = |page: usize| format!(r#"<li><a href="/{}">Tea</a></li>"#, path(page % urls));
    let menu: String = (0..40).map(link).collect();
    write(&folder.join("index.html"), &menu);
    for number in 0..urls {
        let page = path(number);
        let head = format!(r#"<title>Tea</title><link rel="canonical" href="{SITE}/{page}">"#);
        let text = format!("<p>Steep for {number} seconds.</p>").repeat(100);
        let related: String = (1..=10).map(|next| link(number * 10 + next)).collect();
        let html = format!("<!DOCTYPE html>{head}<nav>{menu}</nav><main>{text}{related}</main>");
        write(&folder.join(page).join("index.html"), html);
    }
}

/// Replaces one occurrence in a hundred.
pub fn replace_some(text: &str, old: &str, new: &str) -> String {
    let edit = |(number, piece): (usize, &str)| match number % 100 {
        0 => piece.replace(old, new),
        _ => piece.to_owned(),
    };
    text.split_inclusive(old).enumerate().map(edit).collect()
}

/// Moves the extensions' declarations from the root to each element that needs one.
pub fn declare_inline(text: &str) -> String {
    let (xhtml, image) = EXTENSIONS.split_once(' ').unwrap();
    text.replace(EXTENSIONS, "")
        .replace("<xhtml:link", &format!("<xhtml:link {xhtml}"))
        .replace("<image:image", &format!("<image:image {image}"))
}

pub fn releases(folder: &Path, urls: usize) {
    write_site(&folder.join("old"), 10, urls / 10, Shape::Plain);
    write_site(&folder.join("new"), 9, urls / 10, Shape::Plain);
}
