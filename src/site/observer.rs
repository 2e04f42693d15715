//! Asks for URLs, each once, and keeps a small record of every answer.

use rayon::prelude::*;

use super::fetch::interpret;
use super::mount::Mount;
use super::place::{Answer, PlaceKind, Want};
use super::{Job, Progress};
use crate::Error;
use crate::model::{Body, Declared, Engine, Hop, MOST_HOPS, Miss, MissKind, Outcome, Step, Survey};
use crate::parse::{Head, forbids_indexing};
use crate::value::url::Address;

pub struct Observer<'a> {
    engines: &'a [Engine],
    progress: &'a dyn Progress,
    /// Threads that wait on a server, apart from those that compute.
    connections: Option<rayon::ThreadPool>,
    pub survey: Survey,
}

impl<'a> Observer<'a> {
    pub fn new(kind: PlaceKind, job: &Job<'a>) -> Result<Self, Error> {
        let pool = match kind {
            PlaceKind::Server { connections } => {
                Some(rayon::ThreadPoolBuilder::new().num_threads(connections).build())
            }
            _ => None,
        };
        let connections =
            pool.transpose().map_err(|cause| Error::cannot("start", "threads", cause))?;
        Ok(Self {
            engines: &job.settings.policy.engines,
            progress: job.progress,
            connections,
            survey: Survey::default(),
        })
    }

    /// Asks for the public URLs that are new, then for where they redirect, and so on.
    pub fn observe(&mut self, mount: &Mount, mut urls: Vec<Address>, want: Want) {
        for _ in 0..=MOST_HOPS {
            let mut asked = foldhash::HashSet::default();
            urls.retain(|url| {
                let key = url.key();
                !self.survey.steps.contains_key(&key) && asked.insert(key)
            });
            if urls.is_empty() {
                break;
            }
            self.progress.expect(urls.len());
            let ask = |url: &Address| {
                let step = match self.progress.is_interrupted() {
                    true => MissKind::Unknown.because("the run was interrupted").into(),
                    false => step(mount, url, want, self.engines),
                };
                self.progress.advance();
                (url.key(), step)
            };
            let ask_all = || urls.par_iter().with_max_len(1).map(ask).collect::<Vec<_>>();
            let steps =
                self.connections.as_ref().map_or_else(ask_all, |pool| pool.install(ask_all));
            urls =
                steps.iter().filter_map(|(_, step)| Some(step.hop()?.location.clone())).collect();
            self.survey.steps.extend(steps);
        }
    }
}

/// What the site answers at one public URL.
pub fn step(mount: &Mount, url: &Address, want: Want, engines: &[Engine]) -> Step {
    let ask = || -> Result<Step, Miss> {
        let own = mount.locate(url)?;
        let answer = mount.place.get(&own, want)?;
        Ok(match interpret(mount, &own, &answer)? {
            Some(hop) => Step {
                status: Some(answer.status),
                outcome: Outcome::Redirect(hop.into()),
                declared: None,
            },
            None if want == Want::Page => read_page(url, &answer, engines),
            None => Step {
                status: Some(answer.status),
                outcome: Outcome::Content(read_media(&answer)),
                declared: None,
            },
        })
    };
    ask().unwrap_or_else(Step::from)
}

fn read_page(url: &Address, answer: &Answer, engines: &[Engine]) -> Step {
    let is_html = answer.media_type().is_none_or(|name| name.contains("html"));
    let head =
        is_html.then(|| Head::read(&answer.body[..], engines).ok()).flatten().unwrap_or_default();
    let base = head.base.as_ref().and_then(|base| url.join(base));
    let elsewhere = |href: Option<String>| {
        base.as_ref().unwrap_or(url).join(&href?).filter(|target| !target.is_like(url))
    };
    let by_header = answer.headers("x-robots-tag").any(|value| forbids_indexing(value, engines));
    let noindex = by_header
        .then_some("its `X-Robots-Tag` header")
        .or(head.is_noindex.then_some("a meta tag"));
    let canonical =
        elsewhere(head.canonical.or_else(|| answer.headers("link").find_map(canonical_link)));
    let declared = (noindex.is_some() || canonical.is_some()).then(|| {
        Declared { noindex, canonicals: canonical.iter().map(Address::to_string).collect() }.into()
    });
    let outcome = match elsewhere(head.refresh) {
        Some(location) => Outcome::Redirect(Hop { location }.into()),
        None => Outcome::Content(if is_html { Body::Html } else { Body::Other }),
    };
    Step { status: Some(answer.status), outcome, declared }
}

/// The URL in `<https://…>; rel="canonical"`.
fn canonical_link(links: &str) -> Option<String> {
    let mut links = links.split('<').filter_map(|link| link.split_once('>'));
    let is_canonical = |parameters: &str| {
        parameters.to_ascii_lowercase().replace(['"', ' '], "").contains("rel=canonical")
    };
    links.find(|(_, parameters)| is_canonical(parameters)).map(|(url, _)| url.to_owned())
}

fn read_media(answer: &Answer) -> Body {
    imagesize::blob_size(&answer.body).map_or(Body::Other, |size| Body::Picture {
        width: size.width as u32,
        height: size.height as u32,
    })
}
