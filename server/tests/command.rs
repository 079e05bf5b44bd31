//! The command line: what it says when it cannot start.

use std::net::TcpListener;
use std::process::Command;

fn complaint(arguments: &[&str], config: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("server.toml"), config).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake-server"));
    let output = command
        .current_dir(&folder)
        .env("SNAKE_LISTEN", "127.0.0.1:0")
        .args(["--config", "server.toml"])
        .args(arguments)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_port_in_use_gets_one_plain_sentence() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    assert_eq!(
        complaint(&["--listen", &address.to_string()], ""),
        format!("snake-server: port {} is already in use\n", address.port())
    );
}

#[test]
fn a_fault_in_the_file_is_named_with_its_line_and_without_secrets() {
    assert!(
        complaint(&[], "max_rooms = 5\nmax_romos = 6")
            .contains("server.toml: line 2: unknown field `max_romos`")
    );
    let about_the_password = complaint(&[], "password = 123456");
    assert!(about_the_password.contains("line 1: password") && !about_the_password.contains("123456"));
    assert!(complaint(&[], "\nmax_rooms = '10,000'").contains("line 2: expected a whole number such as 500"));
    assert!(complaint(&[], "admin_listen = '7626'").contains("127.0.0.1:7625 for this machine"));
    assert!(complaint(&[], "data = '~/snake'").contains("give the whole path"));
    assert!(complaint(&[], "data = ''").contains("expected a path"));
    assert!(complaint(&[], "quick_mode = 'chess'").contains("chess"));
}

#[test]
fn a_limit_that_no_game_could_be_played_under_is_refused() {
    assert_eq!(
        complaint(&[], "max_stall_ms = 6"),
        "snake-server: --max-stall-ms is 6, but must be from 1000 to 600000\n"
    );
    assert!(complaint(&["--max-connections", "0"], "").contains("--max-connections is 0"));
    assert!(complaint(&["--log-format", "xml"], "").contains("text or json"));
}

#[test]
fn check_finds_a_bad_limit_before_there_is_a_data_folder() {
    assert!(complaint(&["check"], "max_stall_ms = 6").contains("--max-stall-ms is 6"));
    assert!(complaint(&["check"], "").contains("the settings are sound, but there is no folder"));
}

#[test]
fn a_name_in_place_of_a_number_is_answered_with_where_to_find_that() {
    for (command, hint) in
        [("kick", "snake-server list"), ("rename", "entries MODE"), ("remove", "entries MODE")]
    {
        let output =
            Command::new(env!("CARGO_BIN_EXE_snake-server")).args([command, "Ana"]).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8(output.stderr).unwrap().contains(hint),
            "{command}"
        );
    }
}

#[test]
fn the_version_names_the_protocol() {
    let output = Command::new(env!("CARGO_BIN_EXE_snake-server")).arg("--version").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("snake.v1"));
}
