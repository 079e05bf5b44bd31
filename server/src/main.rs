//! The `snake-server` program.

fn main() -> std::process::ExitCode {
    snake_server::main()
}
