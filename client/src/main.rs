//! The `snake` program.

fn main() -> std::process::ExitCode {
    snake_client::main()
}
