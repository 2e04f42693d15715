//! What JSON-LD says of a page, without its dates and counters.

use itertools::Itertools;
use serde_json::Value;

use super::targets;
use crate::value::url::starts_with_web_scheme;

/// Properties that are not hashed, along with any whose name starts with `date`. An event's
/// `startDate` is content. Pictures count only where the page shows them, since some themes pick a
/// cover at random.
const LEFT_OUT: [&str; 14] = [
    "image",
    "thumbnailUrl",
    "logo",
    "uploadDate",
    "lastReviewed",
    "copyrightYear",
    "priceValidUntil",
    "validFrom",
    "comment",
    "commentCount",
    "interactionStatistic",
    "wordCount",
    "timeRequired",
    "articleBody",
];

/// Skips scripts that are not valid JSON, as search engines do.
pub fn append(scripts: &[Vec<u8>], origin: &str, out: &mut Vec<u8>) {
    for value in scripts.iter().filter_map(|script| serde_json::from_slice(script).ok()) {
        append_value(&value, origin, out);
    }
}

fn append_value(value: &Value, origin: &str, out: &mut Vec<u8>) {
    out.push(b'\n');
    match value {
        Value::Object(members) => {
            let kept = members.iter().filter(|(name, _)| {
                !name.starts_with("date") && !LEFT_OUT.contains(&name.as_str())
            });
            for (name, member) in kept.sorted_by_key(|(name, _)| *name) {
                out.extend_from_slice(name.as_bytes());
                append_value(member, origin, out);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| append_value(item, origin, out)),
        Value::String(url)
            if url.starts_with(origin)
                || (starts_with_web_scheme(url)
                    && url.split('?').next().is_some_and(targets::is_file)) =>
        {
            out.extend_from_slice(targets::of_file(url, origin).as_bytes());
        }
        Value::String(text) => out.extend_from_slice(text.as_bytes()),
        // Hash the bits, since the library may change how it prints a number.
        Value::Number(number) => out.extend(number.as_f64().unwrap_or_default().to_le_bytes()),
        Value::Bool(truth) => out.push(u8::from(*truth)),
        Value::Null => {}
    }
    out.push(b'\n');
}
