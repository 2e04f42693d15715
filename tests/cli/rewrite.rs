//! `rewrite`: from a site and its sitemaps to the sitemap that it should have.

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE, XMLNS, index, listing, sitemap_of, urlset};

const IMAGES: &str = "http://www.google.com/schemas/sitemap-image/1.1";
const VIDEOS: &str = "http://www.google.com/schemas/sitemap-video/1.1";

fn rewrite(project: &Project, input: &str, flags: &str) -> Run {
    project.run(&format!("rewrite {input} -o out --base-url {SITE} {flags}"))
}

/// A folder whose home page links to each of these pages.
fn built(pages: &[(&str, &str)]) -> Project {
    let links: String =
        pages.iter().map(|(name, _)| format!("<a href='/{name}/'>More</a>")).collect();
    let project = Project::with("dist/index.html", links + "Home");
    for (name, head) in pages {
        project.write(format!("dist/{name}/index.html"), format!("<title>{name}</title>{head}"));
    }
    project
}

fn entries(project: &Project) -> String {
    project.read("out/sitemap.xml").replace(SITE, "").replace(XMLNS, "…")
}

#[track_caller]
fn assert_output_passes(project: &Project) {
    project
        .check(&format!(
            "out --base-url {SITE} --pages-from dist --crawl --ignore orphan-page --skip /offline"
        ))
        .assert_clean();
}

#[test]
fn each_url_is_kept_dropped_replaced_or_added_for_its_reason() {
    let project = built(&[
        ("good", ""),
        ("hidden", "<meta name=robots content=noindex>"),
        ("private", ""),
        ("copy", "<link rel=canonical href=/original/>"),
        ("original", ""),
        ("print", "<link rel=canonical href=/good/>"),
        ("target", ""),
        ("new", ""),
        ("tags/tea", ""),
        ("offline-plugin-app-shell-fallback", ""),
    ]);
    project.write("dist/robots.txt", "User-agent: *\nDisallow: /private/");
    project.write("dist/_redirects", "/moved/ /target/ 301\n/away/ https://shop.example.org/ 301");
    let paths = [
        "",
        "print/",
        "good/",
        "gone/",
        "hidden/",
        "private/",
        "copy/",
        "moved/",
        "away/",
        "good/",
        "offline-plugin-app-shell-fallback/",
    ];
    let dated = paths.iter().zip(10..).map(|(path, day)| {
        format!(
            "<url><loc>https://www.example.com/{path}</loc><lastmod>2025-04-{day}</lastmod></url>"
        )
    });
    project.write("dist/sitemap.xml", urlset(&dated.collect::<String>()));

    let refused = rewrite(&project, "dist", "");
    assert!(
        refused.code == 1 && refused.stderr.contains("6 URLs would be dropped"),
        "{}",
        refused.stderr
    );
    assert!(!project.path("out").exists());
    let run = rewrite(&project, "dist", "--max-removed 6");
    insta::assert_snapshot!(run.stdout + &entries(&project));
    assert_output_passes(&project);
}

#[test]
fn entries_keep_their_extensions_and_lose_their_errors() {
    let project = built(&[("en", ""), ("de", ""), ("a&b", "")]);
    let links = ["en", "de", "fr"]
        .map(|code| {
            format!(
                "<x:link rel='alternate' hreflang='{code}' href='https://www.example.com/{code}/'/>"
            )
        })
        .concat();
    let pages = format!(
        "<url><loc>https://www.example.com/</loc><priority>0,5</priority><lastmod>2025-04-01 10:00:00</lastmod><my:note my:by='a'>b</my:note></url>\
         <url><loc>https://www.example.com/en/</loc>{links}<lastmod>soon</lastmod></url><url><loc>http://www.example.com/de/</loc>{links}</url>\
         <url><loc>/a&b/</loc></url>"
    );
    let declared = "<urlset xmlns:x='http://www.w3.org/1999/xhtml' xmlns:my='urn:my' ";
    project.write("dist/sitemap.xml", urlset(&pages).replace("<urlset ", declared));
    let image = format!(
        "<image xmlns='{IMAGES}'><loc>/a.jpg</loc><caption><![CDATA[<b>]]></caption></image>"
    );
    project.write(
        "dist/sitemap-images.xml",
        urlset(&format!("<url><loc>https://www.example.com/en/</loc>{image}</url>")),
    );
    let run = rewrite(&project, "dist", "");
    insta::assert_snapshot!(run.stdout + &entries(&project));
    assert_eq!(project.check(&format!("out --base-url {SITE}")).rules(), ["unknown-namespace"]);
}

