use percent_encoding::percent_encode_byte;

use super::characters::escaped_byte;

/// One spelling for a path and query, as RFC 3986 and RFC 9309 compare them: unreserved characters
/// raw, reserved ones as written, and all else as upper-case escapes.
pub fn normalize(path_and_query: &str) -> String {
    let is_unreserved = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    let mut normal = String::with_capacity(path_and_query.len());
    let mut rest = path_and_query.as_bytes();
    while let [first, ..] = *rest {
        let escaped = escaped_byte(rest);
        let byte = escaped.unwrap_or(first);
        if is_unreserved(byte) || (escaped.is_none() && b":/?#@!$&'()*+,;=".contains(&byte)) {
            normal.push(byte.into());
        } else {
            normal.push_str(percent_encode_byte(byte));
        }
        rest = &rest[if escaped.is_some() { 3 } else { 1 }..];
    }
    normal
}
