//! What the user is told when the program has a bug.

use itertools::Itertools;

use super::output::note;
use crate::source::{being_read, printable};

pub fn install_hook() {
    let print_cause = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_cause(panic);
        request_for_a_report().lines().for_each(note);
    }));
}

fn request_for_a_report() -> String {
    let names = being_read();
    let place = match names.iter().map(|name| printable(name)).unique().join(" or ") {
        none if none.is_empty() => none,
        names => format!(" while reading {names}"),
    };
    format!(
        "error: sitemaplint {} crashed{place}\n  this is a bug in sitemaplint, not in your site; \
         please report it, with these lines and the output of `-v`",
        env!("CARGO_PKG_VERSION")
    )
}

#[test]
fn the_message_names_the_version_and_only_the_files_still_being_read() {
    drop(crate::source::Reading::of("finished.xml"));
    let _reading = crate::source::Reading::of("open.xml");
    let message = request_for_a_report();
    assert!(message.contains(env!("CARGO_PKG_VERSION")) && message.contains("please report"));
    assert!(message.contains("open.xml") && !message.contains("finished.xml"));
}
