//! Language, script and country codes. hreflang is narrower than BCP 47, and news differs again.

use std::sync::LazyLock;

use foldhash::HashSet;
use isocountry::CountryCode;
use isolang::Language;
use itertools::iproduct;
use unicode_script::Script;

/// The ISO 639-1 codes. Every hreflang link needs a lookup, and isolang's own is slow.
static TWO_LETTER_CODES: LazyLock<HashSet<[u8; 2]>> = LazyLock::new(|| {
    let is_known =
        |code: &[u8; 2]| str::from_utf8(code).ok().and_then(Language::from_639_1).is_some();
    iproduct!(b'a'..=b'z', b'a'..=b'z').map(Into::into).filter(is_known).collect()
});

/// ISO 15924 codes for variants and mixtures of scripts, which Unicode's own list leaves out.
const SCRIPT_VARIANTS: [&str; 13] = [
    "Hans", "Hant", "Hanb", "Jpan", "Kore", "Hrkt", "Jamo", "Aran", "Cyrs", "Latf", "Latg", "Geok",
    "Syre",
];

/// The web's commonest languages. The names of all languages would make the WebAssembly build a
/// tenth larger.
const LANGUAGE_NAMES: &str = "arabic=ar bengali=bn bulgarian=bg catalan=ca chinese=zh croatian=hr czech=cs danish=da \
     dutch=nl english=en estonian=et finnish=fi french=fr german=de greek=el hebrew=he hindi=hi \
     hungarian=hu indonesian=id italian=it japanese=ja korean=ko latvian=lv lithuanian=lt \
     malay=ms norwegian=no persian=fa polish=pl portuguese=pt romanian=ro russian=ru serbian=sr \
     slovak=sk slovenian=sl spanish=es swedish=sv thai=th turkish=tr ukrainian=uk urdu=ur \
     vietnamese=vi";

/// Country codes and withdrawn codes that people mistake for a language code, each with the right
/// code.
const MISTAKEN_LANGUAGES: [(&str, &str); 16] = [
    ("jp", "ja"),
    ("cn", "zh"),
    ("cz", "cs"),
    ("dk", "da"),
    ("gr", "el"),
    ("ua", "uk"),
    ("vn", "vi"),
    ("il", "he"),
    ("iw", "he"),
    ("in", "id"),
    ("rs", "sr"),
    ("us", "en-US"),
    ("gb", "en-GB"),
    ("au", "en-AU"),
    ("mx", "es-MX"),
    ("at", "de-AT"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hreflang {
    Default,
    LanguageOnly,
    Regional,
    /// Well formed, but with a region that is no country, such as `UK` or `419`.
    IgnoredRegion,
    UnknownLanguage,
    UnknownRegion,
    Malformed,
}

impl Hreflang {
    pub fn parse(code: &str) -> Self {
        if code.len() == 2 && is_language(code) {
            return Self::LanguageOnly;
        }
        if code.eq_ignore_ascii_case("x-default") {
            return Self::Default;
        }
        if !code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Self::Malformed;
        }
        let mut parts = code.split('-').peekable();
        if !parts.next().is_some_and(|language| language.len() == 2 && is_language(language)) {
            return Self::UnknownLanguage;
        }
        parts.next_if(|script| is_script(script));
        match (parts.next(), parts.next()) {
            (None, _) => Self::LanguageOnly,
            (Some(region), None) if is_country(region) => Self::Regional,
            (Some(region), None) if is_ignored_region(region) => Self::IgnoredRegion,
            (Some(_), None) => Self::UnknownRegion,
            _ => Self::Malformed,
        }
    }

    pub fn is_valid(self) -> bool {
        matches!(self, Self::Default | Self::LanguageOnly | Self::Regional)
    }

    /// A number that is equal for two valid codes when they differ only in letter case.
    pub fn key(code: &str) -> u64 {
        // The low five bits tell letters and the hyphen apart, and a valid code has at most ten.
        code.bytes()
            .fold(0, |key, byte| key << 6 | if byte == b'-' { 32 } else { u64::from(byte & 31) })
    }

    /// The valid code that a wrong one probably stands for.
    pub fn meant(code: &str) -> Option<String> {
        let lower = code.to_ascii_lowercase().replace(['_', ' '], "-");
        if matches!(&*lower, "default" | "xdefault" | "x-default") {
            return Some("x-default".into());
        }
        let mut parts = lower.split('-').map(str::to_owned).collect::<Vec<_>>();
        parts[0] = meant_language(&parts[0])?.into();
        for part in parts.iter_mut().skip(1) {
            *part = match &**part {
                "uk" => "GB".into(),
                script if is_script(script) => title_case(script),
                region => two_letter_country(region).map_or(region.to_uppercase(), str::to_owned),
            };
        }
        Some(parts.join("-")).filter(|meant| Self::parse(meant).is_valid())
    }
}

/// Whether this is an ISO 639 code of two or three letters, in any case.
pub fn is_language(code: &str) -> bool {
    /// ISO 639-2 has these twenty second spellings, which ISO 639-3 lacks.
    const BIBLIOGRAPHIC: &str =
        "alb arm baq bur chi cze dut fre geo ger gre ice mac mao may per rum slo tib wel";
    match *code.as_bytes() {
        [first, second] => {
            TWO_LETTER_CODES.contains(&[first, second].map(|b| b.to_ascii_lowercase()))
        }
        [_, _, _] => {
            let code = code.to_ascii_lowercase();
            Language::from_639_3(&code).is_some() || BIBLIOGRAPHIC.split(' ').any(|b| b == code)
        }
        _ => false,
    }
}

/// Whether Google News takes this code, in any case.
pub fn is_news_language(code: &str) -> bool {
    is_language(code) || code.eq_ignore_ascii_case("zh-cn") || code.eq_ignore_ascii_case("zh-tw")
}

/// The news code that a locale or a mistaken code probably stands for.
pub fn meant_news_language(code: &str) -> Option<&'static str> {
    let code = code.to_ascii_lowercase();
    let mut parts = code.split(['-', '_']);
    match meant_language(parts.next()?)?.get(..2)? {
        "zh" if parts.any(|part| matches!(part, "hant" | "tw" | "hk")) => Some("zh-tw"),
        "zh" => Some("zh-cn"),
        language => Some(language),
    }
}

