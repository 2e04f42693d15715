//! What asking for a URL showed. It is gathered without judgement, and rules put it into words.

use super::Miss;
use crate::value::url::Address;

/// Googlebot follows this many redirects.
pub const MOST_HOPS: usize = 10;

/// What one request showed. One is kept for each URL, so an ordinary page needs no allocation.
#[derive(Clone, Debug)]
pub struct Step {
    pub status: Option<u16>,
    pub outcome: Outcome,
    pub declared: Option<Box<Declared>>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Content(Body),
    Redirect(Box<Hop>),
    Miss(Box<Miss>),
}

/// What a successful answer held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Html,
    Picture { width: u32, height: u32 },
    Other,
}

#[derive(Clone, Debug)]
pub struct Hop {
    /// At the site's public address.
    pub location: Address,
}

/// What a page says of itself, when that is more than "index me as I am".
#[derive(Clone, Debug, Default)]
pub struct Declared {
    /// What says so.
    pub noindex: Option<&'static str>,
    /// Empty when the page names no URL but its own.
    pub canonicals: Vec<String>,
}

/// A URL's own step, and those of its redirects.
pub struct Observation<'a> {
    pub(super) steps: Vec<&'a Step>,
}

impl Step {
    pub fn hop(&self) -> Option<&Hop> {
        if let Outcome::Redirect(hop) = &self.outcome { Some(hop) } else { None }
    }

    pub fn miss(&self) -> Option<&Miss> {
        if let Outcome::Miss(miss) = &self.outcome { Some(miss) } else { None }
    }

    pub fn body(&self) -> Option<Body> {
        if let Outcome::Content(body) = self.outcome { Some(body) } else { None }
    }

    pub fn declared(&self) -> &Declared {
        static NOTHING: Declared = Declared { noindex: None, canonicals: Vec::new() };
        self.declared.as_deref().unwrap_or(&NOTHING)
    }
}

impl From<Miss> for Step {
    fn from(miss: Miss) -> Self {
        Self { status: miss.status, outcome: Outcome::Miss(miss.into()), declared: None }
    }
}

impl<'a> Observation<'a> {
    pub fn own(&self) -> &'a Step {
        self.steps[0]
    }

    pub fn last(&self) -> &'a Step {
        self.steps[self.steps.len() - 1]
    }

    /// What is at the end of the redirects.
    pub fn body(&self) -> Option<Body> {
        self.last().body()
    }
}
