//! What `snake` says when it cannot start: one plain line and a failing exit.

use std::process::Command;

/// Runs with no display, in a folder that holds `file`. Returns whether it succeeded and what it said.
fn snake(arguments: &str, file: &[u8]) -> (bool, String) {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("file"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake"));
    command.args(arguments.split_whitespace()).current_dir(&home).env_clear().env("HOME", home.path());
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn assert_refused(arguments: &str, file: &[u8], cause: &str) {
    let (succeeded, said) = snake(arguments, file);
    assert!(!succeeded && said.lines().count() == 1 && said.contains(cause), "{arguments}: {said}");
}

#[test]
fn help_has_examples_and_the_version_names_the_protocol() {
    assert!(snake("--help", b"").1.contains("snake --solo classic"));
    assert_eq!(
        snake("--version", b""),
        (true, format!("snake {} (protocol snake.v1)\n", env!("CARGO_PKG_VERSION")))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_is_one_sentence() {
    assert_refused("", b"", "cannot open a window");
    assert_refused("--solo Classic --map PILLARS", b"", "cannot open a window");
}

#[test]
fn bad_files_and_names_are_refused_before_a_window_opens() {
    assert_refused("--solo chess", b"", "chess");
    assert_refused("--solo classic --map missing.txt", b"", "missing.txt");
    assert_refused("--solo classic --map file", b".....\n....\n.....\n", "2");
    assert_refused("--rules file", b"widht = 9", "widht");
    assert_refused("--replay file", b"GIF89a", "not a Snake replay");
    assert_refused("--solo --speed 900", b"", "900");
}

#[test]
fn a_port_in_use_is_one_sentence() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    assert_refused(&format!("--host --listen {address}"), b"", "already in use");
}
