//! Listed pages that no path of links leads to from the home page.

use super::passed_over::PassedOver;
use crate::pages::Skip;
use crate::pages::{Audit, Orphans, Page, PageId, PageRecord, Survey};
use crate::source::quote;

/// With fewer orphans than this, a menu built by a script is not suspected as the cause.
const FEWEST_FOR_A_SCRIPTED_MENU: usize = 5;

/// Fails with the reason why the pages that seem to be orphans may not be.
pub fn orphans(
    audit: &Audit,
    home: PageId,
    passed_over: &mut PassedOver,
) -> Result<Orphans, String> {
    let survey = audit.survey;
    let mut orphans = Orphans::default();
    let mut reached = 0;
    for &id in audit.first_entries.keys() {
        let page = &survey.pages[id];
        match survey.depth(id) {
            _ if !page.is_in_graph || !is_html(page) => {}
            Some(0) => {}
            Some(_) => reached += 1,
            None if !survey.is_indexable_html(id) => {}
            None if survey.is_optional(id) => passed_over.add(&survey.pages.url(id)),
            None => _ = orphans.pages.insert(id),
        }
    }
    if !orphans.pages.is_empty()
        && let Some(doubt) = doubt(survey, home)
    {
        return Err(doubt);
    }
    let count = orphans.pages.len();
    orphans.are_nearly_all = count >= FEWEST_FOR_A_SCRIPTED_MENU && count >= 4 * reached;
    orphans.has_unfollowed_links = survey.pages.in_graph().any(|(id, page)| {
        survey.depth(id).is_some()
            && page.record.is_none()
            && !survey.is_blocked(id)
            && page.skipped != Some(Skip::EndlessLink)
    });
    Ok(orphans)
}

/// Why orphans cannot be trusted, if the links of some reachable page are not known.
fn doubt(survey: &Survey, home: PageId) -> Option<String> {
    if survey.is_blocked(home) {
        return Some("robots.txt blocks the home page".into());
    }
    let pages = &survey.pages;
    if !pages.iter().any(|(id, page)| survey.depth(id) == Some(0) && is_html(page)) {
        let error =
            survey.observation(pages[home].key).and_then(|observation| observation.last().error());
        let cause = match (error, pages[home].skipped) {
            (Some(error), _) => &*error.cause,
            (None, Some(Skip::Robots)) => "robots.txt forbids it to sitemaplint",
            (None, Some(_)) => "it was skipped",
            (None, None) => "it is no page of this site",
        };
        return Some(format!("the home page could not be read: {cause}"));
    }
    let mut reached = pages.iter().filter(|(id, _)| survey.depth(*id).is_some());
    reached.find_map(|(id, page)| {
        let cause = why_links_are_unknown(page.record.as_ref()?)?;
        Some(format!("{} may link to them, and {cause}", quote(pages.url(id).as_str())))
    })
}

fn is_html(page: &Page) -> bool {
    page.record.as_ref().is_some_and(|record| record.html().is_some())
}

fn why_links_are_unknown(record: &PageRecord) -> Option<&str> {
    match (record.error(), record.html()) {
        // No crawler sees behind a login either.
        (Some(error), _) if !error.is_missing() && error.status != Some(401) => Some(&error.cause),
        (_, Some(html)) if html.is_cut_off => Some("only its first 2 MiB were read"),
        (_, Some(html)) if html.has_overlong_base => Some("its `base` is too long to read"),
        _ => None,
    }
}
