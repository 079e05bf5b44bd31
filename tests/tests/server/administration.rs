//! A host's commands on rooms, leaderboards and the data folder's files.

use crate::client::*;
use crate::operation::admin;
use crate::scores::{keyed, leaderboard, score_in_the_puzzle};
use snake_protocol::wire::*;
use snake_tests::ServerProcess;
use tempfile::TempDir;

/// A server that its host can command, and whose mode `test` is a short game.
struct Host {
    server: ServerProcess,
    folder: TempDir,
}

impl Host {
    fn start() -> Self {
        Self::start_in(folder_with_mode(SHORT_GAME))
    }

    fn start_in(folder: TempDir) -> Self {
        let flags = ["--admin-token", "token", "--trusted-proxy", "127.0.0.1"];
        Self { server: ServerProcess::start(folder.path(), &flags).unwrap(), folder }
    }

    fn run(&self, words: &[&str]) -> String {
        admin(&self.server, "token", words).unwrap()
    }

    fn complaint(&self, words: &[&str]) -> String {
        admin(&self.server, "token", words).unwrap_err()
    }

    fn write(&self, file: &str, text: &str) {
        std::fs::write(self.folder.path().join("data").join(file), text).unwrap();
    }

    fn join(&self, mode: &str, hello: Hello) -> Client {
        Client::join(self.server.address, None, creating(mode, false, hello))
    }

    /// The names on the puzzle's leaderboard, in the order of the alphabet.
    fn ranked_names(&self) -> Vec<String> {
        let board = leaderboard(self.server.address, None, false);
        assert_eq!(board.week, board.all_time);
        let mut names: Vec<_> = board.all_time.into_iter().map(|entry| entry.name).collect();
        names.sort();
        names
    }

    fn number_of(&self, name: &str) -> String {
        let entries = self.run(&["entries", "Puzzle"]);
        let line = entries.lines().find(|line| line.ends_with(name)).unwrap();
        line.split_whitespace().next().unwrap().to_owned()
    }
}

fn until_roster(client: &mut Client, condition: impl Fn(&Roster) -> bool) {
    client.skip_to(|message| matches!(message, ServerMessage::Roster(roster) if condition(&roster)));
}

#[test]
fn a_host_can_turn_chat_off() {
    for (setting, has_chat) in [("on", true), ("Off", false)] {
        let folder = tempfile::tempdir().unwrap();
        let server = ServerProcess::start(folder.path(), &["--chat", setting]).unwrap();
        let mut client = Client::join(server.address, None, creating("arena", false, hello("Ada")));
        client.send(ClientMessage::Say("Tea".into()));
        client.send(ClientMessage::Leave);
        assert_eq!(client.any(|message| format!("{message:?}").contains("Tea")), has_chat);
    }
}

#[test]
fn a_host_looks_into_rooms_speaks_to_all_and_closes_one() {
    let host = Host::start();
    let _honest = Bystander::new(host.server.address);
    let mut clients = [host.join("arena", keyed("Ada", "key")), host.join("survival", hello("Bob"))];
    let code = clients[0].room().unwrap().to_string();
    let rooms = host.run(&["rooms"]);
    assert!(rooms.lines().count() == 4 && rooms.contains("survival") && rooms.contains(&code), "{rooms}");
    let room = host.run(&["rooms", &code.to_lowercase()]);
    assert!(room.contains("Ada (owner)") && room.contains("127.0.0.1") && !room.contains("Bob"), "{room}");

    assert_eq!(host.run(&["announce", "Back\nin", "five"]), "announced to 3 rooms\n");
    for client in &mut clients {
        client.skip_to(|message| message == ServerMessage::Announcement("Back in five".into()));
    }
    assert!(host.complaint(&["announce", &"x".repeat(201)]).contains("200 characters"));

    host.run(&["close", &code]);
    assert_eq!(clients[0].goodbye(), Reason::Shutdown);
    assert!(host.complaint(&["rooms", &code]).contains("there is no room"));
}

#[test]
fn nothing_but_the_metrics_and_the_empty_page_is_served_without_the_token() {
    let host = Host::start();
    for path in ["/status", "/list", "/rooms", "/rooms/BCDFG", "/entries/puzzle"] {
        assert_eq!(get(host.server.admin, path).0, 401, "{path}");
    }
    let orders: [&[&str]; 7] = [
        &["close", "BCDFG"],
        &["announce", "x"],
        &["rename", "1"],
        &["remove", "1"],
        &["reload"],
        &["drain"],
        &["undrain"],
    ];
    for order in orders {
        assert!(admin(&host.server, "guess", order).unwrap_err().contains("401"), "{order:?}");
    }
    assert_eq!((get(host.server.admin, "/").0, get(host.server.address, "/status").0), (200, 404));
}

#[test]
fn a_hosts_name_for_an_entry_outlasts_the_players_own_and_an_entry_can_be_removed() {
    let host = Host::start();
    let address = host.server.address;
    score_in_the_puzzle(address, keyed("Rude", "rude"), Setup::default());
    score_in_the_puzzle(address, keyed("Ada", "ada"), Setup::default());
    let rude = host.number_of("Rude");

    host.run(&["rename", &rude, "Guest"]);
    score_in_the_puzzle(address, keyed("Ruder", "rude"), Setup::default());
    Client::ask(address, Some("rude"), Question::Rename(vec!["Rudest".into()]));
    assert_eq!(host.ranked_names(), ["Ada", "Guest"]);
    host.run(&["rename", &rude]);
    assert_eq!(host.ranked_names(), ["Ada", "Rudest"]);

    assert!(host.complaint(&["remove", &rude, "arena"]).contains("no such entries"));
    host.run(&["remove", &rude, "puzzle"]);
    assert_eq!(host.ranked_names(), ["Ada"]);
    assert!(host.complaint(&["rename", "999", "Nobody"]).contains("there is no player 999"));
}

