//! The config file and the flags, resolved into settings, and the baseline.

mod baseline;
mod file;
mod file_settings;
mod globs;
mod hosting;
mod levels;
mod settings;

pub use baseline::Baseline;
pub use file::{FILE_NAME, read};
pub use file_settings::FileSettings;
pub use globs::{PathGlobs, relative_path, without_dots};
pub use hosting::Hosting;
pub use settings::{Config, Settings, delay_of};
