//! What the head of an HTML page tells a crawler.

use std::io::{self, Read};

use html5gum::{DefaultEmitter, IoReader, StartTag, Token, Tokenizer};

use crate::model::Engine;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Head {
    pub is_noindex: bool,
    pub base: Option<String>,
    pub canonical: Option<String>,
    /// Where a meta refresh leads.
    pub refresh: Option<String>,
}

impl Head {
    /// Pages inline whole stylesheets in their heads, but none so much as this.
    const MOST_BYTES: u64 = 2 << 20;

    /// Reads no further than the end of the head.
    pub fn read(html: impl Read, engines: &[Engine]) -> io::Result<Self> {
        let mut head = Self::default();
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for token in
            Tokenizer::new_with_emitter(IoReader::new(html.take(Self::MOST_BYTES)), emitter)
        {
            match token? {
                Token::StartTag(tag) if tag.name == b"body" => break,
                Token::EndTag(tag) if tag.name == b"head" => break,
                Token::StartTag(tag) => head.note(&tag, engines),
                _ => {}
            }
        }
        Ok(head)
    }

    fn note(&mut self, tag: &StartTag<()>, engines: &[Engine]) {
        let attribute = |name: &str| {
            let value = tag.attributes.get(name.as_bytes())?;
            Some(String::from_utf8_lossy(value).trim().to_owned())
        };
        let has_word = |name: &str, word: &str| {
            attribute(name)
                .is_some_and(|value| value.split_whitespace().any(|w| w.eq_ignore_ascii_case(word)))
        };
        match tag.name.as_slice() {
            b"base" if self.base.is_none() => self.base = attribute("href"),
            b"link" if self.canonical.is_none() && has_word("rel", "canonical") => {
                self.canonical = attribute("href").filter(|href| !href.is_empty());
            }
            b"meta" if has_word("http-equiv", "refresh") => {
                self.refresh = attribute("content").as_deref().and_then(refresh_target);
            }
            b"meta" if attribute("name").is_some_and(|name| is_addressed(&name, engines)) => {
                self.is_noindex |=
                    attribute("content").is_some_and(|rules| forbids_indexing(&rules, engines));
            }
            _ => {}
        }
    }
}

/// Whether a robots meta tag's content, or an `X-Robots-Tag` header, keeps a page out of the index.
pub fn forbids_indexing(directives: &str, engines: &[Engine]) -> bool {
    let mut applies = true;
    directives.to_ascii_lowercase().split(',').any(|directive| {
        let words = match directive.split_once(':').map(|(name, rest)| (name.trim(), rest)) {
            Some((name, _)) if name.starts_with("max-") || name == "unavailable_after" => "",
            Some((crawler, rest)) if !crawler.contains(' ') => {
                applies = is_addressed(crawler, engines);
                rest
            }
            _ => directive,
        };
        applies && words.split([' ', ';']).any(|word| matches!(word, "noindex" | "none"))
    })
}

fn is_addressed(name: &str, engines: &[Engine]) -> bool {
    let mut names =
        Engine::or_google(engines).iter().flat_map(|engine| engine.crawlers()).chain(&["robots"]);
    names.any(|known| known.eq_ignore_ascii_case(name))
}

/// The URL in `0; url='/new/'`. A refresh without one only reloads the page.
fn refresh_target(content: &str) -> Option<String> {
    let target = content.split_once([';', ','])?.1.trim();
    let named = target.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("url"));
    let target = named.map_or(target, |(_, url)| url).trim().trim_matches(['\'', '"']);
    (!target.is_empty()).then(|| target.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_tags_as_a_browser_does() {
        let html = "<META NAME=Robots CONTENT='follow, NoIndex'><link href=/a?b&amp;c \
                    rel=canonical><meta http-equiv=refresh content=\"0; URL='/new/'\">";
        let head = Head::read(html.as_bytes(), &[]).unwrap();
        assert!(head.is_noindex);
        assert_eq!(
            (head.canonical.unwrap(), head.refresh.unwrap()),
            ("/a?b&c".into(), "/new/".into())
        );
    }

    #[test]
    fn passes_over_what_a_crawler_does_not_act_on() {
        let noindex = "<meta name=robots content=noindex>";
        let html = format!(
            "<!-- {noindex} --><script>'{noindex}'</script><meta name=bingbot \
             content=noindex><noscript><meta http-equiv=refresh \
             content='0;url=/plain'></noscript><meta name=robots \
             content='max-image-preview:none'><meta http-equiv=refresh content=300><body>{noindex}"
        );
        assert_eq!(Head::read(html.as_bytes(), &[]).unwrap(), Head::default());
    }

    #[test]
    fn a_header_may_name_its_crawler() {
        assert!(forbids_indexing("googlebot: nofollow, noindex", &[]));
        assert!(!forbids_indexing("otherbot: nofollow, noindex", &[]));
        assert!(forbids_indexing("bingbot: none", &[Engine::Bing]));
    }
}
