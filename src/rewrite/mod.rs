//! The sitemap that a site should have, from its sitemaps and one crawl. It writes no file.

mod crawl;
mod entries;
mod fate;
mod parts;
mod repair;
mod shards;
mod sources;
mod tally;
mod xml;

use itertools::Itertools;

use crate::Error;
use crate::diagnostic::{CoverageLog, Gap};
use crate::pages::Survey;
use crate::site::{self, FoundSite, Input, Job, PageOptions, PassedOver, Purpose, infer};
use crate::survey::{Location, Surveyor};
use crate::value::url::Address;
use crawl::Crawl;
use entries::Entries;
use fate::Fates;
pub use shards::Shard;
use sources::Sources;
pub use tally::Tally;

pub struct Rewritten {
    pub shards: Vec<Shard>,
    pub address: Address,
    pub tally: Tally,
    pub coverage: CoverageLog,
}

/// Fails unless every sitemap was read whole and the crawl came to its end.
pub fn rewrite(input: &Input, job: &Job, pages: &PageOptions) -> Result<Rewritten, Error> {
    let job = &Job { purpose: Purpose::Rewrite, ..job.clone() };
    let site = only_site(input, job)?;
    let (analysis, coverage) = site::analyse(std::slice::from_ref(&site), job).remove(0);
    let mut coverage = without_gaps(coverage, analysis.has_no_sitemap)?;
    let robots = analysis.loaded_robots(pages);
    let has_no_sitemap = analysis.has_no_sitemap;
    let mut sources = Sources::new(analysis);
    let location = locate(&site, &sources, job, pages)?;
    let files = location.files.clone();
    let address = location.address.clone();
    sources.set_address(&address);
    coverage.inferred_addresses.extend((!site.is_address_given).then(|| address.to_string()));

    let job = &Job { pages: Some(pages.clone()), ..job.clone() };
    let mut crawl =
        Crawl { surveyor: Surveyor::new(location, job.reader(), robots), job, pages, coverage };
    let has_repeats = crawl.read_listed(&sources)?;
    crawl.run(&sources)?;
    let (survey, mut coverage) = crawl.finish();
    require_a_whole_crawl(&survey, &coverage, has_no_sitemap)
        .map_err(|cause| Error::cannot("rewrite", &input.name, cause))?;

    let policy = &job.settings.policy;
    let mut passed_over = PassedOver::default();
    let omitted =
        survey.home.map(|home| site::omitted_pages(&survey, home, policy, &mut passed_over));
    passed_over.in_words().into_iter().for_each(|line| coverage.assume(line));

    let fates = Fates { survey: &survey, meant: site::meant_pages(&survey, &files, &address) };
    let mut entries = Entries::new(fates, policy);
    entries.take_listed(&sources, has_repeats)?;
    let omitted = omitted.into_iter().flatten().map(|omitted| omitted.page);
    for page in omitted.sorted_by_key(|&page| survey.pages.path_and_query(page)) {
        entries.add(&survey.pages.url(page));
    }
    let (shards, tally) = entries.finish();
    Ok(Rewritten { shards, address, tally, coverage })
}

fn only_site(input: &Input, job: &Job) -> Result<FoundSite, Error> {
    let refuse = |cause: String| Error::cannot("rewrite", &input.name, cause);
    let discovery = site::discover(std::slice::from_ref(input), job.settings);
    if let Some(error) = discovery.errors().pop() {
        return Err(error);
    }
    let site = discovery.sites.into_iter().exactly_one().map_err(|sites| {
        let folders = sites.map(|site| site.name(&site.mount.root)).join(", ");
        refuse(format!(
            "it holds these sites: {folders}; name one, or leave the others out with `--exclude`"
        ))
    })?;
    match site.needs_all_sitemaps {
        true => Ok(site),
        false => Err(refuse(
            "the site may have other sitemaps; name the site, and not one of its files".into(),
        )),
    }
}

/// Fails unless every sitemap was read to its end. A site with no sitemap at all is accepted.
fn without_gaps(mut coverage: CoverageLog, has_no_sitemap: bool) -> Result<CoverageLog, Error> {
    if has_no_sitemap {
        coverage.errors.clear();
        coverage.assume(
            "Found no sitemap, so the new one has what links lead to from the home page".into(),
        );
    }
    match coverage.count(Gap::hides_urls) + coverage.errors.len() {
        0 => Ok(coverage),
        _ => Err(coverage.take_errors().remove(0)),
    }
}

fn locate(
    site: &FoundSite,
    sources: &Sources,
    job: &Job,
    pages: &PageOptions,
) -> Result<Location, Error> {
    let files = pages.mount_for(site);
    let mut address = files.address.clone();
    if address.is_none() {
        sources.for_each(|file| {
            address = address
                .take()
                .or_else(|| infer::from_pages(&files, &infer::sample(file.document.locs())));
            Ok(())
        })?;
    }
    let address =
        address.ok_or_else(|| Error::new("the site's address is not known; pass `--base-url`"))?;
    Ok(Location::of(files, address, job.settings.hosting))
}

fn require_a_whole_crawl(
    survey: &Survey,
    coverage: &CoverageLog,
    has_no_sitemap: bool,
) -> Result<(), String> {
    let reason = |gap| {
        let note = coverage.not_checked.iter().find(|item| item.gap == gap);
        note.map(|item| format!(": {}: {}", item.target, item.reason)).unwrap_or_default()
    };
    let is_checked = |page| survey.verdict(page).is_indexable().is_some();
    // With no sitemap, pages that only a failed page links to would be lost.
    let has_dead_end = has_no_sitemap && coverage.count(|gap| gap == Gap::Links) > 0;
    if survey.is_cut_short || !survey.is_crawl || has_dead_end {
        Err(format!("the crawl was cut short{}", reason(Gap::Links)))
    } else if !survey.listed.keys().is_empty() && !survey.listed_pages().any(is_checked) {
        Err(format!("not one listed page could be looked at{}", reason(Gap::Page)))
    } else {
        Ok(())
    }
}
