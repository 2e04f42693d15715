//! The dates that a page states for itself, in JSON-LD and in Open Graph's meta tags.

use itertools::Itertools;
use serde_json::Value;

use super::tags::{Listener, Tag};
use crate::pages::OwnDate;
use crate::value::date::{Date, respell};
use crate::value::url::{Address, page_stem};

const META_NAMES: [&str; 2] = ["article:modified_time", "article:published_time"];
const JSON_NAMES: [&str; 2] = ["dateModified", "datePublished"];
/// The endings of the schema.org types whose dates are those of their page. A video, a book or a
/// review has dates of its own.
const PAGE_TYPES: [&str; 7] = ["Page", "Article", "Posting", "Recipe", "HowTo", "Report", "Guide"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct DateReader {
    in_meta_tags: Vec<(&'static str, String)>,
    scripts: Vec<Vec<u8>>,
    is_in_script: bool,
}

impl Listener for DateReader {
    fn start_tag(&mut self, tag: &Tag) {
        match &tag.name[..] {
            b"script" if tag.has_word("type", "application/ld+json") => {
                self.scripts.push(Vec::new());
                self.is_in_script = true;
            }
            b"meta" => {
                let name = tag.attribute("property").or_else(|| tag.attribute("name"));
                if let Some(name) = META_NAMES.into_iter().find(|&known| Some(known) == name) {
                    self.in_meta_tags
                        .extend(tag.attribute("content").map(|text| (name, text.into())));
                }
            }
            _ => {}
        }
    }

    fn end_tag(&mut self, _: &[u8]) {
        self.is_in_script = false;
    }

    fn text(&mut self, text: &[u8], _: Option<&[u8]>) {
        if self.is_in_script
            && let Some(script) = self.scripts.last_mut()
        {
            script.extend_from_slice(text);
        }
    }
}

impl DateReader {
    /// The text of each script with JSON-LD.
    pub fn scripts(&self) -> &[Vec<u8>] {
        &self.scripts
    }

    /// The latest date that the page at this URL states. Dates in the future are ignored.
    pub fn latest(&self, url: &Address, now: i64) -> Option<OwnDate> {
        let with_dates = self.scripts.iter().filter(|script| {
            JSON_NAMES.iter().any(|name| memchr::memmem::find(script, name.as_bytes()).is_some())
        });
        let documents: Vec<Value> =
            with_dates.filter_map(|script| serde_json::from_slice(script).ok()).collect();
        let in_json = own_items(&documents, url)
            .into_iter()
            .cartesian_product(JSON_NAMES)
            .filter_map(|(item, name)| Some((name, item[name].as_str()?)));
        let in_meta_tags = self.in_meta_tags.iter().map(|(name, text)| (*name, text.as_str()));
        in_json
            .chain(in_meta_tags)
            .filter_map(|(name, text)| own_date(name, text.trim()))
            .filter(|own| own.date.timestamp <= now)
            .min_by_key(|own| std::cmp::Reverse(own.date.timestamp))
    }
}

fn own_date(name: &'static str, text: &str) -> Option<OwnDate> {
    let date = Date::parse(text).ok().or_else(|| Date::parse(&respell(text)?.text).ok())?;
    Some(OwnDate { name, text: text.into(), date })
}

/// The JSON-LD items that describe the page itself. An item is taken to describe another page if it
/// is nested, names another URL, or names no URL and shares its type with another item.
fn own_items<'a>(documents: &'a [Value], url: &Address) -> Vec<&'a Value> {
    let tops = documents.iter().flat_map(one_or_many);
    let items = tops.flat_map(|top| [top].into_iter().chain(one_or_many(&top["@graph"])));
    let pages = items.filter(|item| page_type(item).is_some()).collect_vec();
    let of_each_type = pages.iter().map(|item| page_type(item)).counts();
    let is_own = |item: &&Value| match named_url(item) {
        Some(named) => url.join(named).is_some_and(|named| {
            page_stem(named.path()) == page_stem(url.path()) && named.query() == url.query()
        }),
        None => of_each_type[&page_type(item)] == 1,
    };
    pages.iter().copied().filter(is_own).collect()
}

fn page_type(item: &Value) -> Option<&str> {
    let mut types = one_or_many(&item["@type"]).iter().filter_map(Value::as_str);
    types.find(|name| PAGE_TYPES.iter().any(|ending| name.ends_with(ending)))
}

fn named_url(item: &Value) -> Option<&str> {
    let page = &item["mainEntityOfPage"];
    [&item["url"], page, &page["@id"], &item["@id"]].into_iter().find_map(Value::as_str)
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
