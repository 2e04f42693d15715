//! The `sitemaplint` command.

// It asks for huge pages, which spare a run most of its page faults.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    sitemaplint::run_command_line()
}

/// There is only the library, but Cargo cannot leave a binary out by target.
#[cfg(target_family = "wasm")]
fn main() {}
