use crate::rules::prelude::*;
use crate::value::url::HostClass;

pub const RULE: Rule =
    Rule::warning("address-mismatch", &[Check::Sitemap(check), Check::Fact(in_robots)])
        .yields_to(&[&super::local_host::RULE])
        .harm(Harm::HidesPages)
        .page(include_str!("../../../rules/host/address-mismatch.md"));

fn check(file: &File, findings: &mut Findings) {
    let Some((location, home)) = file.context.location.as_ref().zip(file.home) else { return };
    // Other rules report a local or placeholder host, whichever of the two origins has it.
    let is_real = [home, &location.origin]
        .iter()
        .all(|origin| matches!(origin.class, HostClass::Public | HostClass::Example));
    if !file.context.is_address_given
        && is_real
        && !home.is(&location.origin)
        && let Some(loc) =
            file.document.locs().find(|loc| loc.origin().is_some_and(|origin| origin.is(home)))
    {
        let message = format!(
            "the file lists {}, but is itself named under {}",
            quote(&home.text),
            quote(&location.origin.text)
        );
        findings.add_about_file(
            loc.origin_span(),
            message,
            format!("use one address in robots.txt, the index and the sitemaps; {GIVE_THE_ADDRESS} to say which is right"),
        );
    }
}

fn in_robots(fact: &Fact, file: &File, findings: &mut Findings) {
    if let (FactKind::NamedElsewhere { meant }, Some(address)) = (&fact.kind, &file.context.address)
    {
        let message = format!(
            "robots.txt names {}, but the site is at {}",
            file.quote(fact.span),
            quote(&address.origin.text)
        );
        let help = match meant {
            Some(url) => format!("name the sitemap under the site's own address: {}", quote(url)),
            None => "name the sitemap under the site's own address".into(),
        };
        findings.add(fact.span, message, help).label("another address");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/sitemap.xml urls /a")
        .pass(&["/robots.txt Sitemap: https://www.example.com/sitemap.xml"])
        .fail(&["/robots.txt Sitemap: https://old.example.com/sitemap.xml"]);
}
