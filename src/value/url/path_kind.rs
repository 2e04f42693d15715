//! What the words in a URL suggest about its page. They are a guess, which `OptionalPages` tests
//! against the site's own sitemap.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::index_file::page_stem;
use crate::value::language::Hreflang;

/// Folders that hold a page for each tag, category or author.
const TAXONOMIES: &str = "tag tags category categories author authors product-tag product-category \
                          categoria categorias categorie kategorie kategorien schlagwort etiqueta \
                          etiquetas etiquette autor auteur";
/// Pages that a theme puts at the top of a site or of its blog. Deeper down they may be content.
const THEME_PAGES: &str = "archive archives archiv search suche page error not-found 403 404 500";
/// Index pages that Sphinx generates, at any depth.
const GENERATED_INDEXES: &str = "genindex genindex-all py-modindex";
const BLOGS: &str = "blog news posts";
/// Words that come before the number of a further page.
const PAGINATION: &str = "page pages paged seite pagina";
/// MediaWiki's namespaces for pages that are not articles. Talk namespaces are recognised by ending
/// in `talk`.
const WIKI_NAMESPACES: &str = "category file mediawiki module special template user";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Ordinary,
    /// `/search/`, `/tags/` or `/404.html`
    ThemePage,
    /// `/tag/tea/` or `/wiki/Talk:Tea`
    Term,
    /// `/page/2/` or `/tea/comment-page-2/`
    FurtherPage,
    /// `/2024/05/`, or perhaps `/products/2000/`
    Date,
    /// The path has a word that suggests another kind, but in a place where content may have it
    /// too: `/category/shoes/red-boot/`.
    Doubtful,
}

/// Equal for siblings: URLs that differ only in their numbers, in their last name, or in the names
/// below a word such as `category`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SiblingKey(u64);

/// `path_and_query` is the path and query below the site's base.
pub fn classify(path_and_query: &str) -> (PathKind, SiblingKey) {
    let path_and_query = path_and_query.to_ascii_lowercase();
    let (path, query) = path_and_query.split_once('?').unwrap_or((&path_and_query, ""));
    let path = format!("/{path}");
    let mut segments: Vec<_> =
        page_stem(&path).split('/').filter(|name| !name.is_empty()).collect();
    // Without pretty URLs, `?author=1` stands for `/author/1`.
    if let Some((name, value)) = query.split_once('=').filter(|_| !query.contains('&')) {
        segments.extend([name, value]);
    }
    (kind_of(&segments), sibling_key(&segments))
}

pub fn is_pagination_word(word: &str) -> bool {
    is_among(PAGINATION, word)
}

fn kind_of(segments: &[&str]) -> PathKind {
    let Some((&last, above)) = segments.split_last() else { return PathKind::Ordinary };
    let is_year = |text: &str| {
        text.len() == 4 && text.parse().is_ok_and(|year: u32| (1990..2100).contains(&year))
    };
    let is_short_number = |text: &str| text.len() <= 2 && is_number(text);
    let is_date = |name: &str| {
        let mut parts = name.split('-');
        parts.next().is_some_and(is_year) && parts.all(is_short_number)
    };
    let taxonomy = above.iter().position(|name| is_among(TAXONOMIES, name));
    let namespace = segments.iter().find_map(|name| wiki_namespace(name));
    match *segments {
        _ if is_numbered_page(last) => PathKind::FurtherPage,
        [.., word, number] if is_pagination_word(word) && is_number(number) => {
            PathKind::FurtherPage
        }
        _ if namespace
            .is_some_and(|name| is_among(WIKI_NAMESPACES, name) || name.ends_with("talk")) =>
        {
            PathKind::Term
        }
        _ if namespace.is_some() => PathKind::Doubtful,
        _ if taxonomy.is_some_and(|index| index + 1 == above.len()) => PathKind::Term,
        _ if taxonomy.is_some() => PathKind::Doubtful,
        _ if is_among(GENERATED_INDEXES, last) => PathKind::ThemePage,
        _ if is_among(THEME_PAGES, last) || is_among(TAXONOMIES, last) => {
            if is_top_or_blog(above) {
                PathKind::ThemePage
            } else {
                PathKind::Doubtful
            }
        }
        _ if is_date(last) => PathKind::Date,
        [.., year, month] if is_year(year) && is_short_number(month) => PathKind::Date,
        [.., year, month, day]
            if is_year(year) && is_short_number(month) && is_short_number(day) =>
        {
            PathKind::Date
        }
        _ => PathKind::Ordinary,
    }
}

