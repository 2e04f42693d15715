//! Guessing which known name was meant.

/// The candidate that `written` is most likely a typo of. `None` when none is close, or two are
/// equally close.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = simplified(written);
    let mut near: Vec<_> = candidates
        .into_iter()
        .filter_map(|candidate| Some((typo_distance(&written, &simplified(candidate))?, candidate)))
        .collect();
    near.sort_unstable();
    match near[..] {
        [(best, _), (next, _), ..] if best == next => None,
        _ => near.first().map(|&(_, candidate)| candidate),
    }
}

pub fn is_typo(written: &str, meant: &str) -> bool {
    closest(written, [meant]).is_some()
}

/// Like `closest`, but it accepts a looser match, so it is for advice and not for fixes.
pub fn suggest<'a>(written: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let likeness = |candidate: &str| strsim::sorensen_dice(written, candidate);
    let likeliest = candidates.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    closest(written, candidates.iter().copied())
        .or(likeliest.filter(|candidate| likeness(candidate) >= 0.5))
}

/// Whether `written` spells `name` out further, as `lastModified` does `lastmod`.
pub fn extends(written: &str, name: &str) -> bool {
    simplified(written).starts_with(&simplified(name))
}

fn simplified(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '-' | '_')).map(|c| c.to_ascii_lowercase()).collect()
}

fn typo_distance(written: &str, meant: &str) -> Option<usize> {
    let allowed = if meant.len() <= 6 { 1 } else { 2 };
    if written.len().abs_diff(meant.len()) > allowed {
        return None;
    }
    Some(strsim::osa_distance(written, meant)).filter(|&distance| distance <= allowed)
}
