//! The `sitemaplint` command.

// mimalloc uses huge memory pages, which avoid most of a run's page faults.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    sitemaplint::run_command_line()
}

/// A stub: WebAssembly needs only the library, but Cargo cannot leave a binary out by target.
#[cfg(target_family = "wasm")]
fn main() {}
