//! One edit of a path: some of its segments are added, dropped or replaced.

use super::spelling::{Parts, simplified};
use crate::value::language::Hreflang;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Replacement {
    /// How many segments come before it, or `None` when it is at the end of the path.
    depth: Option<usize>,
    /// Each segment with the slash before it, as `/en/2.2`. Either side may be empty.
    pub from: String,
    /// Ends in a slash when `from` lacks the slash that should separate it from the next segment.
    pub to: String,
}

impl Replacement {
    pub fn of_prefix(from: &str, to: &str) -> Self {
        Self { depth: Some(0), from: from.into(), to: to.into() }
    }

    /// The edits that would turn the dead path into the live one.
    pub fn between(dead: Parts, live: Parts) -> Vec<Self> {
        let [dead, live] = [dead, live].map(|parts| parts.segments().collect::<Vec<_>>());
        let are_alike = |(one, other): &(&&str, &&str)| simplified(one) == simplified(other);
        let after = dead.iter().rev().zip(live.iter().rev()).take_while(are_alike).count();
        let dead = &dead[..dead.len() - after];
        let live = &live[..live.len() - after];
        let before = dead.iter().zip(live).take_while(are_alike).count();
        let [from, to] = [dead, live]
            .map(|all| all[before..].iter().flat_map(|segment| ["/", segment]).collect::<String>());
        if from == to {
            return Vec::new();
        }
        let glued = to.rsplit_once('/').and_then(|(start, name)| {
            let prefix = from.strip_suffix(name).filter(|prefix| !prefix.ends_with('/'))?;
            Some(Self { depth: Some(before), from: prefix.into(), to: format!("{start}/") })
        });
        let plain = Self { depth: (after > 0).then_some(before), from, to };
        [plain].into_iter().chain(glued).collect()
    }

    pub fn is_prefix(&self) -> bool {
        self.depth == Some(0)
    }

    pub fn is_glued(&self) -> bool {
        self.to.ends_with('/')
    }

    /// Whether it both takes something out and puts something in.
    pub fn is_exchange(&self) -> bool {
        !self.from.is_empty() && !self.to.is_empty() && !self.is_glued()
    }

    /// Whether it swaps one language's folder for another's, which never gives the page that was
    /// meant. `/en` to `/en_US` keeps the language.
    pub fn exchanges_languages(&self) -> bool {
        let language = |side: &str| {
            let code = simplified(side.strip_prefix('/')?);
            Hreflang::parse(&code).is_valid().then(|| code.split('-').next().map(String::from))?
        };
        language(&self.from).zip(language(&self.to)).is_some_and(|(from, to)| from != to)
    }

    /// How many segments it touches.
    pub fn size(&self) -> usize {
        self.from.matches('/').count() + self.to.matches('/').count()
    }

    /// The edited path and query, unless the edit does not fit.
    pub fn apply(&self, path_and_query: &str) -> Option<String> {
        let Parts { stem, .. } = Parts::of(path_and_query);
        let start = match self.depth {
            None => stem.strip_suffix(&self.from)?.len(),
            Some(depth) => {
                stem.match_indices('/').map(|(at, _)| at).chain([stem.len()]).nth(depth)?
            }
        };
        let rest = stem[start..].strip_prefix(&self.from)?;
        let fits = rest.is_empty() || rest.starts_with('/') != self.is_glued();
        fits.then(|| [&stem[..start], &self.to, rest, &path_and_query[stem.len()..]].concat())
    }
}
