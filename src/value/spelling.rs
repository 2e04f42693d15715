//! Guessing which known name was meant.

/// The one candidate that `written` is a slip of the keyboard away from.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = bare(written);
    let mut near: Vec<_> = candidates
        .into_iter()
        .filter_map(|candidate| Some((slips(&written, &bare(candidate))?, candidate)))
        .collect();
    near.sort_unstable();
    match near[..] {
        [(best, _), (next, _), ..] if best == next => None,
        _ => near.first().map(|&(_, candidate)| candidate),
    }
}

pub fn is_slip(written: &str, meant: &str) -> bool {
    closest(written, [meant]).is_some()
}

/// Like `closest`, but bolder, for advice that nothing acts on.
pub fn suggest<'a>(written: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let likeness = |candidate: &str| strsim::sorensen_dice(written, candidate);
    let likeliest = candidates.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    closest(written, candidates.iter().copied())
        .or(likeliest.filter(|candidate| likeness(candidate) >= 0.5))
}

/// Whether `written` spells `name` out further, as `lastModified` does `lastmod`.
pub fn extends(written: &str, name: &str) -> bool {
    bare(written).starts_with(&bare(name))
}

fn bare(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '-' | '_')).map(|c| c.to_ascii_lowercase()).collect()
}

fn slips(written: &str, meant: &str) -> Option<usize> {
    let allowed = if meant.len() <= 6 { 1 } else { 2 };
    if written.len().abs_diff(meant.len()) > allowed {
        return None;
    }
    Some(strsim::osa_distance(written, meant)).filter(|&distance| distance <= allowed)
}
