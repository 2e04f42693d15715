use maud::{Markup, html};

/// Text in which backticks mark code. As in Markdown, a longer fence can hold backticks.
pub fn prose(text: &str) -> Markup {
    let split = |text: &str| {
        let start = text.find('`')?;
        let fence = &text[start..text.len() - text[start..].trim_start_matches('`').len()];
        let (code, after) = {
            let rest = &text[start + fence.len()..];
            // A clipped text may have lost its closing fence.
            rest.split_once(fence).unwrap_or((rest, ""))
        };
        Some((
            start,
            if fence.len() > 1 { code.trim() } else { code }.to_owned(),
            text.len() - after.len(),
        ))
    };
    match split(text) {
        Some((start, code, end)) => html! { (text[..start]) code { (code) } (prose(&text[end..])) },
        None => html! { (text) },
    }
}
