//! What a host does: configuring, watching, kicking and banning.

use crate::client::*;
use snake_protocol::wire::*;
use snake_tests::{ServerProcess, binary};
use std::process::Command;

/// Runs a subcommand against `server`, and returns what it printed or its complaint.
pub(crate) fn admin(server: &ServerProcess, token: &str, words: &[&str]) -> Result<String, String> {
    let mut command = Command::new(binary("snake-server"));
    command
        .env("SNAKE_ADMIN_LISTEN", server.admin.to_string())
        .env("SNAKE_LISTEN", server.address.to_string());
    let output = command.env("SNAKE_ADMIN_TOKEN", token).args(words).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_host_lists_kicks_and_bans_and_a_ban_outlasts_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        ServerProcess::start(folder.path(), &["--admin-token", "token", "--trusted-proxy", "127.0.0.1"])
            .unwrap()
    };
    let rude = |server: &ServerProcess| {
        Client::open(server.address, None, Some("192.0.2.7")).unwrap().greet(hello("Rude"))
    };
    let number_of_rude = |server: &ServerProcess| {
        let list = admin(server, "token", &["list"]).unwrap();
        let line = list.lines().find(|line| line.contains("Rude") && line.contains("192.0.2.7")).unwrap();
        line.split_whitespace().next().unwrap().to_owned()
    };
    let server = start();
    let honest = Bystander::new(server.address);
    assert_eq!(admin(&server, "", &["healthcheck"]), Ok("ok\n".into()));
    assert!(admin(&server, "guess", &["list"]).unwrap_err().contains("token is missing or wrong"));

    for (verb, reason) in [("kick", Reason::Kicked), ("ban", Reason::Banned)] {
        let mut client = rude(&server).unwrap();
        admin(&server, "token", &[verb, &number_of_rude(&server)]).unwrap();
        assert_eq!(client.goodbye(), reason);
    }
    assert_eq!(server.metric("snake_closes_total{reason=\"kicked\"}").unwrap(), 1.0);
    wait_until("the count of players", || server.metric("snake_players").unwrap() == 1.0);
    wait_until("a measured tick", || server.metric("snake_tick_seconds_count").unwrap() > 0.0);
    drop(honest);
    drop(server);

    let server = start();
    assert_eq!(rude(&server).err(), Some(Reason::Banned));
    admin(&server, "token", &["unban", "192.0.2.7"]).unwrap();
    assert!(rude(&server).is_ok());
}

#[test]
fn flags_win_over_variables_and_variables_over_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("server.toml");
    std::fs::write(&file, "\u{feff}max_name_length = 2\r\nquick_snakes = 2\r\nquick_mode = 'crowd'\r\n")
        .unwrap();
    let mut command = Command::new(binary("snake-server"));
    command.env("SNAKE_CONFIG", &file).env("SNAKE_QUICK_SNAKES", "3").env("SNAKE_MAX_NAME_LENGTH", "3");
    let server = ServerProcess::start_with(command, folder.path(), &["--max-name-length", "4"]).unwrap();
    let roster = Client::join(server.address, None, hello("Lovelace")).roster;
    assert_eq!((&*roster.setup.mode, roster.players.len(), &*roster.players[0].name), ("crowd", 3, "Love"));
}

#[test]
fn one_bad_file_in_the_data_folder_is_named_and_stops_nothing() {
    let folder = folder_with_mode("width = 10\nsped = 3");
    std::fs::write(folder.path().join("data/modes/mine.toml"), "preset = 'arena'").unwrap();
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    Client::join(server.address, None, creating("mine", false, hello("Ada"))).ticks(1);
    wait_until("the warning", || server.log().contains("skipping"));
    assert!(
        ["test.toml", "line 2", "sped"].iter().all(|words| server.log().contains(words)),
        "{}",
        server.log()
    );
}

#[test]
fn secrets_never_reach_the_log_and_a_name_cannot_forge_a_line() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--password", "secret-password", "--admin-token", "secret-admin", "--log-level", "debug"];
    let mut server = ServerProcess::start(folder.path(), &flags).unwrap();
    let hello = |password: &str| Hello {
        password: Some(password.into()),
        key: Some("secret-key".into()),
        ..hello("A\nERROR forged")
    };
    assert!(Client::try_join(server.address, None, hello("secret-wrong")).is_err());
    let mut client = Client::join(server.address, None, hello("secret-password"));
    admin(&server, "secret-admin", &["list"]).unwrap();
    client.send(ClientMessage::Hello(hello("secret-password")));
    assert_eq!(client.goodbye(), Reason::Malformed);

    server.stop("TERM").unwrap();
    let log = server.log();
    assert!(
        log.contains("joined") && !log.contains("secret") && !log.contains(&client.welcome.unwrap().token),
        "{log}"
    );
    assert!(!log.contains("\nERROR"));
}
