//! The config file and the flags, resolved into settings, and the baseline.

mod baseline;
mod file;
mod globs;
mod hosting;
mod levels;
mod settings;

pub use baseline::Baseline;
pub use file::{FILE_NAME, read};
pub use globs::{PathGlobs, relative_path, without_dots};
pub use hosting::Hosting;
pub use levels::FileSettings;
pub use settings::{Config, Settings};
