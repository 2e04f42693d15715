//! Finds the faults in a sitemap.
#![allow(dead_code, unused_imports)]

mod diagnostic;
mod model;
mod parse;
mod rules;
mod source;
mod value;
