//! Files that we do not read, but whose rules or code may change the response for a URL.

use itertools::Itertools;

use super::evidence::Project;
use crate::config::Hosting;

/// Each file, with the only host that uses it, or `None` if it is reported for every host.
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

/// A note that lists those of `FILES` that the project has, and the files in `others`.
pub fn note(project: &mut Project, hosting: Hosting, others: &[String]) -> Option<String> {
    let relevant = FILES.into_iter().filter(|(_, host)| host.is_none_or(|host| host == hosting));
    let found = relevant.filter_map(|(name, _)| Some(project.file(name)?.path()));
    let names = found.chain(others.iter().cloned()).join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "Did not read {names}, which may redirect or serve pages. To test that, start the \
             site's server and give its URL to `--pages-from`, or to `diff` as the new release"
        )
    })
}
