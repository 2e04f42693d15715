//! The table of cases beside a rule. What the failing ones draw is pinned in a snapshot.

mod snippet;

use std::fmt::Write;
use std::path::Path;

use super::NOW;
use crate::config::{self, Settings};
use crate::diagnostic::{Diagnostic, Severity};
use crate::place::Memory;
use crate::rules::Rule;
use crate::site::{self, Job, Pages};
use crate::source::quote;

/// A case is a snippet as on the rules' pages, in which `~` stands for the site's origin.
pub struct Cases {
    rule: &'static Rule,
    shape: &'static str,
    file: Option<&'static str>,
    settings: Settings,
}

impl Cases {
    pub const URL: &str = "<url><loc>{}</loc></url>";
    pub const HREFLANG: &str = "<xhtml:link rel='alternate' hreflang='{}' href='~/'/>";
    pub const PROLOG: &str = "{}<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'/>";

    pub fn of(rule: &'static Rule) -> Self {
        Self { rule, shape: "{}", file: None, settings: Settings::default() }
    }

    /// Puts each line of a case in the place of the `{}`.
    pub fn each_in(self, shape: &'static str) -> Self {
        Self { shape, ..self }
    }

    /// Makes a case that file, beside a sitemap that lists `/a/b`.
    pub fn each_as(self, file: &'static str) -> Self {
        Self { file: Some(file), ..self }
    }

    pub fn config(self, toml: &str) -> Self {
        let config =
            config::read(toml.as_bytes(), Path::new(config::FILE_NAME), Path::new("")).unwrap();
        Self { settings: config.settings, ..self }
    }

    pub fn pass(self, cases: &[&str]) -> Self {
        for case in cases {
            let found = self.check(&self.files(case));
            assert!(found.is_empty(), "{case:?} fails: {}", found[0].message);
        }
        self
    }

    pub fn fail(self, cases: &[&str]) {
        let mut shown = String::new();
        for case in cases {
            let files = self.files(case);
            let found = self.check(&files);
            assert!(!found.is_empty(), "{case:?} passes");
            writeln!(shown, "{case:?}").unwrap();
            for diagnostic in found {
                let text = files
                    .iter()
                    .find(|(name, _)| *name == diagnostic.path())
                    .map_or("", |(_, text)| text);
                shown += &describe(&diagnostic, text);
            }
        }
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(self.rule.name, shown);
        });
    }

    fn files(&self, case: &str) -> Vec<(&'static str, String)> {
        let lines: Vec<_> = case.split('\n').map(|line| self.shape.replace("{}", line)).collect();
        let text = lines.join("\n").replace('~', "https://www.example.com");
        match self.file {
            None => vec![("sitemap.xml", snippet::sitemap(&text))],
            Some(name) => vec![
                ("sitemap.xml", snippet::sitemap("<loc>https://www.example.com/a/b</loc>")),
                (name, text),
            ],
        }
    }

    fn check(&self, files: &[(&str, String)]) -> Vec<Diagnostic> {
        super::fast_path(files[0].1.as_bytes().get(..4096).unwrap_or(files[0].1.as_bytes()));
        let folder = Memory::folder(
            files.iter().map(|(name, text)| ((*name).into(), text.as_bytes().into())),
        );
        let settings = self.settings.clone().min_severity(Severity::Hint);
        let job = Job { pages: self.file.map(|_| Pages::default()), ..Job::new(&settings, NOW) };
        let report = site::check(&[folder.input()], &job, Default::default(), None).report;
        report.diagnostics().iter().filter(|found| found.rule == self.rule.name).cloned().collect()
    }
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