#[test]
fn dead_urls_with_one_cause_keep_their_dates() {
    let project = built(&[("blog/one", ""), ("blog/two", ""), ("blog/three", "")]);
    let dated = ["", "one/", "two/", "three/"].map(|path| {
        format!("<url><loc>https://www.example.com/{path}</loc><lastmod>2025-04-01</lastmod></url>")
    });
    project.write("dist/sitemap.xml", urlset(&dated.concat()));
    assert!(rewrite(&project, "dist", "").stdout.contains("3 by the page that was meant"));
    assert!(entries(&project).contains("<loc>/blog/two/</loc><lastmod>2025-04-01</lastmod>"));
    assert_output_passes(&project);
}

#[test]
fn a_site_with_no_sitemap_gets_one() {
    let project = built(&[("a", "")]);
    project.run("rewrite dist -o out").assert_refused("pass `--base-url`");
    assert_eq!(rewrite(&project, "dist", "--gzip").code, 0);
    assert!(entries(&project).contains("<sitemap><loc>/sitemap-1.xml.gz</loc>"));
    assert_eq!(project.run("urls out").stdout.replace(SITE, ""), "/\n/a/\n");
}

#[test]
fn a_page_that_failed_or_was_not_checked_stays() {
    let server = Server::of([
        ("/sitemap.xml", sitemap_of(["/", "/fails", "/closed"])),
        ("/", "200 OK\n\nHome".into()),
        ("/fails", "500 Failed".into()),
        ("/closed", "403 Forbidden".into()),
    ]);
    let project = Project::new();
    let run = rewrite(&project, &server.origin, "");
    assert!(
        run.code == 0 && run.stderr.contains("1 listed page could not be checked"),
        "{}",
        run.stderr
    );
    assert_eq!(project.run("urls out").stdout.replace(SITE, ""), "/\n/fails\n/closed\n");
}

#[test]
fn half_a_site_is_not_written_down() {
    let project = built(&[("a", ""), ("b", "")]);
    project.write("dist/sitemap.xml", listing(["https://www.example.com/"]));
    rewrite(&project, "dist", "--max-pages 1").assert_refused("the crawl was cut short");
    rewrite(&project, "dist/sitemap.xml", "").assert_refused("it is not a folder");
    project.run(&format!("rewrite dist -o dist --base-url {SITE}")).assert_refused("were read");
    assert_eq!(project.read("dist/sitemap.xml"), listing(["https://www.example.com/"]));

    project.write("dist/sitemap.xml", index(["https://www.example.com/lost.xml"]));
    rewrite(&project, "dist", "").assert_refused("lost.xml");
    project.write(
        "dist/sitemap.xml",
        &listing(["https://www.example.com/", "https://www.example.com/a/"])[..120],
    );
    rewrite(&project, "dist", "").assert_refused("cut off");
    assert!(!project.path("out").exists());
}

#[test]
fn past_the_limit_there_are_shards() {
    let project = built(&[]);
    // A folder cannot answer a query, so these stay unchecked.
    let urls = (0..50_000).map(|number| format!("https://www.example.com/?page={number}"));
    project.write("dist/sitemap.xml", listing(urls.chain(["https://www.example.com/".into()])));
    assert!(
        rewrite(&project, "dist", "")
            .stdout
            .contains("Wrote 50,001 URLs to 2 sitemaps and their index")
    );
    project.check(&format!("out --base-url {SITE}")).assert_clean();
}

