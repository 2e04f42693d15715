//! Why listed URLs are dead: which live pages were meant, or that the folder lacks its pages.

use foldhash::HashMap;
use itertools::Itertools;

use crate::fetch::{Mount, PlaceKind, names};
use crate::model::{BasePath, FactKind, Facts};
use crate::pages::{Audit, Exclusion, MeantPage, PageId, Survey, Unbuilt, Verdict};
use crate::site::needed::base_path::{self, Suspects};
use crate::site::surveyed::Surveyed;
use crate::value::url::Address;
use crate::value::url::pairing::{Difference, Pair, pair};

/// Fewer missing pages than this may be separate faults, not a sign of server rendering.
const FEWEST_UNBUILT: usize = 10;

/// The page that each dead URL stands for, where one does.
pub fn meant_pages(
    survey: &Survey,
    files: &Mount,
    address: &Address,
) -> HashMap<PageId, MeantPage> {
    let is_dead = |&page: &PageId| match survey.verdict(page) {
        Verdict::Missing(_) => true,
        Verdict::Unknown(_) => survey.pages.url(page).below(address).is_none(),
        _ => false,
    };
    let dead = survey.listed_pages().filter(is_dead).collect_vec();
    if dead.is_empty() {
        return HashMap::default();
    }
    let dead_paths = dead.iter().map(|&page| survey.pages.path_and_query(page)).collect_vec();
    // A listed page is never the one meant: a dead `/fr/a` beside a listed `/a` is a missing
    // translation. A non-canonical page may be, since a generator that gets a page's URL wrong gets
    // its canonical wrong too.
    let may_be_meant = |page: PageId| {
        !survey.is_listed(page)
            && matches!(
                survey.verdict(page),
                Verdict::Indexable | Verdict::Excluded(Exclusion::NonCanonical)
            )
    };
    let mut live = live_pages(Some(survey), files, address, may_be_meant);
    // Leave out tags and categories, which may share a name with any page.
    live.retain(|path_and_query| {
        !survey.optional_pages.need_not_be_listed(path_and_query, None)
            || path_and_query == survey.base_path()
    });
    let pairs = pair_with(&dead_paths, &live, address);
    let counts = pairs.iter().flatten().filter_map(|pair| pair.difference.clone()).counts();
    let meant = |Pair { live: index, difference }| MeantPage {
        path_and_query: live[index].as_str().into(),
        alike: difference.as_ref().map_or(1, |difference| counts[difference]),
        difference,
    };
    dead.into_iter().zip(pairs).filter_map(|(page, pair)| Some((page, meant(pair?)))).collect()
}

/// Adds a fact to each file whose URLs get the base path wrong. A folder shows which pages exist
/// without requests, but a server needs `--pages`.
pub fn add_base_path_facts(surveyed: &Surveyed, files: &Mount, facts: &mut Facts) {
    let survey = surveyed.survey();
    let exists = |url: &Address, address: &Address| match (url.below(address), files.place.kind()) {
        (None, _) => false,
        (Some(path), PlaceKind::Folder) => files.has_page(&path),
        _ => survey.and_then(|own| own.record(url.key())).is_some_and(|own| own.body().is_some()),
    };
    let suspected = surveyed
        .analysis
        .files
        .iter()
        .filter_map(|file| Some((file, file.needed.base_path.as_ref()?)));
    for alike in
        suspected.into_group_map_by(|(_, suspects)| suspects.address.as_str()).into_values()
    {
        let address = &alike[0].1.address;
        let is_there = |page| {
            survey.is_some_and(|own| {
                own.verdict(page).why_dead().is_none() && own.verdict(page) != Verdict::Redirect
            })
        };
        let live = live_pages(survey, files, address, is_there);
        let urls = alike.iter().flat_map(|(_, suspects)| &suspects.urls);
        let dead = urls
            .filter(|url| !exists(url, address))
            .map(Address::normal_path_and_query)
            .collect_vec();
        let dead = dead.iter().map(String::as_str).collect_vec();
        let pairs: HashMap<_, _> =
            dead.iter().copied().zip(pair_with(&dead, &live, address)).collect();
        for (file, Suspects { urls, first, .. }) in alike {
            let differences = urls.iter().filter_map(|url| {
                pairs.get(&*url.normal_path_and_query())?.as_ref()?.difference.as_ref()
            });
            let mistake = shared_mistake(&differences.collect_vec(), urls.len(), address);
            mistake.into_iter().for_each(|mistake| {
                facts.add(&file.context.id, FactKind::BasePath(mistake).at(*first))
            });
        }
    }
}

/// The mistake that most of a file's suspected URLs have.
fn shared_mistake(differences: &[&Difference], urls: usize, address: &Address) -> Option<BasePath> {
    base_path::repairs(address).into_iter().find_map(|(mistake, repair)| {
        let repair = Difference::Segments(repair);
        let repaired = differences.iter().filter(|own| ***own == repair).count();
        // Any folder has an index page, so the home page alone proves nothing.
        ((repaired > 1 || mistake == BasePath::Doubled) && repaired * 2 > urls).then_some(mistake)
    })
}

fn pair_with(dead: &[&str], live: &[String], address: &Address) -> Vec<Option<Pair>> {
    let expected = base_path::repairs(address).into_iter().map(|(_, repair)| repair).collect_vec();
    pair(dead, &live.iter().map(String::as_str).collect_vec(), &expected)
}

/// The paths of the requested pages that pass the test, and of the folder's other files.
fn live_pages(
    survey: Option<&Survey>,
    files: &Mount,
    address: &Address,
    test: impl Fn(PageId) -> bool,
) -> Vec<String> {
    let responds = |survey: &Survey, page: PageId| {
        survey.pages[page].record.as_ref().is_some_and(|record| record.error().is_none())
            && survey.pages.is_on_origin_of(page, address)
    };
    let mut pages = Vec::new();
    if let Some(survey) = survey {
        let live = survey.pages.iter().filter(|&(page, _)| responds(survey, page) && test(page));
        pages.extend(live.map(|(page, _)| survey.pages.path_and_query(page).to_owned()));
    }
    let is_known = |url: &Address| {
        survey.is_some_and(|survey| {
            survey.pages.id(url.key()).is_some_and(|page| responds(survey, page))
        })
    };
    let spellings = |path: &str| address.descend(path).static_spellings();
    let others = built_pages(files, |path| !spellings(path).iter().any(is_known));
    pages.extend(others.iter().map(|path| spellings(path)[0].normal_path_and_query()));
    pages
}

/// The paths of the folder's pages that pass the test.
fn built_pages(files: &Mount, test: impl Fn(&str) -> bool) -> Vec<String> {
    let is_needed = |path: &str| names::is_page(path) && test(path);
    files.place.files(&files.root, &is_needed).unwrap_or_default().files
}

/// `None` unless the folder holds so few pages that a server must render the rest.
pub fn unbuilt(audit: &Audit, surveyed: &Surveyed, files: &Mount) -> Option<Unbuilt> {
    let survey = audit.survey;
    let in_use = surveyed.chosen.iter().filter(|chosen| !chosen.is_leftover(survey));
    let entries = in_use.flat_map(|chosen| &chosen.entries);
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
    let built = built_pages(files, |_| true).len();
    (built * 4 <= listed.len()).then_some(Unbuilt { missing, built })
}
