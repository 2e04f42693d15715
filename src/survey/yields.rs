//! What a page of a family has yielded: the pages that the crawl would not have come to without it.

use foldhash::HashSet;

use super::families::FamilyId;
use super::frontier::Frontier;
use super::link_counts::same_page_as;
use crate::pages::{PageId, Survey, Verdict};

#[derive(Default)]
pub struct Yields {
    /// The pages to which a path of links is known from the home page.
    reached: HashSet<PageId>,
    /// Reached pages that had not been requested yet, so their links are still to be followed.
    unexplored: Vec<PageId>,
}

impl Yields {
    /// Takes in the links of the pages that were requested since the last time.
    pub fn catch_up(&mut self, survey: &Survey) {
        if let Some(home) = survey.home
            && self.reached.insert(home)
        {
            self.unexplored.push(home);
        }
        let requested: Vec<_> =
            self.unexplored.extract_if(.., |page| survey.pages[*page].record.is_some()).collect();
        self.reach_from(requested, survey);
    }

    /// The ordinary pages that the crawl gains from `page`, which was just requested. For
    /// pagination, any link that is new to the list counts, even to a known page, since the end of
    /// the list may link to pages that nothing else does.
    pub fn leads(
        &mut self,
        family: FamilyId,
        page: PageId,
        frontier: &mut Frontier,
        survey: &Survey,
    ) -> Vec<PageId> {
        let Some(observation) = survey.observation(survey.pages[page].key) else {
            return Vec::new();
        };
        let targets = survey.targets_of(observation.end).iter().copied();
        let list = frontier.families.get(family).list();
        let mut leads: Vec<_> = match list {
            // It redirects out of its family, and the links there are not its own.
            _ if frontier.is_ordinary(observation.end, survey) => Vec::new(),
            Some(list) => {
                targets.filter(|&target| frontier.families.is_new_to_list(list, target)).collect()
            }
            None => targets
                .filter(|&target| survey.pages[target].links.linked_from == Some(observation.end))
                .collect(),
        };
        // Without all links, a path from the home page may exist and not be known.
        if self.reached.contains(&page) || !survey.keeps_all_links {
            leads.extend(self.reach_from(vec![page], survey));
        }
        leads.retain(|&lead| frontier.is_ordinary(lead, survey));
        if observation.first_record().html().is_some()
            && (belongs_in_sitemap(page, survey) || (list.is_none() && stands_alone(page, survey)))
        {
            leads.push(page);
        }
        leads
    }

    /// Gives the pages that are reached for the first time.
    fn reach_from(&mut self, mut to_visit: Vec<PageId>, survey: &Survey) -> Vec<PageId> {
        let mut newly_reached = Vec::new();
        while let Some(page) = to_visit.pop() {
            let targets = survey.targets_of(page).iter().copied().chain(same_page_as(page, survey));
            for target in targets.filter(|&target| self.reached.insert(target)) {
                let target_page = &survey.pages[target];
                if target_page.record.is_none()
                    && target_page.skipped.is_none()
                    && !survey.listed.is_filtered_view(survey.pages.path_and_query(target))
                {
                    self.unexplored.push(target);
                }
                to_visit.push(target);
                newly_reached.push(target);
            }
        }
        newly_reached
    }
}

pub fn has_indexable(pages: &[PageId], survey: &Survey) -> bool {
    let mut observations =
        pages.iter().filter_map(|&page| survey.observation(survey.pages[page].key));
    observations.any(|observation| survey.verdict(observation.end) == Verdict::Indexable)
}

/// Whether a sitemap should list the page, if it can be indexed.
pub fn belongs_in_sitemap(page: PageId, survey: &Survey) -> bool {
    !survey.listed.is_filtered_view(survey.pages.path_and_query(page)) && !survey.is_optional(page)
}

/// Whether the page is more than a view of a known page. `/show.php?id=7` stands alone when
/// `/show.php` is neither requested nor listed.
fn stands_alone(page: PageId, survey: &Survey) -> bool {
    let url = survey.pages.url(page);
    let has_one_parameter = url.query().is_some_and(|query| !query.contains('&'));
    has_one_parameter
        && survey.record(url.with_path_and_query(url.path()).key()).is_none()
        && !survey.listed.has_alias_of(url.path())
}