#[test]
fn a_good_page_is_not_lost_to_a_misspelling_in_the_sitemap_or_in_itself() {
    let project = built(&[
        ("a", ""),
        ("b", ""),
        ("c", ""),
        ("d", "<link rel=canonical href=http://www.example.com/d/>"),
    ]);
    project.write(
        "dist/sitemap.xml",
        listing([
            "https://www.example.com/",
            "https://www.example.com/d/",
            "/a/",
            "www.example.com/b/",
            "https://example.com/c/",
        ]),
    );
    let run = project.run("rewrite dist -o out");
    assert!(
        !run.stdout.contains("Dropped") && run.stdout.contains("No sitemap can mend a canonical"),
        "{}",
        run.stdout
    );
    assert_eq!(project.run("urls out").stdout.replace(SITE, ""), "/\n/d/\n/a/\n/b/\n/c/\n");
}

#[test]
fn two_spellings_of_a_page_become_one_entry_with_the_later_date() {
    let project = built(&[("a", "")]);
    let entries_of_a = "<url><loc>https://www.example.com/a/</loc><lastmod>2020-01-01</lastmod></url><url><loc>https://www.example.com/a</loc><lastmod>2024-01-02T10:00Z</lastmod></url>";
    project.write(
        "dist/sitemap.xml",
        urlset(&format!("<url><loc>https://www.example.com/</loc></url>{entries_of_a}")),
    );
    rewrite(&project, "dist", "--hosting github-pages");
    assert!(
        entries(&project).contains("<loc>/a/</loc><lastmod>2024-01-02T10:00:00Z</lastmod>"),
        "{}",
        entries(&project)
    );
}

#[test]
fn a_translation_that_is_added_links_back() {
    let project = built(&[("de", "")]);
    let links = "<x:link rel='alternate' hreflang='en' href='https://www.example.com/'/><x:link rel='alternate' hreflang='de' href='https://www.example.com/de/'/>";
    project.write(
        "dist/sitemap.xml",
        urlset(&format!("<url xmlns:x='http://www.w3.org/1999/xhtml'><loc>https://www.example.com/</loc>{links}</url>")),
    );
    assert!(rewrite(&project, "dist", "").stdout.contains("Added 1 URL"));
    assert_output_passes(&project);
}

#[test]
fn a_closed_door_is_not_taken_for_the_site() {
    let home = ("/", "200 OK\n\n<a href=/blog/>Blog</a>".to_owned());
    let project = Project::new();
    let refused = Server::of([home.clone(), ("/sitemap.xml", "403 Forbidden".into())]);
    rewrite(&project, &refused.origin, "").assert_refused("403");
    let failing = Server::of([home.clone(), ("/blog/", "500 Failed".into())]);
    rewrite(&project, &failing.origin, "").assert_refused("the crawl was cut short");

    let login = Server::of([
        home,
        ("/sitemap.xml", sitemap_of(["/", "/a"])),
        ("/a", "302 Found\nLocation: /in?next=/a".into()),
        ("/in?next=/a", "200 OK\n\nSign in".into()),
    ]);
    rewrite(&project, &login.origin, "");
    assert_eq!(project.run("urls out").stdout.replace(SITE, ""), "/\n/a\n");
}

/// A shop of 50 teas, each of which can only be reached through a URL that starts with `start`. The
/// first 25 are listed, and link to each other in pairs.
fn shop(start: &'static str) -> Server {
    Server::start(move |_, path, stream| {
        let mut page = |html: String| respond(stream, "200 OK", format!("{html}<p>{path}"));
        let number_after = |start| Some(path.strip_prefix(start)?.parse::<usize>().ok()?.min(49));
        let redirect_to = |name, tea| format!("301 Moved\nLocation: /{name}-{tea}");
        match (number_after(start), number_after("/offer-"), number_after("/tea-")) {
            (Some(tea), ..) if start == "/go?to=" => respond(stream, &redirect_to("tea", tea), ""),
            (Some(tea), ..) if start == "/ad?id=" => {
                respond(stream, &redirect_to("offer", tea), "")
            }
            (Some(tea), ..) => page(format!("<a href=/tea-{tea}>Tea</a>")),
            (_, Some(tea), _) => {
                page(format!("<meta name=robots content=noindex><a href=/tea-{tea}>Tea</a>"))
            }
            (.., Some(tea @ ..24)) => page(format!("<a href=/tea-{}>Also</a>", tea ^ 1)),
            (.., Some(_)) => page(String::new()),
            _ if path == "/shop" => page(String::new()),
            _ if path == "/" => {
                page((0..200).map(|number| format!("<a href='{start}{number}'>More</a>")).collect())
            }
            _ if path == "/sitemap.xml" => {
                let teas = (0..25).map(|tea| format!("{SITE}/tea-{tea}"));
                respond(
                    stream,
                    "200 OK",
                    listing(teas.chain([format!("{SITE}/"), format!("{SITE}/shop")])),
                )
            }
            _ => respond(stream, "404 Not Found", ""),
        }
    })
}

