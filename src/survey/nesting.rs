//! Segments that repeat in a path, which is how a relative link shows that it nests.

/// A link of more segments than this is not looked for.
const LONGEST_RUN: usize = 8;

/// If a run of folders repeats `times` times in a row, gives the path from the last repeat on. That
/// is the relative link that caused the repeats: `b/` for `/a/b/b/`.
pub fn repeated_link(path: &str, times: usize) -> Option<&str> {
    let has_letters = |run: &str| run.contains(char::is_alphabetic);
    // Numbers repeat by chance, as in `/1/1/1/`, so they need two more repeats.
    last_run(path, times, has_letters)
        .or_else(|| last_run(path, times + 2, |run| run.contains(char::is_numeric)))
}

fn last_run(path: &str, times: usize, is_eligible: impl Fn(&str) -> bool) -> Option<&str> {
    let slashes: Vec<_> = path.match_indices('/').map(|(offset, _)| offset).collect();
    for length in 1..=LONGEST_RUN {
        for bounds in slashes.windows(length * times + 1).rev() {
            let run = |number: usize| &path[bounds[number * length]..bounds[(number + 1) * length]];
            if (1..times).all(|number| run(number) == run(0)) && is_eligible(run(0)) {
                return Some(&path[bounds[(times - 1) * length] + 1..]);
            }
        }
    }
    None
}

#[test]
fn finds_the_link() {
    assert_eq!(repeated_link("/shop/more/more/more/", 3), Some("more/"));
    assert_eq!(repeated_link("/a/b/a/b/a/b/tea.html", 3), Some("a/b/tea.html"));
    assert_eq!(repeated_link("/shop/more/more/", 2), Some("more/"));
    assert_eq!(repeated_link("/tea/2/2/2/2/2/", 3), Some("2/"));
    for path in ["/shop/more/more/", "/1/1/1/", "/a/b/a/c/a/", "////", "/"] {
        assert_eq!(repeated_link(path, 3), None, "{path}");
    }
}
