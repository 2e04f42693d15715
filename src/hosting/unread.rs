//! Files whose rules or code may answer for a URL, and which we do not read.

use itertools::Itertools;

use super::evidence::Project;
use crate::config::Hosting;

/// Each with the host that alone heeds it, if there is one.
const FILES: [(&str, Option<Hosting>); 12] = [
    (".htaccess", None),
    ("web.config", None),
    ("firebase.json", None),
    ("staticwebapp.config.json", None),
    ("vercel.ts", None),
    ("middleware.js", Some(Hosting::Vercel)),
    ("middleware.ts", Some(Hosting::Vercel)),
    ("netlify/functions", Some(Hosting::Netlify)),
    ("netlify/edge-functions", Some(Hosting::Netlify)),
    ("functions", Some(Hosting::CloudflarePages)),
    ("_worker.js", None),
    ("_worker.js/index.js", None),
];

/// What to tell the user of them, and of `others` that a host's file names.
pub fn note(project: &mut Project, hosting: Hosting, others: &[String]) -> Option<String> {
    let heeded = FILES.into_iter().filter(|(_, host)| host.is_none_or(|host| host == hosting));
    let found = heeded.filter_map(|(name, _)| Some(project.file(name)?.path()));
    let names = found.chain(others.iter().cloned()).join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "Did not read {names}, which may redirect or serve pages. To test that, start the \
             site's server and give its URL to `--pages-from`, or to `diff` as the new release"
        )
    })
}
