//! Parses robots directives, refresh values and `Link` headers.

use crate::model::{Engine, Fetcher};
use crate::value::date::{self, Date};

/// The search engines for which a page is read, and the current time.
pub struct Crawler<'a> {
    pub engines: &'a [Engine],
    pub now: i64,
}

#[derive(Default)]
pub struct RobotsDirectives {
    pub is_noindex: bool,
    pub is_nofollow: bool,
}

impl Crawler<'_> {
    pub fn has_name(&self, name: &str) -> bool {
        let names = Engine::or_google(self.engines)
            .iter()
            .flat_map(|engine| engine.crawlers(Fetcher::Pages));
        names.chain(&["robots"]).any(|known| known.eq_ignore_ascii_case(name))
    }

    /// What a robots meta tag's content, or an `X-Robots-Tag` header, tells this crawler.
    pub fn parse_directives(&self, directives: &str) -> RobotsDirectives {
        let mut told = RobotsDirectives::default();
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        let directives = directives.to_ascii_lowercase();
        let mut rest = directives.trim_start_matches(is_separator);
        let mut applies = true;
        while !rest.is_empty() {
            let (word, after) =
                rest.split_at(rest.find(|c| is_separator(c) || c == ':').unwrap_or(rest.len()));
            rest = match after.trim_start().strip_prefix(':').map(str::trim_start) {
                None => {
                    told.is_noindex |= applies && matches!(word, "noindex" | "none");
                    told.is_nofollow |= applies && matches!(word, "nofollow" | "none");
                    after
                }
                Some(value) if word.starts_with("max-") || word == "unavailable_after" => {
                    told.is_noindex |= applies
                        && word == "unavailable_after"
                        && leading_date(value).is_some_and(|date| date.latest() < self.now);
                    &value[value.find(is_separator).unwrap_or(value.len())..]
                }
                Some(after) => {
                    if word.starts_with(char::is_alphabetic) {
                        applies = self.has_name(word);
                    }
                    after
                }
            }
            .trim_start_matches(is_separator);
        }
        told
    }
}

/// The date that a text starts with, as ISO 8601, RFC 822 or RFC 850 write it.
fn leading_date(text: &str) -> Option<Date> {
    let text = text.trim_start_matches(|c: char| c.is_alphabetic() || matches!(c, ',' | ' '));
    let text = text.split([',', ';']).next()?.trim().to_ascii_uppercase();
    let iso = date::respell(text.split(' ').next()?).and_then(|iso| Date::parse(&iso.text).ok());
    let spaced = text.replacen('-', " ", if text.split(' ').next()?.contains('-') { 2 } else { 0 });
    iso.or_else(|| date::parse_rfc822(&spaced))
        .or_else(|| date::parse_rfc822(&format!("{spaced} 23:59 GMT")))
}

/// A refresh tag or header.
#[derive(Debug, PartialEq, Eq)]
pub struct Refresh {
    pub is_instant: bool,
    /// `None` when the refresh only reloads the page.
    pub target: Option<String>,
}

impl Refresh {
    /// A number, then `;`, `,` or a space, then the URL.
    pub fn parse(content: &str) -> Option<Self> {
        let content = content.trim();
        let (delay, rest) = content.split_at(
            content.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(content.len()),
        );
        if delay.is_empty()
            || rest.starts_with(|c: char| !c.is_whitespace() && !matches!(c, ';' | ','))
        {
            return None;
        }
        let rest = rest.trim_start().trim_start_matches([';', ',']).trim_start();
        let named =
            rest.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("url"));
        let target = named.map_or(rest, |(_, url)| url.trim());
        let target = ['\'', '"']
            .into_iter()
            .find_map(|quote| target.strip_prefix(quote)?.split(quote).next())
            .unwrap_or(target);
        let is_instant = delay.split('.').next()?.bytes().all(|digit| digit == b'0');
        Some(Self { is_instant, target: (!target.is_empty()).then(|| target.to_owned()) })
    }
}

/// One link of a `Link` header.
pub struct Link<'a> {
    pub url: &'a str,
    parameters: &'a str,
}

impl<'a> Link<'a> {
    pub fn all(header: &'a str) -> impl Iterator<Item = Self> {
        header
            .split('<')
            .filter_map(|link| link.split_once('>'))
            .map(|(url, parameters)| Self { url, parameters })
    }

    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        let mut pairs = self.parameters.split([';', ',']).filter_map(|pair| pair.split_once('='));
        pairs
            .find(|(own, _)| own.trim().eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim().trim_matches('"'))
    }

    pub fn is(&self, relation: &str) -> bool {
        self.parameter("rel")
            .is_some_and(|rel| rel.split(' ').any(|known| known.eq_ignore_ascii_case(relation)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_keeps_a_page_out() {
        let crawler = Crawler { engines: &[], now: 1_700_000_000 };
        for out in [
            "NONE",
            "follow,\n\tnoindex",
            "max-snippet:-1 noindex",
            "otherbot: nofollow, googlebot : noindex",
            "unavailable_after: 2020-09-21",
            "unavailable_after: 25 Jun 2010 15:00:00 PST",
            "unavailable_after: Sunday, 01-Sep-19 01:00:00 PDT, nofollow",
            "unavailable_after: 25 Jun 2040 15:00:00 PST, noindex",
        ] {
            assert!(crawler.parse_directives(out).is_noindex, "{out}");
        }
        for kept in [
            "",
            ":",
            "max-image-preview: none",
            "otherbot: nofollow, noindex",
            "unavailable_after: 2040-01-01",
            "unavailable_after: soon",
            "noindexing",
        ] {
            assert!(!crawler.parse_directives(kept).is_noindex, "{kept}");
        }
        assert!(
            Crawler { engines: &[Engine::Bing], now: 0 }
                .parse_directives("bingbot: none")
                .is_noindex
        );
    }

    #[test]
    fn every_valid_refresh() {
        let read =
            |content| Refresh::parse(content).map(|refresh| (refresh.is_instant, refresh.target));
        for content in ["0;url=/a", "0 URL = '/a' x", "0.5,/a", " 0 ; /a"] {
            assert_eq!(read(content), Some((true, Some("/a".into()))), "{content}");
        }
        assert_eq!(
            [read("5"), read("url=/a"), read("5s;url=/a")],
            [Some((false, None)), None, None]
        );
    }
}
