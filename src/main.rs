//! The `sitemaplint` command.

// Huge pages are off in Cargo.toml: they add about a quarter to the peak memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sitemaplint::run_command_line()
}
