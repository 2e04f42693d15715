//! Which known namespace an element is in, or was meant to be in.

use super::root::Frame;
use super::unbound::UNBOUND_URI;
use crate::model::Namespace;

/// A real file uses few namespaces. The cap keeps look-ups short in a hostile file.
const MOST_REMEMBERED: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Membership {
    Exact(Namespace),
    NearMiss(Namespace),
    Foreign,
    /// Its prefix is not declared, which is reported already.
    Unbound,
}

pub struct Namespaces<'a> {
    frame: &'a Frame<'a>,
    remembered: Vec<(&'a str, Membership)>,
}

impl<'a> Namespaces<'a> {
    pub fn new(frame: &'a Frame<'a>) -> Self {
        Self { frame, remembered: Vec::new() }
    }

    pub fn of(&mut self, uri: &'a str) -> Membership {
        // roxmltree stores each URI once, so its address identifies it.
        if let Some(&(_, membership)) =
            self.remembered.iter().find(|(known, _)| std::ptr::eq(*known, uri))
        {
            return membership;
        }
        let membership = self.judge(uri);
        if self.remembered.len() < MOST_REMEMBERED {
            self.remembered.push((uri, membership));
        }
        membership
    }

    fn judge(&self, uri: &str) -> Membership {
        let own = self.frame.namespace();
        let is_feed = self.frame.format.is_feed();
        let meant = match uri {
            _ if uri == self.frame.uri => return Membership::Exact(own),
            UNBOUND_URI => return Membership::Unbound,
            "" if !is_feed => Some(own),
            _ => Namespace::meant_by(uri),
        };
        let belongs = |meant: &Namespace| match meant {
            Namespace::Media => is_feed,
            _ => !is_feed && (*meant == own || meant.is_extension()),
        };
        match meant.filter(belongs) {
            Some(meant) if meant.uri() == uri || self.frame.has_unknown_namespaces => {
                Membership::Exact(meant)
            }
            Some(meant) => Membership::NearMiss(meant),
            None => Membership::Foreign,
        }
    }
}