fn sibling_key(segments: &[&str]) -> SiblingKey {
    let mut hash = 0;
    let mut is_below_taxonomy = false;
    for (index, &name) in segments.iter().enumerate() {
        if let Some(namespace) = wiki_namespace(name) {
            return SiblingKey(xxh3_64_with_seed(namespace.as_bytes(), !hash));
        }
        let shape = match name {
            _ if is_numbered_page(name) => name.trim_end_matches(|c: char| c.is_ascii_digit()),
            _ if is_below_taxonomy && !is_pagination_word(name) => "*",
            // `/movies/2012/` is one of the movies, but `/blog/2012/` is not one of the posts.
            _ if index + 1 == segments.len() && !may_hold_numbered_archives(&segments[..index]) => {
                "*"
            }
            _ if is_number(name) => "#",
            _ if index + 1 == segments.len() => "*",
            _ => name,
        };
        is_below_taxonomy |= is_among(TAXONOMIES, name);
        hash = xxh3_64_with_seed(shape.as_bytes(), hash);
    }
    SiblingKey(hash)
}

fn is_top_or_blog(folders: &[&str]) -> bool {
    folders.iter().all(|name| is_among(BLOGS, name) || Hreflang::parse(name).is_valid())
}

fn may_hold_numbered_archives(folders: &[&str]) -> bool {
    is_top_or_blog(folders)
        || folders.last().is_some_and(|last| {
            is_number(last) || is_pagination_word(last) || is_among(THEME_PAGES, last)
        })
}

fn is_among(words: &str, name: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|word| word == name.as_bytes())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `page2`, `page-2` or `comment-page-2`
fn is_numbered_page(name: &str) -> bool {
    let number = name.trim_start_matches("comment-").strip_prefix("page");
    number.is_some_and(|number| is_number(number.trim_start_matches('-')))
}

/// The `Talk` of `Talk:Tea`. A colon that is followed by a space is part of an ordinary title.
fn wiki_namespace(name: &str) -> Option<&str> {
    let (namespace, title) = name.split_once(':')?;
    (!title.starts_with(['_', ':']) && !title.starts_with("%20")).then_some(namespace)
}

#[test]
fn kinds() {
    for (kind, paths) in [
        (PathKind::ThemePage, "tags/ de/search.html blog/archive 404.html v2/genindex.html"),
        (PathKind::Term, "de/Tag/tea ?author=1 wiki/User_talk:Ann index.php?title=Template:Box"),
        (PathKind::FurtherPage, "blog/page/2/ page2/index.html tag/tea/page/2 tea/comment-page-2/"),
        (PathKind::Date, "2024/ events/2025-01 blog/2024/05/06/ products/2000/"),
        (PathKind::Doubtful, "category/shoes/boot/ docs/search/ issues/404 wiki/Datei:Tee"),
        (
            PathKind::Ordinary,
            " blog/2/ 2024/05/tea/ 2024/123 archives/123 page/about vintage/ wiki/TED_Talk:_Tea std::vec 2024-review",
        ),
    ] {
        paths.split(' ').for_each(|path_and_query| {
            assert_eq!(classify(path_and_query).0, kind, "{path_and_query}")
        });
    }
}

#[test]
fn siblings() {
    let are_siblings = |one, other| classify(one).1 == classify(other).1;
    assert!(are_siblings("category/shoes/boot/", "category/hats/cap.html"));
    assert!(are_siblings("products/2000/", "products/17"));
    assert!(are_siblings("docs/search/", "docs/install/"));
    assert!(are_siblings("movies/2012/", "movies/alien/"));
    assert!(!are_siblings("blog/2024/", "blog/tea/"));
    assert!(!are_siblings("tag/tea/page/2/", "tag/tea/"));
    assert!(!are_siblings("wiki/Talk:Tea", "wiki/Tea"));
}
