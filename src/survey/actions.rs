//! Links that do something when a signed-in visitor follows them.

use percent_encoding::percent_decode_str;

/// Each is written without the separators between its words.
const SIGN_OUTS: &str = "logout logoff signout signoff abmelden deconnexion";
const VERBS: &str = "delete del destroy remove trash purge erase unsubscribe optout cancel revoke \
    deactivate disable approve restore";
const CARTS: &str = "cart basket checkout addtocart addtobasket addtowishlist warenkorb panier";
/// A parameter with one of these in its name lets a link act for the visitor.
const SECRETS: [&str; 5] = ["nonce", "token", "csrf", "xsrf", "sesskey"];
/// The parameters that say what a script is to do, and the values with which it only shows a page.
const COMMANDS: &str = "action do cmd op task _method";
const VIEWS: &str = "view show read list index display browse article detail details";

/// `tail` is a path and query.
pub fn looks_like_action(tail: &str) -> bool {
    let (path, query) = tail.split_once('?').unwrap_or((tail, ""));
    let is_number = |name: &str| name.starts_with(|c: char| c.is_ascii_digit());
    let segments: Vec<_> = path.split('/').filter(|name| !name.is_empty()).collect();
    let names_an_action = segments.iter().enumerate().any(|(index, name)| {
        let has_object =
            !query.is_empty() || segments.get(index + 1).is_some_and(|next| is_number(next));
        is_action(name.rsplit_once('.').map_or(name, |(stem, _)| stem), has_object)
    });
    names_an_action || query.split('&').any(is_acting_parameter)
}

fn is_acting_parameter(parameter: &str) -> bool {
    let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
    let lower_case = name.to_ascii_lowercase();
    SECRETS.iter().any(|secret| lower_case.contains(secret))
        || (is_among(COMMANDS, &lower_case) && !is_among(VIEWS, &value.to_ascii_lowercase()))
        || is_action(name, true)
        || percent_decode_str(value)
            .decode_utf8_lossy()
            .split('/')
            .any(|part| is_action(part, false))
}

/// A longer name such as `how-to-delete-your-account` is the title of a page. A shorter one such as
/// `delete-post` acts only if it is given something to act on.
fn is_action(name: &str, has_object: bool) -> bool {
    let words = words(name.rsplit(':').next().unwrap_or(name));
    let whole = words.concat();
    let has = |known: &str| words.iter().any(|word| is_among(known, word));
    [SIGN_OUTS, VERBS, CARTS].iter().any(|known| is_among(known, &whole))
        || (words.len() <= 2 && has(SIGN_OUTS))
        || (words.len() <= 3 && has_object && (has(VERBS) || has(CARTS)))
}

/// In lower case, from `sign_out`, `sign-out` or `signOut`.
fn words(name: &str) -> Vec<String> {
    let starts_word =
        |before: &u8, next: &u8| before.is_ascii_lowercase() && next.is_ascii_uppercase();
    let parts = name.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    let words = parts.flat_map(|part| part.chunk_by(|before, next| !starts_word(before, next)));
    words.map(|word| String::from_utf8_lossy(word).to_ascii_lowercase()).collect()
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

#[test]
fn actions_and_pages_about_them() {
    let actions = "/logout /users/sign_out /LogOff.aspx /my-account/customer-logout/ /posts/7/delete \
        /deletePost.php?id=3 /delete-comment/7 /cart/add/7 /?add-to-cart=7 /a?remove_item=1 /unsubscribe/x \
        /a?_wpnonce=1 /a?authToken=1 /w?action=watch /index.php?title=Special:UserLogout \
        /index.php?route=account%2Flogout /?logout";
    actions.split(' ').for_each(|tail| assert!(looks_like_action(tail), "{tail}"));
    let pages = "/ /help/delete-your-account/ /help/delete-account /blog/how-to-log-out /cartoons/ \
        /docs/tokens/ /shop/?page=2 /w?action=view /?s=tea /golf-cart-tyres/";
    pages.split(' ').for_each(|tail| assert!(!looks_like_action(tail), "{tail}"));
}