/// The language that a lower-case code, or a language's English name, stands for.
fn meant_language(code: &str) -> Option<&'static str> {
    let mistaken = MISTAKEN_LANGUAGES.iter().find(|(wrong, _)| *wrong == code);
    mistaken.map(|(_, meant)| *meant).or_else(|| {
        let by_code = Language::from_639_1(code).or_else(|| Language::from_639_3(code));
        let by_name = || {
            LANGUAGE_NAMES.split(' ').find_map(|pair| pair.strip_prefix(code)?.strip_prefix('='))
        };
        by_code.map_or_else(by_name, |language| language.to_639_1())
    })
}

/// Whether this is an ISO 3166-1 alpha-2 code, in any case.
pub fn is_country(code: &str) -> bool {
    code.len() == 2 && CountryCode::for_alpha2(&code.to_ascii_uppercase()).is_ok()
}

/// The alpha-2 code of the country with this alpha-2 or alpha-3 code, in any case.
pub fn two_letter_country(code: &str) -> Option<&'static str> {
    let code = code.to_ascii_uppercase();
    let country = CountryCode::for_alpha2(&code).or_else(|_| CountryCode::for_alpha3(&code));
    country.ok().map(|country| country.alpha2())
}

fn is_ignored_region(code: &str) -> bool {
    let is_area = code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    is_area || ["UK", "EU", "UN", "XK"].iter().any(|reserved| code.eq_ignore_ascii_case(reserved))
}

fn is_script(code: &str) -> bool {
    code.len() == 4 && {
        let code = title_case(code);
        SCRIPT_VARIANTS.contains(&&*code) || Script::from_short_name(&code).is_some()
    }
}

fn title_case(word: &str) -> String {
    let mut word = word.to_ascii_lowercase();
    if let Some(first) = word.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_a_language_a_script_and_a_country_in_any_case() {
        for code in ["en", "EN-us", "zh-Hant", "zh-hans-CN", "sr-Latn-RS", "X-Default"] {
            assert!(Hreflang::parse(code).is_valid(), "{code}");
        }
        assert_eq!(Hreflang::parse("es-419"), Hreflang::IgnoredRegion);
        assert_eq!(Hreflang::parse("en-ZZ"), Hreflang::UnknownRegion);
        assert_eq!(Hreflang::parse("eng"), Hreflang::UnknownLanguage);
        assert_eq!(Hreflang::parse("en-US-x"), Hreflang::Malformed);
    }

    #[test]
    fn the_table_of_two_letter_codes_agrees_with_its_source() {
        for (first, second) in iproduct!(' '..='~', ' '..='~') {
            let code = format!("{first}{second}");
            assert_eq!(is_language(&code), Language::from_639_1(&code.to_lowercase()).is_some());
        }
    }

    #[test]
    fn says_what_was_meant() {
        let cases = [("en_US", "en-US"), ("en-UK", "en-GB"), ("jp", "ja"), ("deu-DEU", "de-DE")];
        for (written, meant) in cases {
            assert_eq!(Hreflang::meant(written).as_deref(), Some(meant));
        }
        assert_eq!(Hreflang::meant("es-419"), None);
    }
}
