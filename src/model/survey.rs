use foldhash::HashMap;

use super::{File, MOST_HOPS, Node, Observation, Step};
use crate::source::Spot;
use crate::value::url::Key;

/// What the URLs of one site answered, each asked once.
#[derive(Default)]
pub struct Survey {
    pub steps: HashMap<Key, Step>,
    /// Where a page that several entries list is reported.
    pub first_listings: HashMap<Key, Spot>,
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
        Some(Observation { steps })
    }

    /// What the node's URL answered. A page that is listed again is not reported again.
    pub fn of(&self, node: Node, file: &File) -> Option<Observation<'_>> {
        let key = node.request_key()?;
        let first = self.first_listings.get(&key).filter(|_| node.kind().is_loc());
        self.observation(key)
            .filter(|_| first.is_none_or(|first| *first == file.spot(node.value_span())))
    }
}
