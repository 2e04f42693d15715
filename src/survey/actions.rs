//! Links that do something when a signed-in visitor follows them.

use percent_encoding::percent_decode_str;

// Each name is written without the separators between its words.
/// These mark an action at any position in a short name.
const SIGN_OUTS: &str =
    "logout logoff signout signoff abmelden déconnexion deconnexion unsubscribe";
const VERBS: &str =
    "delete del destroy remove trash purge erase optout cancel revoke deactivate disable approve";
/// What those verbs act on. `account` is not among them, since help pages have that name.
const OBJECTS: &str = "all post comment item address user message file entry cookies";
const CARTS: &str = "cart basket checkout wishlist warenkorb panier";
const CART_VERBS: &str = "add addto remove removefrom empty clear update";
/// A name with one of these is a title, such as `how-to-log-out`.
const TITLE_WORDS: &str = "how why what when you your a an the";
/// A parameter with one of these in its name suggests a link that acts for the visitor.
const SECRETS: [&str; 6] = ["nonce", "token", "csrf", "xsrf", "sesskey", "form_key"];
/// The parameters that say what a script is to do, and the values with which it only shows a page.
const COMMANDS: &str = "action do cmd op task _method";
const VIEWS: &str = "view show read list index display browse article detail details";

pub fn looks_like_action(path_and_query: &str) -> bool {
    let (path, query) = path_and_query.split_once('?').unwrap_or((path_and_query, ""));
    let is_number = |name: &str| name.starts_with(|c: char| c.is_ascii_digit());
    let segments: Vec<_> = path.split('/').filter(|name| !name.is_empty()).collect();
    let names_an_action = segments.iter().enumerate().any(|(index, name)| {
        let has_id =
            !query.is_empty() || segments.get(index + 1).is_some_and(|next| is_number(next));
        // Without an extension, or the `;jsessionid=` of a Java server.
        let name = name.split(['.', ';']).next().unwrap_or(name);
        is_action(&percent_decode_str(name).decode_utf8_lossy(), has_id)
    });
    names_an_action || query.split('&').any(is_acting_parameter)
}

fn is_acting_parameter(parameter: &str) -> bool {
    let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
    let lower_case = name.to_ascii_lowercase();
    let value = percent_decode_str(value).decode_utf8_lossy();
    SECRETS.iter().any(|secret| lower_case.contains(secret))
        || lower_case == "auth"
        || (is_among(COMMANDS, &lower_case) && !is_among(VIEWS, &value.to_ascii_lowercase()))
        || words(name).iter().any(|word| is_among(CARTS, word))
        || is_action(name, true)
        || value.split('/').any(|part| is_action(part, false))
}

/// `has_id` is whether the URL goes on to say what is to be acted on.
fn is_action(name: &str, has_id: bool) -> bool {
    let words = words(name.rsplit(':').next().unwrap_or(name));
    if words.len() > 4 || words.iter().any(|word| is_among(TITLE_WORDS, word)) {
        return false;
    }
    let whole = words.concat();
    let mut pairs = words.windows(2).map(<[String]>::concat);
    let signs_out = SIGN_OUTS.split(' ').any(|known| whole.ends_with(known))
        || words.iter().any(|word| is_among(SIGN_OUTS, word))
        || pairs.any(|pair| is_among(SIGN_OUTS, &pair));
    let mut ends = words.first().into_iter().chain(words.last());
    signs_out
        || is_among(VERBS, &whole)
        || is_among(CARTS, &whole)
        || is_verb_and_object(VERBS, OBJECTS, &whole)
        || is_verb_and_object(CART_VERBS, CARTS, &whole)
        || (has_id && ends.any(|word| is_among(VERBS, word)))
}

/// Whether the name joins one of the verbs to one of the objects, in either order.
fn is_verb_and_object(verbs: &str, objects: &str, name: &str) -> bool {
    let mut rests = verbs
        .split(' ')
        .flat_map(|verb| [name.strip_prefix(verb), name.strip_suffix(verb)])
        .flatten();
    rests.any(|rest| is_among(objects, rest))
}

/// In lower case, from `sign_out`, `sign-out` or `signOut`.
fn words(name: &str) -> Vec<String> {
    let starts_word =
        |before: &u8, next: &u8| before.is_ascii_lowercase() && next.is_ascii_uppercase();
    let parts = name.split(|c: char| !c.is_alphanumeric());
    let words =
        parts.flat_map(|part| part.as_bytes().chunk_by(|before, next| !starts_word(before, next)));
    words.map(|word| String::from_utf8_lossy(word).to_lowercase()).collect()
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

#[test]
fn actions_and_pages_about_them() {
    let actions = "/logout /users/sign_out /LogOff.aspx /my-account/customer-logout/ /posts/7/delete \
        /deletePost.php?id=3 /delete-comment/7 /cart/add/7 /?add-to-cart=7 /a?remove_item=1 /unsubscribe/x \
        /a?_wpnonce=1 /a?authToken=1 /w?action=watch /index.php?title=Special:UserLogout \
        /index.php?route=account%2Flogout /?logout /logout;jsessionid=A1 /user_sign_out /userlogout.php \
        /auth/logout_all_devices /log-out-everywhere /d%C3%A9connexion /a?mode=delete_cookies /a?mode=deletepost \
        /?wc-ajax=remove_from_cart /posts/7/delete_comment /delete-post/hello /DeleteAddress/a3 /empty-cart \
        /cart-add/SKU7 /unsubscribe-all /delpost.php?id=3 /a?form_key=1 /a?auth=1 /a?cart_action=1";
    actions
        .split(' ')
        .for_each(|path_and_query| assert!(looks_like_action(path_and_query), "{path_and_query}"));
    let pages = "/ /help/delete-your-account/ /help/delete-account /blog/how-to-log-out /cartoons/ \
        /docs/tokens/ /shop/?page=2 /w?action=view /?s=tea /golf-cart-tyres/ /gift-basket/13 /docs/restore/ \
        /catalog-outlet/ /2024/05/remove-stains/ /costa-del-sol/7 /?author=1";
    pages
        .split(' ')
        .for_each(|path_and_query| assert!(!looks_like_action(path_and_query), "{path_and_query}"));
}
