//! The grammars of values: URLs, dates, numbers, language codes and XML references.

pub mod date;
pub mod decimal;
pub mod language;
pub mod reference;
pub mod spelling;
pub mod url;

/// The values of `changefreq`.
pub const FREQUENCIES: [&str; 7] =
    ["always", "hourly", "daily", "weekly", "monthly", "yearly", "never"];
