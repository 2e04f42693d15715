use itertools::Itertools;

use super::{Difference, pair};

/// Each `*` stands for each of four names in turn.
fn paths(patterns: &str) -> Vec<String> {
    let names = ["air-quality", "bus-stops", "city-budget", "dog-licences"];
    let expand = |pattern: &str| names.map(|name| pattern.replace('*', name));
    patterns.split(' ').flat_map(expand).unique().collect()
}

/// The distinct differences, in words.
fn differences(dead: &str, live: &str) -> String {
    let dead = paths(dead);
    let live = paths(live);
    let [dead, live] = [&dead, &live].map(|all| all.iter().map(String::as_str).collect_vec());
    let words = pair(&dead, &live, &[]).into_iter().map(|pair| match pair {
        None => "none".into(),
        Some(pair) => match pair.difference {
            None => format!("perhaps {}", live[pair.live]),
            Some(Difference::Segments(edit)) => format!("'{}' to '{}'", edit.from, edit.to),
            Some(Difference::Ending { from, to }) => format!("ending '{from}' to '{to}'"),
            Some(other) => format!("{other:?}"),
        },
    });
    words.unique().join(", ")
}

#[test]
fn one_edit_explains_several_urls() {
    for (dead, live, expected) in [
        ("/*", "/dataset/*", "'' to '/dataset'"),
        ("/en/2.2/*.html /en/2.2/", "/*.html /", "'/en/2.2' to ''"),
        ("/en/2.2/*/", "/*/ /de/*/", "'/en/2.2' to ''"),
        ("/Posts/*", "/en_US/*/", "'/Posts' to '/en_US'"),
        ("/subcategory/*", "/category/*", "'/subcategory' to '/category'"),
        ("/en/* /de/*", "/en/blog/* /de/blog/*", "'' to '/blog'"),
        ("/*/amp/ /news/*/amp/", "/*/ /news/*/", "'/amp' to ''"),
        ("/*/reviews", "/product/*/reviews", "'' to '/product'"),
        ("/manual*/ /manualindex.html", "/*/ /", "'/manual' to '/'"),
        ("/docs*/", "/docs/*/", "'/docs' to '/docs/'"),
        ("/1 /2 /3", "/node/1 /node/2 /node/3", "'' to '/node'"),
        ("/old/* /gone", "/new/*", "'/old' to '/new', none"),
        ("/*.html", "/*/", "ending '.html' to '/'"),
        ("/%C3%9Cber/", "/%C3%BCber/", "Case"),
        ("/a_b /c%20d", "/a-b /c-d", "Separators"),
    ] {
        assert_eq!(differences(dead, live), expected, "{dead} and {live}");
    }
}

#[test]
fn no_cause_is_made_up() {
    for (dead, live, expected) in [
        ("/shop/*", "/en/* /de/*", "none"),
        (
            "/shop/*",
            "/en/* /de/air-quality /de/bus-stops /de/city-budget",
            "none, perhaps /en/dog-licences",
        ),
        ("/product/1 /product/2 /product/3", "/page/1 /page/2 /page/3", "none"),
        ("/a/one /a/two", "/b/one /b/two", "perhaps /b/one, perhaps /b/two"),
        ("/posts/* /posts/go /posts/c /posts/r /posts/x", "/go /c /r", "none"),
        ("/a_b.html", "/a-b/ /a_b/", "none"),
        ("/item?id=1", "/ab?id=2", "none"),
        ("/*", "/", "none"),
        ("/fr/1/a /fr/2/one /fr/3/one /fr/4/one", "/de/2/one /de/3/one /de/4/one", "none"),
    ] {
        assert_eq!(differences(dead, live), expected, "{dead} and {live}");
    }
}
