//! A hash of a page's own content, which users store in their lists and histories.

use std::fmt;
use std::num::NonZeroU8;

/// The version of the hashing method. Raise it with any change to what is hashed.
const METHOD: NonZeroU8 = NonZeroU8::new(2).unwrap();
const FIRST_METHOD: NonZeroU8 = NonZeroU8::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    method: NonZeroU8,
    hash: u64,
    /// A hash of the selectors in `ignore-content`, or 0 when there were none.
    selectors: u16,
    /// Whether one of them matched a part of the page.
    has_ignored_part: bool,
}

/// How a page compares with an earlier release of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Unchanged,
    Changed,
    /// It differs, but a new theme or other selectors in `ignore-content` may be all that differs.
    Unclear,
}

impl Fingerprint {
    pub fn new(hash: u64, selectors: u16, has_ignored_part: bool) -> Self {
        Self { method: METHOD, hash, selectors, has_ignored_part }
    }

    pub fn of_first_method(hash: u64) -> Self {
        Self { method: FIRST_METHOD, ..Self::new(hash, 0, false) }
    }

    pub fn is_of_first_method(self) -> bool {
        self.method == FIRST_METHOD
    }

    pub fn is_of_later_method(self) -> bool {
        self.method > METHOD
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (method, rest) = text.split_once(':')?;
        let (hash, selectors) = rest.split_once(':').unwrap_or((rest, "0"));
        Some(Self {
            method: method.parse().ok()?,
            hash: u64::from_str_radix(hash, 16).ok().filter(|_| hash.len() == 16)?,
            selectors: u16::from_str_radix(selectors.trim_end_matches('*'), 16).ok()?,
            has_ignored_part: selectors.ends_with('*'),
        })
    }

    /// `None` when the fingerprints were made by different methods.
    pub fn change_since(self, before: Self) -> Option<Change> {
        let ignores_same_parts = self.selectors == before.selectors
            || !(self.has_ignored_part || before.has_ignored_part);
        (self.method == before.method).then_some(match self.hash == before.hash {
            true => Change::Unchanged,
            false if ignores_same_parts => Change::Changed,
            false => Change::Unclear,
        })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{:016x}", self.method, self.hash)?;
        if self.selectors != 0 {
            write!(
                formatter,
                ":{:04x}{}",
                self.selectors,
                if self.has_ignored_part { "*" } else { "" }
            )?;
        }
        Ok(())
    }
}

impl serde::Serialize for Fingerprint {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The fingerprints of a page that was just read, or the one that was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprints {
    /// `None` when no fingerprint was needed, or the page has no content or was cut off.
    pub current: Option<Fingerprint>,
    /// Only computed for a comparison with a saved list that may use the first method.
    pub of_first_method: Option<Fingerprint>,
}

impl Fingerprints {
    pub fn stored(current: Option<Fingerprint>) -> Self {
        Self { current, of_first_method: None }
    }

    /// `None` when there is no pair of fingerprints made by the same method.
    pub fn change_since(self, before: Option<Fingerprint>) -> Option<Change> {
        let before = before?;
        self.current?.change_since(before).or_else(|| self.of_first_method?.change_since(before))
    }
}

#[test]
fn other_selectors_only_matter_where_one_matched() {
    let change =
        |after, before| Fingerprint::parse(after)?.change_since(Fingerprint::parse(before)?);
    let before = "2:0000000000000001:00aa";
    assert_eq!(change("2:0000000000000001:00bb*", before), Some(Change::Unchanged));
    assert_eq!(change("2:0000000000000002:00aa*", before), Some(Change::Changed));
    assert_eq!(change("2:0000000000000002", before), Some(Change::Changed));
    assert_eq!(change("2:0000000000000002:00bb*", before), Some(Change::Unclear));
    assert_eq!(change("1:0000000000000001", before), None);
    assert_eq!(
        Fingerprint::parse("2:0000000000000002:00bb*").unwrap().to_string(),
        "2:0000000000000002:00bb*"
    );
    assert_eq!(Fingerprint::parse("2:00000000"), None);
}
