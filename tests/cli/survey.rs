//! Every command sees a site's pages in the same way, and says what it missed.

use crate::support::{Project, SITE, listing};

#[test]
fn a_url_that_opens_an_app_is_passed_over_wherever_a_page_names_it() {
    for url in ["slack://open", "whatsapp://send?text=tea", "hhttps://example.org/", "file://a/b"] {
        let home = format!(
            "<base href={url}><link rel=canonical href={url}><link rel=alternate hreflang=de \
             href={url}><meta http-equiv=refresh content='0;url={url}'><a href={url}>Chat</a>"
        );
        let project = Project::with("index.html", home);
        project.write("sitemap.xml", listing(["@/"]));
        let run = project.check(&format!("--base-url {SITE} --crawl"));
        run.assert_clean();
        assert_eq!(run.summary("complete"), true);
    }
}
