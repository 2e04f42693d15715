//! The sitemap that a site should have, from its sitemaps and one crawl. It writes no file.

mod entries;
mod fate;
mod repair;
mod shards;
mod tally;
mod xml;

use itertools::Itertools;

use crate::Error;
use crate::diagnostic::{CoverageLog, Gap};
use crate::model::FactKind;
use crate::site::{self, Input, Job, Purpose, Site, Surveyed};
use crate::survey::Surveyors;
use crate::value::url::Address;
use entries::Entries;
pub use shards::Shard;
pub use tally::Tally;

pub struct Rewritten {
    pub shards: Vec<Shard>,
    pub address: Address,
    pub tally: Tally,
    pub coverage: CoverageLog,
}

/// Fails unless every sitemap was read whole and the crawl came to its end.
pub fn rewrite(input: &Input, job: &Job) -> Result<Rewritten, Vec<Error>> {
    let job = &Job { purpose: Purpose::Rewrite, ..job.clone() };
    let refuse = |cause: &str| vec![Error::cannot("rewrite", &input.name, cause)];
    let site = only_site(input, job)?;
    let (analysis, mut coverage) = site::analyse(std::slice::from_ref(&site), job).remove(0);
    if analysis.has_no_sitemap {
        coverage.errors.clear();
        coverage.assume(
            "Found no sitemap, so the new one has what links lead to from the home page".into(),
        );
    }
    if coverage.count(Gap::hides_urls) > 0 || !coverage.errors.is_empty() {
        return Err(coverage.take_errors());
    }

    let mut surveyed = site::survey(&site, &analysis, job, &mut Surveyors::default());
    coverage.append(std::mem::take(&mut surveyed.coverage));
    coverage.errors.extend(job.interruption());
    if !coverage.errors.is_empty() {
        return Err(coverage.errors);
    }
    require_a_whole_crawl(&surveyed, &coverage).map_err(|cause| refuse(&cause))?;
    let audited = site::audit(&surveyed, job);
    let (Some(audit), Some(address)) = (&audited.audit, surveyed.address.clone()) else {
        return Err(refuse(NO_ADDRESS));
    };
    coverage.append(audited.coverage.clone());

    let mut entries = Entries::new(audit, &analysis, job);
    entries.take_listed().map_err(|error| vec![error])?;
    let omitted = audited.facts.all().filter_map(|fact| match &fact.kind {
        FactKind::OmittedPage { url, .. } => Some(url.as_str()),
        _ => None,
    });
    omitted.sorted().for_each(|url| entries.add(url));
    let (shards, tally) = entries.finish();
    Ok(Rewritten { shards, address, tally, coverage })
}

const NO_ADDRESS: &str = "the site's address is not known; pass `--base-url`";

fn only_site(input: &Input, job: &Job) -> Result<Site, Vec<Error>> {
    let discovery = site::discover(std::slice::from_ref(input), job.settings);
    if !discovery.failures.is_empty() {
        return Err(discovery.errors());
    }
    discovery.sites.into_iter().exactly_one().map_err(|sites| {
        let folders = sites.map(|site| site.name(&site.mount.root)).join(", ");
        let cause = format!("it does not hold just one site; name one of these: {folders}");
        vec![Error::cannot("rewrite", &input.name, cause)]
    })
}

fn require_a_whole_crawl(surveyed: &Surveyed, coverage: &CoverageLog) -> Result<(), String> {
    let survey = surveyed.survey().ok_or(NO_ADDRESS)?;
    let reason = |gap| {
        let note = coverage.not_checked.iter().find(|item| item.gap == gap);
        note.map(|item| format!(": {}", item.reason)).unwrap_or_default()
    };
    if !surveyed.knows_every_url {
        Err("the site may have other sitemaps; name the site, and not one of its files".into())
    } else if survey.is_cut_short || !survey.is_crawl {
        Err(format!("the crawl was cut short{}", reason(Gap::Links)))
    } else if surveyed.pages() == 0 && surveyed.chosen_urls().next().is_some() {
        Err(format!("not one listed page could be looked at{}", reason(Gap::Page)))
    } else {
        Ok(())
    }
}
