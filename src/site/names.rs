//! The names that sitemaps go by.

pub const ROBOTS: &str = "robots.txt";
pub const USUAL_NAMES: [&str; 6] = [
    "sitemap.xml",
    "sitemap_index.xml",
    "sitemap-index.xml",
    "wp-sitemap.xml",
    "sitemap.xml.gz",
    "sitemap.txt",
];
const ENDINGS: [&str; 4] = [".xml", ".txt", ".xml.gz", ".txt.gz"];

/// A path's folder, with its final slash, and its last name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The folders that hold a path, from the innermost to the top, which is empty.
pub fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

pub fn is_robots(path: &str) -> bool {
    split(path).1 == ROBOTS
}

pub fn is_sitemap(path: &str) -> bool {
    let name = split(path).1.to_lowercase();
    name.contains("sitemap") && ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Where the search went, for the message that it found nothing.
pub fn looked_in(place: &str, is_folder: bool) -> String {
    let further = if is_folder {
        format!(", and for files named *sitemap* that end in {}", ENDINGS.join(", "))
    } else {
        String::new()
    };
    format!(
        "no sitemap found in {place}\n  looked for `Sitemap:` lines in {ROBOTS}, for {}{further}",
        USUAL_NAMES.join(", ")
    )
}

/// The names of files that show a folder to be the top of a site.
pub fn marks_a_site() -> impl Iterator<Item = &'static str> {
    USUAL_NAMES.into_iter().chain([ROBOTS])
}
