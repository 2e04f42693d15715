//! Whether a site with no sitemap is hidden from search engines on purpose.

use super::discover::FoundSite;
use super::job::{CAN_SURVEY, Job};
use crate::Error;
use crate::survey::{LoadedRobots, Location, Plan, Surveyor};

/// Requests the home page of a server, and gives an error if it is marked `noindex`.
pub fn noindex_on_home_page(site: &FoundSite, job: &Job) -> Option<Error> {
    let address = site.mount.address.clone().filter(|_| CAN_SURVEY && site.is_served())?;
    let location = Location::of(site.mount.clone(), address.clone(), job.settings.hosting);
    let robots = LoadedRobots::BesidePages(Default::default());
    let mut surveyor = Surveyor::new(location, job.reader(), robots);
    let plan = Plan { pages: vec![(address.key(), address.as_str())], ..Plan::default() };
    surveyor.carry_out(plan, job.progress);
    let (by, _) =
        surveyor.survey.observation(address.key())?.last().directives().noindex.as_ref()?;
    Some(Error::new(format!(
        "the home page {address} is marked `noindex` by {by}\n  turn off the setting that hides the \
         site from search engines: in WordPress and others it also turns off the sitemap"
    )))
}
