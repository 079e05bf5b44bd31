//! The `snake` program.

// Without this, Windows opens a console beside the game.
#![cfg_attr(all(windows, not(test)), windows_subsystem = "windows")]

/// Lets `--help`, errors and the bridge write to the terminal, if the program was started from one.
#[cfg(windows)]
#[allow(unsafe_code)]
fn attach_to_terminal() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes a plain number, and merely fails if there is no terminal.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    attach_to_terminal();
    snake_client::main()
}
