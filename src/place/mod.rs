//! Where sites are read: memory, folders and servers. Files, sockets and the clock are only here
//! and in `cli`.

mod clock;
mod folder;
mod memory;
mod open;
mod server;
mod write;

pub use clock::now;
pub use folder::{display, read_file, read_limited};
pub use memory::Memory;
pub use open::{Opener, Target};
pub use server::{Access, Trust};
pub use write::{Writer, buffered};
