use crate::rules::prelude::*;

/// Reports a URL on the file's own origin that is outside the folder holding the file.
pub fn check(node: Node, file: &File, findings: &mut Findings, help: &'static str) {
    let Some(location) = &file.context.location else { return };
    let Some(folder_end) = location.path().rfind('/').filter(|&end| end > 0) else { return };
    let Some(url) = file.own_url(node).filter(|url| url.origin.is(&location.origin)) else {
        return;
    };
    let folder = crate::value::url::normalize(&location.path()[..folder_end]);
    let is_inside = url
        .normal_path_and_query()
        .strip_prefix(&folder)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?']));
    if !is_inside {
        let message = format!(
            "{} is outside {}, the folder that holds this file",
            node.quoted(),
            quote(&(folder + "/"))
        );
        findings.add(node.span_of(url.path_start()..url.text.len()), message, help);
    }
}

pub fn is_in_a_folder(file: &File) -> bool {
    file.context.location.as_ref().is_some_and(|location| location.path().rfind('/') > Some(0))
}