#[test]
fn links_that_may_be_endless_are_followed_while_they_lead_to_new_pages() {
    for start in ["/go?to=", "/ad?id=", "/shop?colour=", "/shop?page="] {
        let server = shop(start);
        let run = rewrite(&Project::new(), &server.origin, "");
        assert!(run.stdout.contains("Added 25 URLs"), "{start}: {}", run.stdout);
        assert!(server.requests_for(start) < 100, "{start}");
    }
}

#[test]
fn filters_that_only_show_linked_pages_are_given_up() {
    let server = Server::start(|_, path, stream| {
        let mut page = |html: String| respond(stream, "200 OK", format!("{html}<p>{path}"));
        let links = |start| {
            (0..200).map(|number| format!("<a href='{start}{number}'>More</a>")).collect::<String>()
        };
        match path.split_once("?colour=") {
            Some((_, number)) => page(format!("<a href=/tea-{number}>Tea</a>")),
            None if path == "/" => page("<a href=/shop>Shop</a>".into()),
            None if path == "/shop" => page(links("/tea-") + &links("/shop?colour=")),
            None if path.starts_with("/tea-") => page("<a href=/shop>Shop</a>".into()),
            None if path == "/sitemap.xml" => {
                let teas = (0..200).map(|tea| format!("{SITE}/tea-{tea}"));
                respond(
                    stream,
                    "200 OK",
                    listing(teas.chain([format!("{SITE}/shop"), format!("{SITE}/")])),
                )
            }
            None => respond(stream, "404 Not Found", ""),
        }
    });
    assert_eq!(rewrite(&Project::new(), &server.origin, "").code, 0);
    assert_eq!(server.requests_for("/shop?colour="), 20);
}

#[test]
fn a_translation_that_only_its_page_names_is_added() {
    let project = built(&[(
        "en",
        "<link rel=alternate hreflang=en href=/en/><link rel=alternate hreflang=de href=/de/>",
    )]);
    project.write("dist/de/index.html", "<a href=/de/tee/>Tee</a>");
    project.write("dist/de/tee/index.html", "Tee");
    project.write("dist/sitemap.xml", listing([format!("{SITE}/"), format!("{SITE}/en/")]));
    rewrite(&project, "dist", "");
    assert_eq!(project.run("urls out").stdout.replace(SITE, ""), "/\n/en/\n/de/\n/de/tee/\n");
}

#[test]
fn every_url_that_is_written_is_encoded() {
    let server = Server::start(|_, path, stream| match path {
        "/sitemap.xml" => {
            let urls = ["/", "/%s", "/[slug]", "/old", "/far"].map(|path| format!("{SITE}{path}"));
            respond(stream, "200 OK", listing(urls))
        }
        "/old" => respond(stream, "301 Moved\nLocation: /new?a[]=1", ""),
        "/far" => respond(stream, &format!("301 Moved\nLocation: /{}", "x".repeat(2048)), ""),
        _ if path == "/" || path.contains('%') || path.ends_with("xx") => {
            respond(stream, "200 OK", format!("<a href='/a|b'>More</a>{path}"))
        }
        _ => respond(stream, "404 Not Found", ""),
    });
    let project = Project::new();
    let run = rewrite(&project, &server.origin, "");
    assert!(run.stdout.contains("1 too long"), "{}{}", run.stdout, run.stderr);
    assert_eq!(
        project.run("urls out").stdout.replace(SITE, ""),
        "/\n/%25s\n/%5Bslug%5D\n/new?a%5B%5D=1\n/a%7Cb\n"
    );
    assert_eq!(project.check(&format!("out --base-url {SITE}")).code, 0);
}

