use crate::pages::{MeantPage, Unbuilt};
use crate::rules::prelude::*;
use crate::value::url::pairing::Difference;

pub const RULE: Rule = Rule::error(
    "missing-page",
    &[Check::Fact(no_pages_at_all), Check::Observed(Kind::PAGES, check_page)],
)
.yields_to(&[&super::doubled_base_path::RULE, &super::dropped_base_path::RULE])
.harm(Harm::ExcludesPages)
.page(include_str!("../../../rules/page/missing-page.md"));

fn no_pages_at_all(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::NoPages(folder) = &fact.kind {
        let help = "check the folder that your build writes, or pass `--pages-from` with that \
                    folder or with a server";
        findings
            .add(
                fact.span,
                format!("there are no pages at all in {}: is this the build?", quote(folder)),
                help,
            )
            .label("no pages")
            .site_wide();
    }
}

fn check_page(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let Some(error) = seen.first_record().error().filter(|error| error.is_missing()) else {
        return;
    };
    let meant = seen.audit.meant.get(&seen.page);
    let live = |meant: &MeantPage| {
        quote(seen.survey.pages.url(seen.page).with_path_and_query(&meant.path_and_query).as_str())
    };
    if let Some((meant, difference)) =
        meant.and_then(|meant| Some((meant, meant.difference.as_ref()?)))
    {
        let (how, help) = describe_difference(difference);
        let url = node.quoted();
        let live = live(meant);
        let message = match meant.alike {
            1 => format!("the page {url} is missing, and would be found {how}, at {live}"),
            pages => format!(
                "{} pages are missing, and would be found {how}: {url} is at {live}",
                thousands(pages)
            ),
        };
        findings.add(node.value_span(), message, help).group_by(difference).label("the wrong URL");
        return;
    }
    // Every affected page adds this finding, so a baseline silences it only by accepting them all.
    // Only the first is reported.
    if let Some(Unbuilt { missing, built }) = seen.audit.unbuilt {
        let message = format!(
            "{} listed pages have no file, and the folder holds only {}",
            thousands(missing),
            count(built, "page")
        );
        let help = "if a server renders them, start it and pass its URL to `--pages-from`; if not, the build is not whole";
        findings.add(node.value_span(), message, help).label("the first of them").site_wide();
        return;
    }
    let help = match (error.status, meant) {
        (Some(400 | 414), _) => {
            "the server rejects this URL as it is written: correct it, or leave it out of the sitemap".into()
        }
        (_, Some(meant)) => format!(
            "if {} was meant, list that; if not, publish the page or leave it out of the sitemap",
            live(meant)
        ),
        _ => "publish the page, correct the URL, or leave it out of the sitemap".into(),
    };
    let message = format!("the page {} is missing: {}", node.quoted(), error.cause);
    findings.add(node.value_span(), message, help);
}

/// How the pages would be found, and what to do.
fn describe_difference(difference: &Difference) -> (String, String) {
    const AS_PUBLISHED: &str = "make the generator write the URLs as the site publishes its pages";
    let how = match difference {
        Difference::Segments(edit) => {
            let from = quote(&edit.from);
            let to = quote(&edit.to);
            let folder = quote(&format!("{}/", edit.from));
            if edit.is_glued() {
                let how = if edit.to == "/" {
                    format!("without {from} in their URLs")
                } else {
                    format!("with {to} in place of {from}")
                };
                return (
                    how,
                    format!(
                        "write {folder} in the generator's site URL: it is joined to each path with no slash"
                    ),
                );
            } else if edit.to.is_empty() {
                let help = match edit.is_prefix() {
                    true => format!(
                        "drop {from} from the URLs; if the site is published below {folder}, say so with `--base-url`"
                    ),
                    false => format!("drop {from} from the URLs"),
                };
                return (format!("without {from} in their URLs"), help);
            } else if edit.from.is_empty() {
                format!("with {to} added to their URLs")
            } else {
                format!("with {to} in place of {from}")
            }
        }
        Difference::Ending { from, to } => match (&**from, &**to) {
            ("", _) => format!("with the ending {}", quote(to)),
            (_, "") => format!("without the ending {}", quote(from)),
            _ => format!("with the ending {} in place of {}", quote(to), quote(from)),
        },
        Difference::Case => "in another letter case".into(),
        Difference::Separators => "with other separators".into(),
    };
    (how, AS_PUBLISHED.into())
}

#[test]
fn cases_with_one_cause() {
    Cases::of(&RULE)
        .named("cause")
        .in_folder("/ Home | /p{0..3}/ Page {n}")
        .config("base-url = 'https://www.example.com/'")
        .fail(&[
            "/sitemap.xml urls /en /en/p{0..3}/",
            "/sitemap.xml urls /manualindex.html /manualp{0..3}/",
            "/sitemap.xml urls / /product/{0..20}",
            "/sitemap.xml urls /x/p0/ /y/p1/ /z/p2/",
            "/sitemap.xml urls /p0.php /P1/",
            "/sitemap.xml urls /en/q{0..3}/ | /q{0..3}/ <link rel=canonical href=/en/q{n}/>",
            "/sitemap.xml urls /shop/tea{0..3}/ | /tags/tea{0..3}/ Tag {n}",
            "/sitemap.xml urls /old/guide /q{0..3}/ | /new/guide/ Guide | /data/q{0..3}/ Set {n}",
            "/sitemap.xml urls /p{0..3}/ /fr/p{0..3}/",
            "/sitemap.xml urls /q{0..3}/ | /data/q{0..3}/ <meta name=robots content=noindex>",
        ]);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a / | / Home")
        .pass(&["/a A", "/a 403", "/a 500", "/a 301 /b"])
        .fail(&["/a 404", "/a 410", "/a 400"]);
}
