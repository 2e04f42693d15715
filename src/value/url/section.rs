use crate::source::Span;
use crate::value::language::Hreflang;

/// The first folder of a URL's path below the site's own path and any language folder, as in
/// `/products/`, or `/` for a page at the top or below a year. The text need not be a valid URL.
pub fn section<'a>(url: &'a str, site_path: &str) -> &'a str {
    section_span(url, site_path).map_or("/", |span| span.of(url))
}

pub fn section_span<'a>(url: &'a str, site_path: &str) -> Option<Span> {
    let bytes = url.as_bytes();
    let after_scheme = memchr::memchr(b'/', bytes)
        .filter(|&slash| bytes[slash..].starts_with(b"//"))
        .map_or(0, |slash| slash + 2);
    let start = memchr::memchr(b'/', &bytes[after_scheme..])?;
    let path_and_query = &url[after_scheme + start..];
    let path = &path_and_query
        [..memchr::memchr2(b'?', b'#', path_and_query.as_bytes()).unwrap_or(path_and_query.len())];
    let path = if path.starts_with(site_path) { &path[site_path.len() - 1..] } else { path }
        .trim_end_matches('/');
    let first = |path: &'a str| Some(&path[..memchr::memchr(b'/', path.as_bytes().get(1..)?)? + 2]);
    let is_language = |folder: &str| {
        matches!(folder.as_bytes(), [_, _, _, _] | [_, _, _, b'-', ..])
            && Hreflang::parse(folder.trim_matches('/')).is_valid()
    };
    let folder = match first(path)? {
        folder if is_language(folder) => first(&path[folder.len() - 1..])?,
        folder => folder,
    };
    (!is_date(folder)).then(|| Span::at(folder.as_ptr().addr() - url.as_ptr().addr(), folder.len()))
}

/// Such as `/2024/`, `/2024-05/` or `/202405/`.
fn is_date(folder: &str) -> bool {
    matches!(folder.as_bytes(), [_, b'1', b'9', _, _, _, ..] | [_, b'2', b'0', _, _, _, ..])
        && folder.bytes().all(|byte| byte.is_ascii_digit() || b"-/".contains(&byte))
}

#[cfg(test)]
mod tests {
    #[test]
    fn sections() {
        let cases = [
            ("https://a.com", "/"),
            ("https://a.com/about/", "/"),
            ("https://a.com/blog/a?b/c", "/blog/"),
            ("https://a.com/docs/de-AT/api/a/", "/api/"),
            ("https://a.com/en/a/", "/"),
            ("https://a.com/js/a", "/js/"),
            ("/shop/é", "/shop/"),
            ("/2024/05/a/", "/"),
            ("/de/2024-05/a", "/"),
            ("/2024-tour/a", "/2024-tour/"),
            ("/20/a", "/20/"),
            ("None", "/"),
        ];
        for (url, section) in cases {
            assert_eq!(super::section(url, "/docs/"), section, "{url}");
        }
    }
}
