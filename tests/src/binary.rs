//! Finding the programs under test.

use std::path::PathBuf;

/// The path of `snake`, `snake-server` or `snake-lab`, as built together with the running program.
///
/// # Panics
/// If it has not been built.
pub fn binary(name: &str) -> PathBuf {
    let running = std::env::current_exe().expect("the running program has a path");
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let found =
        running.ancestors().skip(1).take(2).map(|folder| folder.join(&file)).find(|path| path.is_file());
    found
        .unwrap_or_else(|| panic!("{name} is not built: run `cargo build --workspace` with the same profile"))
}
