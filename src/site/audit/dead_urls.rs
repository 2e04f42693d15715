//! Why listed URLs are dead: which live pages were meant, or that the folder lacks its pages.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::fetch::{Mount, PlaceKind, names};
use crate::model::{FactKind, Facts};
use crate::pages::{Audit, MeantPage, PageId, Survey, Unbuilt, Verdict};
use crate::site::surveyed::Surveyed;
use crate::site::wanted::base_path::{self, Suspects};
use crate::value::url::Address;
use crate::value::url::pairing::{Difference, Pair, pair};

/// Fewer pages than this may each be missing for a reason of its own.
const FEWEST_UNBUILT: usize = 10;

/// The page that each dead URL stands for, where one does.
pub fn meant_pages(audit: &Audit, files: &Mount, address: &Address) -> HashMap<PageId, MeantPage> {
    let survey = audit.survey;
    let is_dead = |&page: &PageId| match survey.verdict(page) {
        Verdict::Missing(_) => true,
        Verdict::Unknown(_) => survey.pages.url(page).below(address).is_none(),
        _ => false,
    };
    let dead = audit.first_listings.keys().copied().filter(is_dead).sorted().collect_vec();
    if dead.is_empty() {
        return HashMap::default();
    }
    let dead_tails = dead.iter().map(|&page| &*survey.pages[page].tail).collect_vec();
    let live = unlisted_pages(Some(survey), files, address);
    let pairs = pair_with(&dead_tails, &live, address);
    let counts = pairs.iter().flatten().filter_map(|pair| pair.difference.clone()).counts();
    let meant = |Pair { live: index, difference }| MeantPage {
        tail: live[index].as_str().into(),
        alike: difference.as_ref().map_or(1, |difference| counts[difference]),
        difference,
    };
    dead.into_iter().zip(pairs).filter_map(|(page, pair)| Some((page, meant(pair?)))).collect()
}

/// A folder shows where its pages are at no cost, and a server only under `--pages`.
pub fn add_base_path_facts(surveyed: &Surveyed, files: &Mount, facts: &mut Facts) {
    let survey = surveyed.survey();
    let exists = |url: &Address, address: &Address| match (url.below(address), files.place.kind()) {
        (None, _) => false,
        (Some(path), PlaceKind::Folder) => files.has_page(&path),
        _ => survey.and_then(|own| own.record(url.key())).is_some_and(|own| own.body().is_some()),
    };
    let mut live_by_address = HashMap::default();
    for file in &surveyed.analysis.files {
        let Some(Suspects { urls, first, address }) = &file.wanted.base_path else { continue };
        let live = live_by_address
            .entry(address.as_str())
            .or_insert_with(|| unlisted_pages(survey, files, address));
        let dead =
            urls.iter().filter(|url| !exists(url, address)).map(Address::normal_tail).collect_vec();
        let pairs = pair_with(&dead.iter().map(String::as_str).collect_vec(), live, address);
        let mended = pairs.into_iter().filter_map(|pair| pair?.difference).counts();
        for (mistake, repair) in base_path::repairs(address) {
            // Any folder has an index page, so the home page alone proves no path to be dropped.
            let fewest = if repair.from.is_empty() { 2 } else { 1 };
            let count = mended.get(&Difference::Segments(repair)).copied().unwrap_or(0);
            if count >= fewest && count * 2 > urls.len() {
                facts.add(&file.context.id, FactKind::BasePath(mistake).at(*first));
            }
        }
    }
}

fn pair_with(dead: &[&str], live: &[String], address: &Address) -> Vec<Option<Pair>> {
    let expected = base_path::repairs(address).into_iter().map(|(_, repair)| repair).collect_vec();
    pair(dead, &live.iter().map(String::as_str).collect_vec(), &expected)
}

/// The paths of the indexable pages that were met and of the folder's files. A listed page is left
/// out: that `/a` is listed and `/fr/a` is dead shows a missing translation, not a wrong URL.
fn unlisted_pages(survey: Option<&Survey>, files: &Mount, address: &Address) -> Vec<String> {
    let mut pages = Vec::new();
    let mut known = HashSet::default();
    for (survey, (id, page)) in
        survey.iter().flat_map(|own| own.pages.iter().map(move |page| (own, page)))
    {
        let verdict = survey.verdict(id);
        if verdict == Verdict::Indexable
            && !survey.is_listed(id)
            && survey.pages.is_on_origin_of(id, address)
        {
            pages.push(page.tail.to_string());
        }
        if page.record.is_some() && !matches!(verdict, Verdict::Missing(_) | Verdict::Unknown(_)) {
            known.insert(page.key);
        }
    }
    for path in built_pages(files) {
        let spellings = address.descend(&path).static_spellings();
        if !spellings.iter().any(|url| known.contains(&url.key())) {
            pages.push(spellings[0].normal_tail());
        }
    }
    pages
}

fn built_pages(files: &Mount) -> impl Iterator<Item = String> {
    let inventory = files.place.files(&files.root).unwrap_or_default();
    inventory.files.into_iter().filter(|path| names::is_page(path))
}

/// `None` unless the folder holds so few pages that a server must render the rest.
pub fn unbuilt(audit: &Audit, surveyed: &Surveyed, files: &Mount) -> Option<Unbuilt> {
    let survey = audit.survey;
    let of_named_files = surveyed.chosen.iter().filter(|chosen| !chosen.file.may_be_leftover);
    let entries = of_named_files.flat_map(|chosen| &chosen.entries);
    let listed = entries.filter_map(|&(key, _)| survey.pages.id(key)).collect_vec();
    let is_missing = |page: &&PageId| {
        matches!(survey.verdict(**page), Verdict::Missing(_))
            && audit.meant_by_edit(**page).is_none()
    };
    let missing = listed.iter().filter(is_missing).count();
    if files.place.kind() != PlaceKind::Folder
        || missing < FEWEST_UNBUILT
        || missing * 2 <= listed.len()
    {
        return None;
    }
    let built = built_pages(files).count();
    (built * 4 <= listed.len()).then_some(Unbuilt { missing, built })
}
