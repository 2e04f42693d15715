//! Tests of the real binary, as its users run it.

mod access;
mod baseline;
mod check;
mod config;
mod crawler;
mod dates;
mod example;
mod fix;
mod folder;
mod hosting;
mod layers;
mod library;
mod links;
mod lists;
mod moves;
mod projects;
mod promises;
mod recovery;
mod releases;
mod reports;
mod rule_pages;
mod selection;
mod server;
mod split;
mod support;
mod trust;
