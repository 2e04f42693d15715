//! Describes roxmltree's errors. Its own messages may contain raw control characters.

use roxmltree::Error;

pub fn describe(error: &Error) -> &'static str {
    match error {
        Error::DuplicatedAttribute(..) => "an attribute is given twice",
        Error::DuplicatedNamespace(..) => "a namespace prefix is declared twice",
        Error::UnknownNamespace(..) => "a namespace prefix is not declared",
        Error::InvalidXmlPrefixUri(_)
        | Error::UnexpectedXmlUri(_)
        | Error::UnexpectedXmlnsUri(_)
        | Error::InvalidElementNamePrefix(_) => "`xml`, `xmlns` and their namespaces are reserved",
        Error::InvalidName(_) => "a name holds a character that XML does not allow",
        Error::NonXmlChar(..) => "markup holds a control character",
        Error::InvalidChar2("a whitespace", ..) => {
            "a name must be followed, and attributes parted, by a space"
        }
        _ => "this markup is not well-formed XML",
    }
}
