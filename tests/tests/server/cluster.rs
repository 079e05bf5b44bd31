//! Several servers as one, with real PostgreSQL and HAProxy. Each client goes straight to the server that the test names.

use crate::client::*;
use crate::scores::{keyed, leaderboard, score_in_the_puzzle};
use snake_protocol::wire::*;
use snake_tests::cluster::{Cluster, Routing};
use snake_tests::{ServerProcess, binary};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::Command;

fn start<const N: usize>() -> (Cluster, [SocketAddr; N]) {
    let cluster = Cluster::start(N, Routing::ByRoom).unwrap();
    let doors = std::array::from_fn(|server| cluster.parts.servers[server].address());
    (cluster, doors)
}

fn resume(door: SocketAddr, client: &Client) -> Client {
    let token = client.welcome.as_ref().unwrap().token.clone();
    Client::join(door, client.room(), Hello { resume: Some(token), ..Hello::default() })
}

fn listed(door: SocketAddr) -> Vec<RoomCode> {
    let ServerMessage::Rooms(rooms) = Client::ask(door, None, Question::Rooms) else {
        panic!("no room list")
    };
    rooms.iter().map(|room| room.code).collect()
}

/// Runs `snake-server`, and returns what it printed or else its complaint.
fn run(words: &[&str]) -> Result<String, String> {
    let output =
        Command::new(binary("snake-server")).args(["--listen", "127.0.0.1:0"]).args(words).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn to_players_it_is_one_server() {
    let (_cluster, doors) = start::<3>();
    let public = Setup { public: true, ..Setup::default() };
    let owner = Client::join(doors[0], None, Hello { create: Some(public), ..hello("Ada") });
    assert!(owner.room().unwrap().to_string().starts_with(['B', 'C', 'D', 'F', 'G', 'H']));
    let mut guest = Client::join(doors[1], owner.room(), hello("Bob"));
    guest.ticks(3);
    assert_eq!(resume(doors[2], &guest).seats, guest.seats);
    assert_eq!(guest.goodbye(), Reason::Replaced);
    assert_eq!(
        Client::try_join(doors[1], "ZZZZZ".parse().ok(), hello("Eve")).err(),
        Some(Reason::NoSuchRoom)
    );

    // What a client sends right behind its hello is passed on with it.
    let mut hasty = Client::open(doors[2], owner.room(), None).unwrap();
    for message in [ClientMessage::Hello(hello("Cy")), ClientMessage::Leave] {
        hasty.socket.write(Encoding::Binary.encode(&message).into()).unwrap();
    }
    hasty.socket.flush().unwrap();
    assert_eq!(hasty.goodbye(), Reason::Done);

    score_in_the_puzzle(doors[0], keyed("Ada", "key"), Setup::default());
    for door in doors {
        wait_until("the room list", || listed(door).contains(&owner.room().unwrap()));
        assert_eq!(leaderboard(door, None, false).all_time[0].name, "Ada");
        let ServerMessage::Replays(replays) = Client::ask(door, Some("key"), Question::Replays) else {
            panic!()
        };
        let ServerMessage::Replay(file) = Client::ask(door, Some("key"), Question::Replay(replays[0].id))
        else {
            panic!()
        };
        assert!(Replay::read(&file).unwrap().final_sum.is_some());
    }

    let strangers = doors.map(|door| std::thread::spawn(move || Client::join(door, None, hello("Stranger"))));
    let rooms = strangers.map(|stranger| stranger.join().unwrap()).map(|stranger| stranger.room());
    assert_eq!(rooms, [rooms[0]; 3]);
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn a_command_at_one_server_covers_them_all() {
    let (cluster, doors) = start::<3>();
    let command = |words: &[&str]| cluster.command(0, words).unwrap();
    let from = |door, room, address, hello| Client::open(door, room, Some(address)).unwrap().greet(hello);
    let mut ada = from(doors[1], None, "192.0.2.1", creating("arena", false, hello("Ada"))).unwrap();
    let mut bob = from(doors[2], ada.room(), "192.0.2.2", hello("Bob")).unwrap();
    let mut cy = from(doors[2], None, "192.0.2.3", creating("arena", false, hello("Cy"))).unwrap();
    let code = ada.room().unwrap().to_string();

    assert_eq!(cluster.fetch(0, "status").unwrap()["load"]["players"], 3);
    assert!(
        command(&["rooms", &code]).contains("192.0.2.2"),
        "a player who is passed on keeps their address"
    );
    assert_eq!(command(&["announce", "Tea"]).trim(), "announced to 2 rooms");
    bob.skip_to(|message| message == ServerMessage::Announcement("Tea".into()));

    let list = command(&["list"]);
    let number = list.lines().find(|line| line.ends_with("Cy")).unwrap().split_whitespace().next().unwrap();
    command(&["kick", number]);
    assert_eq!(cy.goodbye(), Reason::Kicked);

    command(&["ban", "192.0.2.2"]);
    assert_eq!(bob.goodbye(), Reason::Banned);
    for door in doors {
        assert_eq!(from(door, None, "192.0.2.2", hello("Bob")).err(), Some(Reason::Banned));
    }
    command(&["close", &code]);
    assert_eq!(ada.goodbye(), Reason::Shutdown);

    std::fs::create_dir_all(cluster.parts.folder.join("data/modes")).unwrap();
    std::fs::write(cluster.parts.folder.join("data/modes/test.toml"), SHORT_GAME).unwrap();
    command(&["reload"]);
    let _keeps_it_open = Client::join(doors[1], None, creating("test", false, hello("Ada")));

    // A server that drains sends new rooms to the others.
    let _keeps_it_running = Bystander::new(doors[0]);
    command(&["drain"]);
    let elsewhere = Client::join(doors[0], None, creating("arena", false, hello("Di")));
    assert!(elsewhere.room().unwrap().to_string().as_str() > "J");

    cluster.parts.servers[2].signal("STOP").unwrap();
    assert!(cluster.command(0, &["announce", "Tea"]).unwrap_err().to_string().contains("did not answer"));
    cluster.parts.servers[2].signal("CONT").unwrap();

    let folder = tempfile::tempdir().unwrap();
    let newcomer = ServerProcess::start(
        folder.path(),
        &["--database", &cluster.parts.database, "--trusted-proxy", "127.0.0.1"],
    );
    assert_eq!(
        from(newcomer.as_ref().unwrap().address, None, "192.0.2.2", hello("Bob")).err(),
        Some(Reason::Banned)
    );
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn without_the_database_rooms_are_found_and_opened_and_all_is_saved_once_it_is_back() {
    let (cluster, doors) = start::<2>();
    std::fs::create_dir_all(cluster.parts.folder.join("data/modes")).unwrap();
    std::fs::write(cluster.parts.folder.join("data/modes/test.toml"), SHORT_GAME).unwrap();
    cluster.command(0, &["reload"]).unwrap();
    let honest = Bystander::new(doors[0]);
    cluster.postgres("stop").unwrap();

    Client::join(doors[1], honest.room, hello("Bob")).ticks(2);
    let mut ada = Client::join(doors[1], None, creating("test", false, keyed("Ada", "key")));
    ada.send(ClientMessage::Start);
    assert_eq!(ada.go_right_to_the_end(false), Some(false));
    assert!(cluster.command(0, &["ban", "192.0.2.2"]).unwrap().contains("once the database is back"));

    cluster.postgres("start").unwrap();
    ada.skip_to(|message| matches!(message, ServerMessage::Saved { .. }));
    cluster.wait_until_whole().unwrap();
    assert!(Client::try_join(doors[0], ada.room(), Hello::default()).is_ok());
    wait_until("the ban to be saved", || cluster.command(1, &["reload"]).unwrap().contains("1 ban"));
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn a_server_that_wakes_plays_no_further_in_a_room_that_was_taken_over() {
    for is_database_away in [false, true] {
        freeze_and_wake(is_database_away);
    }
}

fn freeze_and_wake(is_database_away: bool) {
    let (cluster, doors) = start::<2>();
    let mut stale = Client::join(doors[0], None, creating("arena", false, keyed("Ada", "key")));
    stale.ticks(12);
    cluster.parts.servers[0].signal("STOP").unwrap();
    let token = stale.welcome.as_ref().unwrap().token.clone();
    let back = || {
        Client::try_join(doors[1], stale.room(), Hello { resume: Some(token.clone()), ..Hello::default() })
    };
    let _resumed = Bystander::from(wait_for("the takeover", || back().ok()));
    // This reads all that was sent before the freeze.
    stale.socket.get_ref().set_nonblocking(true).unwrap();
    stale.by_ref().count();
    stale.socket.get_ref().set_nonblocking(false).unwrap();

    if is_database_away {
        wait_until("the list of servers", || cluster.fetch(1, "status").unwrap()["servers"][1].is_null());
        cluster.postgres("stop").unwrap();
    }
    cluster.parts.servers[0].signal("CONT").unwrap();
    let after: Vec<_> = stale
        .filter(|message| matches!(message, ServerMessage::Tick(_) | ServerMessage::Goodbye(_)))
        .collect();
    assert!(matches!(after.last(), Some(ServerMessage::Goodbye(why)) if why.retry), "{after:?}");
    // The signal may have come in the middle of a tick.
    assert!(after.len() <= 2, "{after:?}");
    if is_database_away {
        cluster.postgres("start").unwrap();
    }
    cluster.wait_until_whole().unwrap();
    assert_eq!(cluster.fetch(0, "rooms").unwrap().as_array().unwrap().len(), 1);
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn a_server_that_is_full_does_not_keep_strangers_from_playing() {
    let (cluster, [door]) = start();
    let folder = tempfile::tempdir().unwrap();
    let full = ServerProcess::start(
        folder.path(),
        &["--database", &cluster.parts.database, "--max-connections", "1"],
    )
    .unwrap();
    let first = Bystander::from(Client::join(full.address, None, hello("Ada")));
    assert_ne!(Client::join(door, None, hello("Bob")).room(), first.room);
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn a_rolling_restart_a_kill_a_freeze_and_an_outage_lose_no_seat_and_no_result() {
    let flags = ["cluster", "--players", "24", "--joins", "30", "--outage", "3", "--routing", "round-robin"];
    let output = Command::new(binary("snake-lab")).args(flags).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}{}", String::from_utf8_lossy(&output.stderr));
    assert!(report.contains("\"acknowledged\""), "{report}");
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn a_wrong_address_password_or_certificate_stops_the_start_and_shows_no_password() {
    let (cluster, _) = start::<1>();
    let url = &cluster.parts.database;
    let password = url.split([':', '@']).nth(2).unwrap();
    let certificate = cluster.parts.folder.join("postgres/data/server.crt");
    let verified = format!("?sslmode=verify-full&sslrootcert={}", certificate.display());
    // It takes connections, and closes them without a word.
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let elsewhere = format!("postgres://snake:{password}@{}/snake", mute.local_addr().unwrap());
    std::thread::spawn(move || drop(mute.accept()));
    for (database, cause) in [
        (url.replace(password, &format!("{password}x")), "password authentication failed"),
        (format!("{url}x"), "\"postgresx\" does not exist"),
        (elsewhere, "PostgreSQL at 127.0.0.1"),
        (format!("{url}?sslmode=verify-full"), "certificate"),
        (format!("{url}{verified}"), "not valid for name"),
    ] {
        let complaint = run(&["--database", &database]).unwrap_err();
        assert!(complaint.contains(cause) && !complaint.contains(password), "{complaint}");
    }
    let folder = tempfile::tempdir().unwrap();
    for database in [format!("{url}?sslmode=require"), url.replace("127.0.0.1", "localhost") + &verified] {
        let server =
            ServerProcess::start(folder.path(), &["--database", &database, "--log-level", "debug"]).unwrap();
        Client::join(server.address, None, hello("Ada"));
        assert!(!server.log().contains(password));
    }
}

/// Every row of the tables that hold records.
fn dump(file: &Path) -> Vec<String> {
    let db = rusqlite::Connection::open(file).unwrap();
    let mut names =
        db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'rooms'").unwrap();
    let mut lines = Vec::new();
    for table in names.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
        let mut all = db.prepare(&format!("SELECT * FROM {table}")).unwrap();
        lines.extend(all.query_map([], |row| Ok(format!("{table} {row:?}"))).unwrap().map(Result::unwrap));
    }
    lines.sort();
    lines
}

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn a_database_of_the_first_release_goes_into_postgresql_with_a_match_under_way_and_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] =
        ["data/snake.db", "copy.db"].map(|name| folder.path().join(name).display().to_string());
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1/snake.db"), &file).unwrap();
    let (cluster, [door]) = start();
    let mut alone = ServerProcess::start(folder.path(), &[]).unwrap();
    score_in_the_puzzle(alone.address, keyed("Ada", "key"), Setup::default());
    let mut bob = Client::join(alone.address, None, creating("arena", false, hello("Bob")));
    let before = leaderboard(alone.address, Some("key"), false);

    let import = || run(&["--database", &cluster.parts.database, "import", &file]);
    assert!(import().unwrap_err().contains("a server is using it"));
    alone.stop("TERM").unwrap();
    assert_eq!(bob.goodbye(), Reason::Shutdown);
    import().unwrap();
    assert!(import().unwrap_err().contains("already has players"));
    run(&["--database", &cluster.parts.database, "backup", &copy]).unwrap();
    assert_eq!(dump(copy.as_ref()), dump(file.as_ref()));

    assert_eq!(resume(door, &bob).board, bob.board);
    assert_eq!(leaderboard(door, Some("key"), false), before);
    score_in_the_puzzle(door, keyed("Cy", "another key"), Setup::default());
    run(&["--data", &folder.path().join("back").display().to_string(), "restore", &copy]).unwrap();
}
