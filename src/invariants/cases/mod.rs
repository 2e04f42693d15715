//! The table of test cases beside a rule. The findings of the failing cases are pinned in a
//! snapshot.

mod site;
mod snippet;

use std::fmt::Write;
use std::path::Path;

use itertools::Itertools;

use super::NOW;
use crate::Report;
use crate::config::{self, Settings};
use crate::diagnostic::{Diagnostic, Severity};
use crate::pages::PreviousRelease;
use crate::release::{self, PreviousBuilder};
use crate::rules::Rule;
use crate::site::Checked;
use crate::site::{Job, PageOptions, check};
use crate::source::quote;
use site::MadeUpSite;

/// A case is a snippet of XML as on the rules' pages. The site is at `https://www.example.com`.
pub struct Cases {
    rule: &'static Rule,
    template: &'static str,
    layout: Layout,
    /// The site's previous release, on a server.
    previous: Option<&'static str>,
    table: Option<&'static str>,
    settings: Settings,
}

enum Layout {
    /// A case is a sitemap.
    Sitemap,
    /// A case is the file with this name.
    File(&'static str),
    /// A case is a site. It also has the `shared` files, unless it replaces them.
    Site { shared: &'static str, is_served: bool },
}

impl Cases {
    pub const URL: &str = "<url><loc>{}</loc></url>";
    pub const HREFLANG: &str =
        "<xhtml:link rel='alternate' hreflang='{}' href='https://www.example.com/'/>";
    pub const PROLOG: &str = "{}<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'/>";

    pub fn of(rule: &'static Rule) -> Self {
        Self {
            rule,
            template: "{}",
            layout: Layout::Sitemap,
            previous: None,
            table: None,
            settings: Settings::default(),
        }
    }

    /// Puts each line of a case in the place of the `{}`.
    pub fn each_in(self, template: &'static str) -> Self {
        Self { template, ..self }
    }

    /// Makes each case the text of the file with this name, beside a sitemap that lists `/a/b`.
    pub fn each_as(self, file: &'static str) -> Self {
        Self { layout: Layout::File(file), ..self }
    }

    /// Makes a case a folder, in the notation of `MadeUpSite`, whose pages are checked.
    pub fn in_folder(self, shared: &'static str) -> Self {
        Self { layout: Layout::Site { shared, is_served: false }, ..self }
    }

    /// Like `in_folder`, but the site is on a server.
    pub fn on_server(self, shared: &'static str) -> Self {
        Self { layout: Layout::Site { shared, is_served: true }, ..self }
    }

    /// Checks each case with `--previous` and this site.
    pub fn after(self, previous: &'static str) -> Self {
        Self { previous: Some(previous), ..self }
    }

    /// For a rule's second table, whose snapshot needs a name of its own.
    pub fn named(self, table: &'static str) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn config(self, toml: &str) -> Self {
        let config =
            config::read(toml.as_bytes(), Path::new(config::FILE_NAME), Path::new("")).unwrap();
        Self { settings: config.settings, ..self }
    }

    pub fn pass(self, cases: &[&str]) -> Self {
        for case in cases {
            let Checked { report, nothing_checked, .. } = self.check(&self.site(case));
            let error = report.errors.iter().chain(&nothing_checked).next();
            assert!(error.is_none(), "{case:?} was not checked: {error:?}");
            assert!(!report.files.is_empty(), "{case:?} has no sitemap");
            let found = self.findings(&report);
            assert!(found.is_empty(), "{case:?} fails: {}", found[0].message);
        }
        self
    }

    pub fn fail(self, cases: &[&str]) {
        let mut shown = String::new();
        for case in cases {
            let site = self.site(case);
            let found = self.findings(&self.check(&site).report);
            assert!(!found.is_empty(), "{case:?} passes");
            writeln!(shown, "{case:?}").unwrap();
            for diagnostic in found {
                shown += &describe(&diagnostic, &site.text_of(diagnostic.path()));
            }
        }
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!([self.rule.name].into_iter().chain(self.table).join("-"), shown);
        });
    }

    fn site(&self, case: &str) -> MadeUpSite {
        let text = case.split('\n').map(|line| self.template.replace("{}", line)).join("\n");
        match self.layout {
            Layout::Sitemap => {
                MadeUpSite::default().with_text("/sitemap.xml", &snippet::sitemap(&text))
            }
            Layout::File(name) => MadeUpSite::default()
                .with_text(
                    "/sitemap.xml",
                    &snippet::sitemap("<loc>https://www.example.com/a/b</loc>"),
                )
                .with_text(&format!("/{name}"), &text),
            Layout::Site { shared, .. } => MadeUpSite::default().with(shared).with(&text),
        }
    }

    fn check(&self, site: &MadeUpSite) -> Checked {
        let sitemap = site.text_of("sitemap.xml");
        super::fast_path(&sitemap.as_bytes()[..sitemap.len().min(4096)]);
        let input = match self.layout {
            Layout::Site { is_served: true, .. } => site.as_server(),
            _ => site.as_folder(),
        };
        let settings = self.settings.clone().min_severity(Severity::Hint);
        let pages = match self.layout {
            Layout::Sitemap => None,
            _ => Some(PageOptions {
                crawls: settings.crawls,
                previous: self.previous.map(|site| previous_release(site).into()),
                ..PageOptions::default()
            }),
        };
        let job = Job { pages, ..Job::new(&settings, NOW) };
        check(&[input], &job, Default::default(), None, Default::default())
    }

    fn findings(&self, report: &Report) -> Vec<Diagnostic> {
        report.diagnostics().iter().filter(|found| found.rule == self.rule.name).cloned().collect()
    }
}

fn previous_release(site: &str) -> PreviousRelease {
    let settings = Settings::default();
    let job = Job { pages: Some(PageOptions::default()), ..Job::new(&settings, NOW) };
    let input = MadeUpSite::default().with(site).as_server();
    let mut builder = PreviousBuilder::default();
    release::list(&[input], &job, |listed| builder.add(listed.row()));
    builder.finish("old").unwrap()
}

fn describe(found: &Diagnostic, text: &str) -> String {
    let marked =
        text.get(found.start.offset as usize..found.end.offset as usize).unwrap_or_default();
    let mut lines = format!(
        "  {} at {}: {}\n    help: {}\n",
        found.severity,
        quote(marked),
        found.message,
        found.help
    );
    if let Some(fix) = &found.fix {
        for edit in &fix.edits {
            writeln!(
                lines,
                "    {:?} fix: {:?} to {:?}",
                fix.safety,
                edit.span.of(text),
                edit.text
            )
            .unwrap();
        }
    }
    lines
}

#[test]
#[should_panic(expected = "was not checked")]
fn a_mistyped_case_does_not_pass() {
    Cases::of(crate::rules::named("missing-page").unwrap())
        .on_server("")
        .pass(&["/sitemop.xml urls /a"]);
}