#[test]
fn a_ban_takes_along_the_entries_of_a_player_who_left_before_a_restart() {
    let host = Host::start();
    score_in_the_puzzle(host.server.address, keyed("Rude", "rude"), Setup::default());
    let Host { server, folder } = host;
    drop(server);
    let host = Host::start_in(folder);

    assert_eq!(
        host.run(&["ban", "192.0.2.0/24", "--entries"]),
        "banned 192.0.2.0/24, and removed 0 entries\n"
    );
    host.run(&["ban", "127.0.0.1"]);
    host.run(&["unban", "127.0.0.1"]);
    assert_eq!(host.ranked_names(), ["Rude"]);
    host.run(&["ban", "127.0.0.0/8", "--entries"]);
    host.run(&["unban", "127.0.0.0/8"]);
    assert!(host.ranked_names().is_empty());
}

#[test]
fn a_reloaded_word_list_reaches_newcomers_those_who_are_here_rooms_and_leaderboards() {
    let host = Host::start();
    let address = host.server.address;
    score_in_the_puzzle(address, keyed("Id1ot", "key"), Setup::default());
    let named = |name: &str| Hello {
        create: Some(Setup { name: format!("Club {name}"), public: true, ..Setup::default() }),
        ..hello(name)
    };
    let is_clean = |roster: &Roster| roster.players[0].name == "Player 1" && roster.setup.name.is_empty();
    let mut earlier = Client::join(address, None, named("ÍDIOT"));

    host.write("blocked-words.txt", "idiot\n");
    assert!(host.run(&["reload"]).contains("blocked words: 1"));
    until_roster(&mut earlier, is_clean);
    assert!(is_clean(&Client::join(address, None, named("i d i o t")).roster));
    assert_eq!(Client::join(address, None, named("Ada")).roster.setup.name, "Club Ada");
    assert_eq!(host.ranked_names(), ["***"]);
    assert!(!String::from_utf8(get(address, "/api/rooms").1).unwrap().contains("DIOT"));
}

#[test]
fn a_reload_brings_in_modes_bans_and_the_rotation_and_names_what_it_skips() {
    let host = Host::start();
    let address = host.server.address;
    let _honest = Bystander::new(address);
    let mut quick = Client::join(address, None, hello("Ada"));
    let mut rude = Client::open(address, None, Some("192.0.2.7")).unwrap().greet(hello("Rude")).unwrap();

    host.write("modes/mine.toml", "preset = 'arena'");
    host.write("modes/test.toml", "sped = 3");
    host.write("rotation.txt", "mine, pillars\n");
    let database = rusqlite::Connection::open(host.folder.path().join("data/snake.db")).unwrap();
    database.execute("INSERT INTO bans VALUES ('192.0.2.7/32')", []).unwrap();
    let report = host.run(&["reload"]);
    assert!(
        report.contains("quick play: mine on pillars; 1 ban") && report.contains("test.toml, line 1"),
        "{report}"
    );

    assert_eq!(rude.goodbye(), Reason::Banned);
    until_roster(&mut quick, |roster| roster.setup.mode == "mine");
    quick.ticks(2);
    let newcomer = Client::join(address, None, hello("Bob"));
    assert_eq!((newcomer.room(), newcomer.roster.setup.map.as_deref()), (quick.room(), Some("pillars")));
    assert_eq!(
        Client::try_join(address, None, creating("test", true, hello("Cy"))).err(),
        Some(Reason::BadSetup)
    );
}

#[cfg(unix)]
#[test]
fn a_hangup_reloads_and_loses_nothing() {
    let host = Host::start();
    let _honest = Bystander::new(host.server.address);
    host.write("modes/mine.toml", "preset = 'arena'");
    host.server.signal("HUP").unwrap();
    wait_until("the reload", || host.server.log().contains("reloaded"));
    host.join("mine", hello("Ada")).ticks(1);
    assert!(crate::faults::plays_and_is_saved(&host.server));
}

#[test]
fn a_drain_opens_no_rooms_and_stops_the_server_once_the_matches_have_ended() {
    let mut host = Host::start();
    let address = host.server.address;
    let honest = Bystander::new(address);
    let mut waiting = host.join("survival", hello("Ada"));
    let new_room = || Client::try_join(address, None, creating("survival", false, hello("Bob"))).err();

    host.run(&["drain"]);
    assert_eq!(new_room(), Some(Reason::ServerFull));
    host.run(&["undrain"]);
    assert_eq!(new_room(), None);
    host.run(&["drain"]);
    Client::join(address, honest.room, hello("Guest")).ticks(20);
    assert_eq!(get(address, "/healthz").0, 200);

    drop(honest);
    assert_eq!(waiting.goodbye(), Reason::Shutdown);
    assert!(wait_for("the exit", || host.server.exit_status()).success());
}

#[test]
fn a_drain_stops_the_server_when_its_time_is_up() {
    let mut host = Host::start();
    let mut playing = host.join("arena", hello("Ada"));
    host.run(&["drain", "1"]);
    assert_eq!(playing.goodbye(), Reason::Shutdown);
    assert!(wait_for("the exit", || host.server.exit_status()).success());
}
