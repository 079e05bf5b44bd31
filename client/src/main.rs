//! Starts the game.

#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::run().map_or_else(
        |error| {
            eprintln!("snake: {error:#}");
            std::process::ExitCode::FAILURE
        },
        |()| std::process::ExitCode::SUCCESS,
    )
}

#[cfg(target_arch = "wasm32")]
fn main() {
    snake_client::platform::web::run();
}
