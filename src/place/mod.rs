//! Where sites are read: memory, folders and servers. Files, sockets and the clock are only here
//! and in `cli`.

mod clock;
#[cfg(not(target_family = "wasm"))]
mod config;
#[cfg(not(target_family = "wasm"))]
mod folder;
#[cfg(not(target_family = "wasm"))]
mod folder_index;
#[cfg(not(target_family = "wasm"))]
pub mod interrupt;
mod memory;
#[cfg(not(target_family = "wasm"))]
mod open;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
mod write;

pub use clock::now;
pub use memory::Memory;
#[cfg(not(target_family = "wasm"))]
pub use {
    config::{current_folder, read_config, real_path},
    folder::{display, read_file, read_limited},
    open::{Opener, Target},
    server::{Access, Client, Credentials, Trust},
    write::{Writer, buffered},
};
