//! The `sitemaplint` command.

// It asks for huge pages, which spare a run most of its page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sitemaplint::run_command_line()
}
