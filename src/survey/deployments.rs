//! A site as visitors meet it, at each of its addresses.

use crate::config::Hosting;
use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::Mount;
use crate::hosting::Deployment;
use crate::value::url::Address;

pub struct Deployments {
    pub main: Deployment,
    /// For the sitemaps that an override moves to another address.
    others: Vec<Deployment>,
}

impl Deployments {
    pub fn new(files: &Mount, other_addresses: &[Address], hosting: Option<Hosting>) -> Self {
        let deploy_at = |address: &Address| {
            Deployment::new(&Mount { address: Some(address.clone()), ..files.clone() }, hosting)
        };
        let others = other_addresses.iter().map(deploy_at).collect();
        Self { main: Deployment::new(files, hosting), others }
    }

    pub fn all(&self) -> impl Iterator<Item = &Deployment> {
        [&self.main].into_iter().chain(&self.others)
    }

    /// The mount of the innermost address that holds the URL, or else the main mount.
    pub fn mount_for(&self, url: &Address) -> &Mount {
        if self.others.is_empty() {
            return &self.main.mount;
        }
        let holding = self.all().filter_map(|deployment| {
            let rest = url.below(deployment.mount.address.as_ref()?)?;
            Some((rest.len(), &deployment.mount))
        });
        holding.min_by_key(|(rest, _)| *rest).map_or(&self.main.mount, |(_, mount)| mount)
    }

    /// Which host was assumed, and which of its files could not be read.
    pub fn coverage(&self) -> CoverageLog {
        let mut coverage = CoverageLog::default();
        for deployment in self.all() {
            for assumption in &deployment.assumptions {
                coverage.assume(assumption.clone());
            }
            for (file, cause) in &deployment.gaps {
                coverage.note(Gap::Rules, file, cause);
            }
        }
        coverage
    }
}
