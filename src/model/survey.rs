use foldhash::{HashMap, HashSet};

use super::{Body, File, Html, MOST_HOPS, Node, Observation, Step};
use crate::source::Spot;
use crate::value::url::Key;

/// What the URLs of one site answered, each asked once.
#[derive(Default)]
pub struct Survey {
    pub steps: HashMap<Key, Step>,
    /// Where a page that several entries list is reported.
    pub first_listings: HashMap<Key, Spot>,
    /// Every listed page, whether it was asked for or not.
    pub listed: HashSet<Key>,
    /// The page that a made-up URL got.
    pub catch_all: Option<Html>,
    /// For each hash of listed pages with no canonical, how many they are and the first of them.
    pub bodies: HashMap<u64, (usize, Key)>,
    /// How many listed pages answered with content.
    pub answered: usize,
}

impl Survey {
    /// Follows the URL's redirects through the steps, until they end or come round.
    pub fn observation(&self, url: Key) -> Option<Observation<'_>> {
        let mut steps = vec![self.steps.get(&url)?];
        while steps.len() <= MOST_HOPS
            && let Some(next) =
                steps[steps.len() - 1].hop().and_then(|hop| self.steps.get(&hop.location.key()))
            && !steps.iter().any(|step| std::ptr::eq(*step, next))
        {
            steps.push(next);
        }
        let onward = steps[steps.len() - 1].hop();
        let is_loop = onward.is_some_and(|hop| {
            steps.len() > MOST_HOPS || self.steps.contains_key(&hop.location.key())
        });
        Some(Observation { steps, is_loop })
    }

    /// Whether this is what the site answers for a URL that it does not know.
    pub fn is_catch_all(&self, step: &Step) -> bool {
        matches!(step.body(), Some(Body::Html(html)) if self.catch_all.is_some_and(|other| other.hash == html.hash || other.likeness == html.likeness))
    }

    /// What the node's URL answered. A page that is listed again is not reported again.
    pub fn of(&self, node: Node, file: &File) -> Option<Observation<'_>> {
        let key = node.url_node().request_key()?;
        let first = self.first_listings.get(&key).filter(|_| node.kind().is_loc());
        self.observation(key)
            .filter(|_| first.is_none_or(|first| *first == file.spot(node.value_span())))
    }
}
