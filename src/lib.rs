//! Finds the faults in a sitemap, each at its exact place and with what to do about it.
//!
//! ```
//! use sitemaplint::{Settings, lint_bytes};
//!
//! let report = lint_bytes("sitemap.txt", b"/about", &Settings::default());
//! for diagnostic in report.diagnostics() {
//!     println!("{}: {}", diagnostic.start().line, diagnostic.message());
//! }
//! assert_eq!(report.diagnostics()[0].rule(), "relative-url");
//! ```
//!
//! A [`Site`] can also be fixed and listed, [`Settings`] choose what is checked, and
//! [`Report::write`] gives any of the command's formats. On WebAssembly, all but the calls that
//! take a path or a URL are there.

// WebAssembly builds have no command line, which leaves much of the core unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod config;
mod diagnostic;
mod error;
mod fetch;
mod hosting;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod lastmod;
mod lint;
mod model;
mod pages;
mod parse;
mod place;
mod release;
mod report;
mod rewrite;
mod rules;
mod site;
mod source;
mod split;
mod survey;
mod value;

pub use api::{Entry, Repaired, Site, lint_bytes};
#[cfg(not(target_family = "wasm"))]
pub use api::{lint_path, lint_url};
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
pub use config::Settings;
pub use diagnostic::{Diagnostic, Edit, Fix, Related, Report, Safety, Severity};
pub use error::Error;
pub use model::Engine;
pub use report::Format;
pub use source::Position;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