fn video(name: &str, details: &str) -> String {
    format!(
        "<video xmlns='{VIDEOS}'><thumbnail_loc>{SITE}/a.jpg</thumbnail_loc><title>{name}</title>\
         <description>Tea</description><content_loc>{SITE}/{name}.mp4</content_loc>{details}</video>"
    )
}

#[test]
fn a_video_outlives_a_faulty_detail_but_not_a_faulty_restriction() {
    let tags: String = (1..=40).map(|number| format!("<tag>{number}</tag>")).collect();
    let videos = video("kept", &format!("<duration>0</duration><rating>4</rating>{tags}"))
        + &video("restricted", "<restriction relationship='deny'>Narnia</restriction>");
    let project = built(&[]);
    project.write("dist/sitemap.xml", urlset(&format!("<url><loc>{SITE}/</loc>{videos}</url>")));
    let run = rewrite(&project, "dist", "");
    assert!(run.stdout.contains("2 invalid-video-value, 8 too-many-video-tags"), "{}", run.stdout);
    let written = entries(&project);
    assert!(written.contains("kept.mp4</video:content_loc><video:rating>4<"), "{written}");
    assert!(written.contains(">32</video:tag></video:video></url>"), "{written}");
    project.check(&format!("out --base-url {SITE}")).assert_clean();
}

#[test]
fn merged_entries_keep_no_more_images_than_a_url_may_have() {
    let project = built(&[]);
    for (name, images) in [("sitemap", 1003), ("sitemap-more", 5)] {
        let image = |number| {
            format!("<image xmlns='{IMAGES}'><loc>{SITE}/{name}{number}.jpg</loc></image>")
        };
        let images: String = (0..images).map(image).collect();
        project.write(
            format!("dist/{name}.xml"),
            urlset(&format!("<url><loc>{SITE}/</loc>{images}</url>")),
        );
    }
    let run = rewrite(&project, "dist", "");
    assert!(run.stdout.contains("8 too-many-images"), "{}", run.stdout);
    assert_eq!(entries(&project).matches("<image:image>").count(), 1000);
}

#[test]
fn no_part_is_written_that_broken_markup_or_a_broken_host_has_spoiled() {
    let image = |content| format!("<image xmlns='{IMAGES}'>{content}</image>");
    let good = image("<loc>//cdn.example.com/a.jpg</loc>");
    for parts in [
        video("a", "<tag>a<restriction relationship='deny'>DE</restriction></tag>"),
        video("a", "<tag>age <5</tag>")
            + &image("")
            + &video("b", "").replace("<title>b</title>", ""),
        image("<loc>//cdn tea/a.jpg</loc>"),
    ] {
        let project = built(&[]);
        project.write(
            "dist/sitemap.xml",
            urlset(&format!("<url><loc>{SITE}/</loc>{good}{parts}</url>")),
        );
        rewrite(&project, "dist", "");
        let only_good = "</loc><image:image><image:loc>https://cdn.example.com/a.jpg</image:loc></image:image></url>";
        assert!(entries(&project).contains(only_good), "{}", entries(&project));
    }
}

#[test]
fn what_a_repeated_entry_loses_is_counted_once() {
    let project = built(&[("a", "")]);
    let entry = |path| {
        format!("<url><loc>{SITE}{path}</loc>{}</url>", video("a", "<duration>0</duration>"))
    };
    project.write("dist/sitemap.xml", listing([format!("{SITE}/"), format!("{SITE}/gone/")]));
    project
        .write("dist/video-sitemap.xml", urlset(&["/", "/gone/", "/a", "/a"].map(entry).concat()));
    let run = rewrite(&project, "dist", "--hosting github-pages");
    assert!(run.stdout.contains("entries: 3 invalid-video-value\n"), "{}", run.stdout);
}
