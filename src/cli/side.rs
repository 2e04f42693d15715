//! A release that the user names to `diff` or `--previous`: a site, or a saved list.

use std::ffi::OsStr;
use std::io::{self, Read};

use crate::Error;
use crate::parse::list::{self, Clues};
use crate::place::{self, Memory, Opener, Target};
use crate::release;
use crate::release::Listing;
use crate::site::{Input, Job};
use crate::source::Reading;

pub enum Side {
    Site(Vec<Input>),
    List { name: String, text: Box<dyn Read> },
}

impl Side {
    pub fn open(name: &OsStr, opener: &Opener) -> Result<Self, Error> {
        let target = super::inputs::named(name)?;
        let path = match &target {
            Target::Path(path) if !path.is_dir() => path,
            _ => return Ok(Self::Site(opener.inputs(&[target]))),
        };
        let shown = place::display(path);
        let open = || -> io::Result<Self> {
            opener.writer.protect(path);
            let mut file: Box<dyn Read> = if name == "-" {
                Box::new(io::stdin())
            } else {
                Box::new(std::fs::File::open(path)?)
            };
            let mut preview = Vec::new();
            (&mut file).take(list::PREVIEW_BYTES).read_to_end(&mut preview)?;
            let is_list = list::is_list(&preview);
            let whole = io::Cursor::new(preview).chain(file);
            Ok(match () {
                () if is_list => Self::List { name: shown.clone(), text: Box::new(whole) },
                () if name != "-" && path.is_file() => {
                    Self::Site(opener.inputs(std::slice::from_ref(&target)))
                }
                // A pipe can be read only once.
                () => Self::Site(vec![
                    Memory::stream(&shown, place::read_limited(whole)?.into()).input(),
                ]),
            })
        };
        open().map_err(|cause| Error::cannot("read", &shown, cause))
    }

    /// Hands over each listed URL. Fails unless they are a whole release.
    pub fn read(
        &mut self,
        job: &Job,
        clues: Clues,
        take: list::Take,
    ) -> Result<Listing, Vec<Error>> {
        let (name, text) = match self {
            Self::List { name, text } => (name.as_str(), text),
            Self::Site(inputs) => {
                let listing = release::list(inputs, job, |listed| take(listed.row()));
                return if listing.errors.is_empty() { Ok(listing) } else { Err(listing.errors) };
            }
        };
        let _reading = Reading::of(name);
        let mut listing = Listing::default();
        let mut is_empty = true;
        let address = job.settings.base_url.as_ref().or(clues.address);
        match list::read(text, &Clues { name, address, ..clues }, &mut |row| {
            is_empty = false;
            take(row)
        }) {
            Err(cause) => return Err(vec![Error::cannot("read", name, cause)]),
            Ok(_) if is_empty => return Err(vec![Error::cannot("use", name, "it lists nothing")]),
            Ok(passed_over) => {
                if let Some(cells) = passed_over.in_words() {
                    listing.coverage.assume(format!("Passed over {cells}"));
                }
            }
        }
        Ok(listing)
    }
}
