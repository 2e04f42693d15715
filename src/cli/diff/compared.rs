//! Reads both releases of a `diff`, and requests the old URLs from the new release.

use super::Arguments;
use crate::Error;
use crate::cli::side::Side;
use crate::parse::list::ListContext;
use crate::place::Opener;
use crate::release::{Comparison, ListInfo, Redirects, Release};
use crate::report::summary;
use crate::site::{Job, PageOptions};
use crate::source::{count, printable};

/// The two releases, once both are read.
pub struct Compared {
    new_side: Side,
    pub new: Release,
    pub new_info: ListInfo,
    pub comparison: Comparison,
    pub unread_rows: usize,
    /// What was assumed and what was not checked, one line each.
    pub notes: Vec<String>,
}

impl Compared {
    pub fn read(arguments: &Arguments, opener: &Opener, job: &Job) -> Result<Self, Vec<Error>> {
        if arguments.old == "-" && arguments.new == "-" {
            return Err(vec![Error::new("stdin can be read only once")]);
        }
        let open = |name| Side::open(name, opener).map_err(|error| vec![error]);
        let mut old_side = open(&arguments.old)?;
        let mut new_side = open(&arguments.new)?;
        let pages = PageOptions {
            is_for_unread_list: matches!(old_side, Side::List { .. }),
            ..PageOptions::default()
        };
        let job = Job {
            pages: (arguments.pages || arguments.max_broken.is_some()).then_some(pages),
            ..job.clone()
        };

        let mut new = Release::default();
        let new_info = new_side.read(&job, ListContext::default(), &mut |row| new.add(row))?;
        if arguments.max_broken.is_some() && !new.knows_pages() {
            let cause = "it does not say which pages can be indexed; name the site, or a list that `urls --pages` saved";
            return Err(vec![Error::cannot(
                "count broken pages in",
                arguments.new.display(),
                cause,
            )]);
        }
        let address = new.first_address();
        let is_listed = |url: &str| new.lists(url);
        let context = ListContext {
            address: address.as_ref(),
            is_listed: Some(&is_listed),
            ..ListContext::default()
        };
        let mut comparison = Comparison::new(arguments.redirects);
        let old_info = old_side.read(&job, context, &mut |row| comparison.add_old(&new, row))?;
        comparison.close(old_info.is_map);

        let mut notes = Vec::new();
        for (name, info) in [(&arguments.old, &old_info), (&arguments.new, &new_info)] {
            let name = printable(&name.to_string_lossy()).into_owned();
            notes.extend(
                summary::of_coverage(&info.coverage).iter().map(|line| format!("{name}: {line}")),
            );
        }
        if comparison.is_map() && !arguments.redirects {
            notes.push(
                "The old list is a map of redirects; --redirects checks each row's target".into(),
            );
        }
        if let pages @ 1.. = comparison.uncompared() {
            let pages = count(pages, "page");
            notes.push(format!("Did not compare the content of {pages}, since two versions of sitemaplint saved the lists"));
        }
        let unread_rows = old_info.unread_rows + new_info.unread_rows;
        Ok(Self { new_side, new, new_info, comparison, unread_rows, notes })
    }

    pub fn request_old_urls(&mut self, job: &Job) -> Result<Redirects, Error> {
        let Side::Site(inputs) = &self.new_side else {
            return Err(Error::new("`--redirects` needs a folder or a server as the new release"));
        };
        let redirects = Redirects::request(
            &inputs[0],
            job,
            &self.comparison,
            &self.new,
            &mut self.new_info.surveyors,
        )?;
        let notes = redirects.notes(&self.comparison).into_iter();
        self.notes.extend(notes.filter(|line| !self.new_info.coverage.assumptions.contains(line)));
        Ok(redirects)
    }
}
