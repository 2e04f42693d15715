//! What it means when a sitemap cannot be fetched. That depends on who named it.

use super::loader::{Loader, Queued};
use crate::Error;
use crate::diagnostic::Gap;
use crate::fetch::{Want, names};
use crate::hosting::Deployment;
use crate::lint::Mention;
use crate::model::{Context, FactKind, FetchError, FetchErrorKind, FileFormat};
use crate::parse::Parsed;
use crate::site::discover::FoundBy;
use crate::site::job::CAN_SURVEY;
use crate::source::{Span, quote};
use crate::value::url::Address;

/// How many reasons the error for a site with no sitemap gives.
const MOST_REASONS: usize = 3;

const RENDERED_ADVICE: &str = "\n  build the site first; if a server renders its sitemap, start that and run \
    `sitemaplint check http://localhost:PORT/ --base-url ADDRESS --pages`";

impl Loader<'_> {
    pub(super) fn fail(&mut self, queued: &Queued, name: String, error: FetchError) {
        match queued.mention {
            Some(mention) => self.fail_named(queued, &name, mention, error),
            None => self.fail_unnamed(queued, &name, error),
        }
        // A wrong guess is not the last word, since an index may still name that file.
        if queued.found_by != FoundBy::UsualName {
            self.seen.insert(name);
        }
    }

    /// An index or robots.txt names the file, so the finding goes there.
    fn fail_named(&mut self, queued: &Queued, name: &str, mention: Mention, error: FetchError) {
        let public =
            if self.site.is_served() { None } else { self.site.mount.publish(&queued.url) };
        let error = match &public {
            Some(url) if CAN_SURVEY && error.is_missing() => {
                self.answer_of_the_host(url).unwrap_or(error)
            }
            _ => error,
        };
        let target = public.as_ref().map_or(name, Address::as_str);
        let (coverage, facts) = (&mut self.loaded.coverage, &mut self.loaded.facts[mention.from]);
        if error.is_inconclusive() {
            coverage.note(gap_for(&error), target, &error.cause);
        } else if self.site.is_address_given {
            coverage.note(Gap::Damaged, target, &error.cause);
            facts.push(FactKind::Unreadable(error).at(mention.span));
        } else if self.site.is_whole {
            coverage.note(Gap::Damaged, target, &error.cause);
            facts.push(FactKind::SeemsAbsent(error.cause).at(mention.span));
        } else {
            // A pre-commit hook is handed only the files that changed.
            let reason = format!("{}; pass `--base-url` to make that an error", error.cause);
            coverage.note(Gap::Unread, target, &reason);
        }
    }

    /// The user named the file, or it was guessed or found by its name.
    fn fail_unnamed(&mut self, queued: &Queued, name: &str, error: FetchError) {
        let is_guess = queued.found_by == FoundBy::UsualName;
        if is_guess && error.kind == FetchErrorKind::Missing {
            return;
        }
        if error.is_failure() {
            // A server that fails at one guess would fail at the rest, and each would say the same.
            self.queue.retain(|other| other.found_by != FoundBy::UsualName);
            if queued.found_by != FoundBy::Given && self.has_sitemap() {
                return self.loaded.coverage.note(Gap::Aside, name, &error.cause);
            }
        }
        if error.is_failure() || error.kind == FetchErrorKind::Mislabelled {
            self.add_unreadable(&queued.url, self.context_of(queued, &queued.url), error);
        } else if is_guess && self.site.is_served() {
            self.loaded.coverage.note(Gap::Aside, name, &error.cause);
            self.wrong_guesses.push((name.to_owned(), error));
        } else {
            self.loaded.coverage.note(gap_for(&error), name, &error.cause);
            if queued.found_by == FoundBy::Given {
                self.loaded.coverage.errors.push(Error::cannot("read", name, &error.cause));
            }
        }
    }

    /// A sitemap that is not among a folder's files may be one that its host makes, or finds
    /// elsewhere. This gives the reason why it is not known to be missing, if there is one.
    fn answer_of_the_host(&mut self, public: &Address) -> Option<FetchError> {
        let (mount, hosting) = (&self.site.mount, self.job.settings.hosting);
        let deployment = self.deployment.get_or_insert_with(|| Deployment::new(mount, hosting));
        let answer = match deployment.mount.place.get(public, Want::Start(0)) {
            Ok(answer) => answer,
            Err(unknown) => return Some(unknown),
        };
        let is_answered_by_rule = answer.rule.is_some()
            && answer.status < 400
            && answer.header("content-type") != Some("text/html");
        is_answered_by_rule.then(|| {
            FetchErrorKind::Unknown.because("it is no file, and a rule of the host answers for it")
        })
    }

    /// Adds a file with no text, so that the finding which says why has a file to be in.
    pub(super) fn add_unreadable(&mut self, url: &Address, context: Context, error: FetchError) {
        self.loaded.coverage.note(Gap::Damaged, &context.path, &error.cause);
        let is_robots = names::is_robots(&context.path);
        let parsed =
            Parsed::absent(if is_robots { FileFormat::Robots } else { FileFormat::Unknown });
        let sitemap = self.sitemap(parsed, context, url.clone(), FoundBy::Given);
        let number = self.number(&sitemap);
        self.loaded.facts[number].push(FactKind::Unreadable(error).at(Span::FILE));
        self.push(sitemap);
    }

    /// Where robots.txt names no sitemap that could be read, says which one it probably meant.
    pub(super) fn name_the_sitemap_that_is_there(&mut self) {
        let [robots, first, ..] = &self.files[..] else { return };
        if !names::is_robots(&robots.path)
            || self.loaded.mentions.iter().any(|mention| mention.from == 0)
        {
            return;
        }
        let name = first.location.as_ref().map_or(&*first.path, Address::as_str);
        let remark = format!("; the site's sitemap is {}", quote(name));
        for fact in &mut self.loaded.facts[0] {
            match &mut fact.kind {
                FactKind::Unreadable(error) if error.is_missing() => error.cause += &remark,
                FactKind::SeemsAbsent(cause) => *cause += &remark,
                FactKind::NamedElsewhere(meant) => *meant = Some(name.into()),
                _ => {}
            }
        }
        let notes = self.loaded.coverage.not_checked.iter_mut();
        for note in notes.filter(|note| self.outside_robots_lines.contains(&note.target)) {
            note.reason += &remark;
        }
    }

    /// The error for a whole site in which no sitemap was found, or even named.
    pub(super) fn no_sitemap_found(&self) -> Option<Error> {
        let found_one = self.files.iter().any(|file| !names::is_robots(&file.path));
        let notes = &self.loaded.coverage.not_checked[self.site.coverage.not_checked.len()..];
        if !self.site.is_whole || found_one || notes.iter().any(|item| item.gap.hides_urls()) {
            return None;
        }
        for (name, error) in &self.wrong_guesses {
            if error.is_refusal() {
                return Some(Error::cannot("read", name, &error.cause));
            }
        }
        let mut message =
            names::looked_in(&self.name(&self.site.mount.root), !self.site.is_served());
        let of_guesses = self.wrong_guesses.iter().map(|(name, error)| (name, &error.cause));
        let of_notes = notes.iter().map(|item| (&item.target, &item.reason));
        for (name, reason) in of_guesses.chain(of_notes).take(MOST_REASONS) {
            message += &format!("\n  {name}: {reason}");
        }
        if !self.site.is_served() {
            message += RENDERED_ADVICE;
        }
        Some(Error::new(message))
    }
}

fn gap_for(error: &FetchError) -> Gap {
    if error.kind == FetchErrorKind::Unknown { Gap::Unread } else { Gap::Damaged }
}
