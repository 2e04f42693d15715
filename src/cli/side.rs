//! A release that the user names to `diff` or `--previous`: a site, or a saved list.

use std::ffi::OsStr;
use std::io::{self, Read};

use crate::Error;
use crate::parse::list::{self, Layout, ListContext};
use crate::place::{self, Memory, Opener, Target};
use crate::release;
use crate::release::ListInfo;
use crate::site::{Input, Job};
use crate::source::Reading;

pub enum Side {
    Site(Vec<Input>),
    List { name: String, preview: Vec<u8>, rest: Box<dyn Read> },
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
            if list::is_text(&preview) {
                return Ok(Self::List { name: shown.clone(), preview, rest: file });
            }
            if name != "-" && path.is_file() {
                return Ok(Self::Site(opener.inputs(std::slice::from_ref(&target))));
            }
            // A pipe can be read only once.
            let bytes = place::read_limited(preview.chain(file))?;
            Ok(Self::Site(vec![Memory::stream(&shown, bytes.into()).input()]))
        };
        open().map_err(|cause| Error::cannot("read", &shown, cause))
    }

    /// Passes each listed URL to `take`. Fails if the release is empty or a sitemap is unreadable.
    pub fn read(
        &mut self,
        job: &Job,
        context: ListContext,
        take: list::Take,
    ) -> Result<ListInfo, Vec<Error>> {
        let (name, preview, rest) = match self {
            Self::List { name, preview, rest } => (name.as_str(), &preview[..], rest),
            Self::Site(inputs) => {
                let info = release::list(inputs, job, |listed| take(listed.row()));
                return if info.errors.is_empty() { Ok(info) } else { Err(info.errors) };
            }
        };
        let _reading = Reading::of(name);
        let context = ListContext {
            name,
            address: job.settings.base_url.as_ref().or(context.address),
            column: job.settings.policy.list_column.as_deref(),
            ..context
        };
        let refuse = |cause: String| vec![Error::cannot("read", name, cause)];
        let layout = Layout::of(preview, &context).map_err(refuse)?;
        let mut is_empty = true;
        let read = layout.read(preview.chain(rest), &context, &mut |row| {
            is_empty = false;
            take(row)
        });
        let omissions = read.map_err(|cause| refuse(cause.to_string()))?;
        if is_empty {
            return Err(vec![Error::cannot("use", name, "it lists nothing")]);
        }
        let mut info = ListInfo {
            is_map: layout.is_map(),
            unread_rows: omissions.unread.count,
            ..ListInfo::default()
        };
        info.coverage.assume(format!("Took it for {}", layout.in_words()));
        omissions.note(name, &mut info.coverage);
        Ok(info)
    }
}
