//! Paths and files as Windows has them. `.ci/other-systems` runs these under Wine.

use crate::support::{Project, SITE, listing, with_bom_and_crlf};

/// A build folder whose sitemap lists these paths, and which has the pages `/` and `/tea/`.
fn site(paths: &[&str]) -> Project {
    let urls = paths.iter().map(|path| format!("{SITE}{path}"));
    let project = Project::with("web/dist/sitemap.xml", with_bom_and_crlf(&listing(urls)));
    project.write("web/dist/index.html", "<a href=/tea/>Tea</a>");
    project.write("web/dist/tea/index.html", "Tea");
    project
}

#[test]
#[cfg_attr(not(windows), ignore = "needs Windows")]
fn a_folder_may_be_named_with_backslashes_or_a_drive_letter() {
    let project = site(&["/", "/tea/", "/gone/"]);
    let absolute = project.path(r"web\dist").display().to_string();
    assert_eq!(&absolute[1..3], r":\");
    let verbatim = format!(r"\\?\{absolute}");
    let lower_drive = absolute[..1].to_lowercase() + &absolute[1..];
    for folder in [r"web\dist", r".\web\dist\", r"WEB\Dist", &absolute, &lower_drive, &verbatim] {
        let run = project.check(&format!(r#""{folder}" --base-url {SITE} --pages"#));
        assert_eq!(run.rules(), ["missing-page"], "{folder}");
        assert_eq!(run.summary("pages"), 3, "{folder}");
    }
}

#[test]
#[cfg_attr(not(windows), ignore = "needs Windows")]
fn a_url_in_another_case_is_missing_as_it_will_be_on_the_server() {
    let run = site(&["/", "/tea/", "/Tea/"]).check(&format!(r"web\dist --base-url {SITE} --pages"));
    assert!(run.rules().contains(&"missing-page".into()), "{}", run.stdout);
}

#[test]
#[cfg_attr(not(windows), ignore = "needs Windows")]
fn no_url_reaches_a_device_a_drive_or_a_file_outside_the_folder() {
    let paths =
        ["/", "/tea/", "/NUL", "/C:/Windows/win.ini", "/..%5Csecret.html", "/tea%5Cindex.html"];
    let project = site(&paths);
    project.write("web/secret.html", "Secret");
    let run = project.check(&format!(r"web\dist --base-url {SITE} --pages --select missing-page"));
    assert_eq!(run.rules(), ["missing-page"; 4], "{}", run.stdout);
}

#[test]
#[cfg_attr(not(windows), ignore = "needs Windows")]
fn reports_for_ci_and_baselines_have_forward_slashes() {
    let project = Project::with("web/dist/sitemap.xml", "");
    let annotations = project.run(r"check web\dist\sitemap.xml --format github").stdout;
    assert!(annotations.contains("file=web/dist/sitemap.xml,"), "{annotations}");
    project.write("web/dist/sitemap.xml", listing([SITE]).replace("0.9", "0.84"));
    project.check(r"web\dist --baseline known.json --update-baseline").assert_clean();
    assert!(!project.read("known.json").contains('\\'), "{}", project.read("known.json"));
    project.check("web/dist --baseline known.json").assert_clean();
}

#[test]
#[cfg_attr(not(windows), ignore = "needs Windows")]
fn a_fix_replaces_the_file_and_keeps_its_line_ends() {
    let project = site(&["/", "/a b"]);
    project.check(r"web\dist\sitemap.xml --fix").assert_clean();
    let fixed = listing([format!("{SITE}/"), format!("{SITE}/a%20b")]);
    assert_eq!(project.read("web/dist/sitemap.xml"), with_bom_and_crlf(&fixed));
    assert_eq!(project.path("web/dist").read_dir().unwrap().count(), 3);
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_holds_is_left_whole() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let project = site(&["/", "/a b"]);
    let before = project.read("web/dist/sitemap.xml");
    let mut options = std::fs::OpenOptions::new();
    let _held = options
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(project.path("web/dist/sitemap.xml"))
        .unwrap();
    project.run(r"check web\dist\sitemap.xml --fix").assert_refused("sitemap.xml");
    assert_eq!(project.read("web/dist/sitemap.xml"), before);
    assert_eq!(project.path("web/dist").read_dir().unwrap().count(), 3);
}

#[test]
#[cfg_attr(not(windows), ignore = "needs Windows")]
fn an_input_is_not_overwritten_under_another_spelling() {
    let project = site(&["/"]);
    let before = project.read("web/dist/sitemap.xml");
    let absolute = project.path(r"web\dist\sitemap.xml").display().to_string();
    for output in [r"web\dist\SITEMAP.XML", "WEB/dist/sitemap.xml", &absolute.to_lowercase()] {
        let run = project.run(&format!(r#"check web\dist\sitemap.xml -o "{output}""#));
        assert_eq!((run.code, &project.read("web/dist/sitemap.xml")), (2, &before), "{output}");
    }
}
