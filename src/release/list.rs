//! Listed URLs as `urls` prints them, and as `diff` reads them back.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::model::{FaultKind, File, Format, Kind, Node, Syntax};
use crate::site::{self, Input, Job, Trail};
use crate::source::Source;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Listed {
    pub url: String,
    #[serde(default)]
    pub lastmod: Option<String>,
    #[serde(default)]
    pub changefreq: Option<String>,
    #[serde(default)]
    pub priority: Option<String>,
    #[serde(default)]
    pub sitemap: String,
}

impl Listed {
    pub const COLUMNS: [&str; 5] = ["url", "lastmod", "changefreq", "priority", "sitemap"];

    /// The pages that a file lists, in its order.
    pub fn all(file: &File) -> impl Iterator<Item = Self> {
        let text = |node: Option<Node>| {
            node.map(Node::text).filter(|text| !text.is_empty()).map(str::to_owned)
        };
        let pages = file.document.entries().filter(|_| file.document.format.lists_pages());
        pages.filter_map(move |entry| {
            Some(Self {
                url: text(entry.loc())?,
                lastmod: text(entry.lastmod()),
                changefreq: text(entry.child(Kind::ChangeFreq)),
                priority: text(entry.child(Kind::Priority)),
                sitemap: file.context.path.to_string(),
            })
        })
    }

    /// The cells under `COLUMNS`. One that a spreadsheet would run as a formula gets a `'` in front.
    pub fn cells(&self) -> [String; 5] {
        let optional = |cell: &Option<String>| cell.clone().unwrap_or_default();
        [
            self.url.clone(),
            optional(&self.lastmod),
            optional(&self.changefreq),
            optional(&self.priority),
            self.sitemap.clone(),
        ]
        .map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell })
    }
}

/// Hands over every listed URL. Gives the trail, and notes on where some may be missing.
pub fn list(inputs: &[Input], job: &Job, mut take: impl FnMut(Listed)) -> (Trail, Vec<String>) {
    let (mut unreadable, mut notes) = (Vec::new(), Vec::new());
    let mut trail = site::walk(inputs, job, |visit| {
        let (document, path) = (visit.file.document, &visit.file.context.path);
        if document.format == Format::Unknown {
            unreadable.push(Error::cannot(
                "read",
                path,
                "it is not a sitemap; `sitemaplint check` says why",
            ));
        } else if document.has_fault(|kind| {
            matches!(kind, FaultKind::Syntax(Syntax::CutOff | Syntax::AfterRoot | Syntax::Other(_)))
        }) {
            notes.push(format!(
                "warning: {path} is broken, so URLs may be missing; `sitemaplint check` says where"
            ));
        }
        Listed::all(visit.file).filter(|_| !visit.is_twin).for_each(&mut take);
    });
    trail.errors.extend(unreadable);
    notes.extend(
        trail.not_checked.iter().map(|item| format!("Not read: {}: {}", item.target, item.reason)),
    );
    (trail, notes)
}

fn is_formula(cell: &str) -> bool {
    cell.starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// A list that `urls` saved as CSV or JSON Lines. `None` for anything else: plain lines are a text
/// sitemap.
pub fn read_saved(bytes: &[u8]) -> Option<Result<Vec<Listed>, String>> {
    let text = Source::decode(bytes).text;
    let text = text.trim_start();
    if text.starts_with("{\"") || text.is_empty() {
        let records = serde_json::Deserializer::from_str(text).into_iter();
        return Some(records.collect::<Result<_, _>>().map_err(|cause| cause.to_string()));
    }
    text.trim_start_matches('"')
        .strip_prefix("url")?
        .trim_start_matches('"')
        .starts_with([',', '\r', '\n'])
        .then(|| {
            let unguard = |mut listed: Listed| {
                if listed.url.strip_prefix('\'').is_some_and(is_formula) {
                    listed.url.remove(0);
                }
                listed
            };
            let records = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
            records.map(|record| record.map(unguard).map_err(|cause| cause.to_string())).collect()
        })
}
