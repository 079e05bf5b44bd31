//! Playing: boards stay equal, turns land through a slow link, and a dropped player comes back.

use crate::client::*;
use snake_client::session::{Event, Failure, LinkState};
use snake_protocol::rules::{Board, Cell, Direction};
use snake_protocol::wire::*;
use snake_server::{Config, Server};
use snake_tests::DelayingProxy;
use snake_tests::configured;
use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::FrameSocket;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Control, OpCode};

#[test]
fn eight_players_see_the_servers_board_at_every_tick_while_others_come_and_go() {
    let site =
        Site::with_mode("preset = 'arena'\nseats = 12\nstep_ms = 40\nrespawn_ms = 200", Config::default());
    let mut first = Client::join(site.address(), None, creating("test", false, hello("First")));
    let address = site.address();
    let room = first.room();
    let play = |mut client: Client, ticks: usize, seed: usize| {
        let mut boards = BTreeMap::new();
        for step in 0..ticks {
            client.turn(Direction::Up.turned((step / 3) * (seed + 1)));
            client.ticks(1);
            if let Some(board) = &client.board {
                boards.insert(board.tick(), board.clone());
            }
        }
        client.send(ClientMessage::Leave);
        boards
    };
    let (seen, snapshots) = thread::scope(|scope| {
        let players: Vec<_> = (0..8)
            .map(|seed| scope.spawn(move || play(Client::join(address, room, hello("Player")), 100, seed)))
            .collect();
        let visitors = scope.spawn(move || {
            for seed in 0..8 {
                play(Client::join(address, room, hello("Visitor")), 10, seed);
            }
        });
        // A snapshot is the server's own board, owing nothing to any diff.
        let mut snapshots: BTreeMap<_, Board> = BTreeMap::new();
        while !(visitors.is_finished() && players.iter().all(|player| player.is_finished())) {
            first.send(ClientMessage::Resync);
            let deal = first
                .until(|message| if let ServerMessage::Snapshot(deal) = message { Some(deal) } else { None });
            snapshots.insert(deal.board.tick, deal.board.board().unwrap());
            first.ticks(1);
        }
        (players.into_iter().map(|player| player.join().unwrap()).collect::<Vec<_>>(), snapshots)
    });

    // On a slow machine a tick can pass without a snapshot. The players must still agree on that one.
    let mut agreed = snapshots.clone();
    for (tick, board) in seen.iter().flatten() {
        assert!(agreed.entry(*tick).or_insert_with(|| board.clone()) == board, "boards differ at {tick:?}");
    }
    assert!(
        seen.iter()
            .all(|boards| boards.len() == 100 && boards.keys().any(|tick| snapshots.contains_key(tick)))
    );
    assert!(agreed.values().any(|board| board.snakes().count() >= 6));
}

#[test]
fn a_session_threads_a_one_cell_gap_at_150_ms_and_resumes_after_a_cut() {
    let folder = folder_with_mode("seats = 1\nstep_ms = 100\nfood = 0\nmap = 'gap'");
    std::fs::create_dir(folder.path().join("data/maps")).unwrap();
    let open = ".".repeat(30);
    let wall = format!("{}.{}", "#".repeat(20), "#".repeat(9));
    std::fs::write(
        folder.path().join("data/maps/gap.txt"),
        [&open, &wall, &format!("...>{}", ".".repeat(26)), &open].map(|row| format!("{row}\n")).concat(),
    )
    .unwrap();
    let server = Server::start(snake_tests::on_loopback(&folder.path().join("data"))).unwrap();
    let proxy = DelayingProxy::start(server.address().port(), Duration::from_millis(150)).unwrap();
    let mut desktop = Desktop::new(proxy.address, creating("test", true, hello("Ada")));
    desktop.until_joined_or_ended();

    // Reacting to the server's board would be two cells late, every time. A busy test machine can also make a
    // turn late, so a game is tried again when, and only when, the session itself reports that.
    let threaded = (0..10).any(|_| {
        let late_before = desktop.connection.session.stats().late_turns;
        desktop.connection.request(ClientMessage::Ready(true));
        desktop.events.clear();
        desktop.until_event(&Event::Phase(Phase::Countdown));
        desktop.until("the cell under the gap", |desktop| {
            let view = desktop.connection.session.view()?;
            (view.board.snakes().next()?.1.head() == Cell::new(20, 2)).then_some(())
        });
        assert!(desktop.connection.press(0, Direction::Up, desktop.now_us()).is_some());
        let through = desktop.until("the server's verdict", |desktop| {
            match desktop.connection.session.confirmed()?.0.snakes().next() {
                Some((_, snake)) => snake.cells.contains(&Cell::new(20, 1)).then_some(true),
                None => Some(false),
            }
        });
        assert!(through || desktop.connection.session.stats().late_turns > late_before);
        through
    });
    assert!(threaded);
    assert!(desktop.connection.session.stats().ping_ms >= 149);

    let before = desktop.connection.session.confirmed().unwrap().0.tick();
    proxy.cut();
    desktop.until_event(&Event::Resumed);
    let head = desktop.until("more ticks", |desktop| {
        let (board, _) = desktop.connection.session.confirmed()?;
        Some(board.snakes().next()?.1.head()).filter(|_| board.tick().since(before) > 10)
    });
    assert_eq!(head.x, 20);
}

#[test]
fn the_newest_connection_wins_the_seats() {
    let site = Site::new(Config::default());
    let mut old = Client::join(site.address(), None, hello("Ada"));
    let resume = old.welcome.as_ref().map(|welcome| welcome.token.clone());
    let new = Client::join(site.address(), old.room(), Hello { resume, ..Hello::default() });
    assert_eq!(new.seats, old.seats);
    assert_eq!(old.goodbye(), Reason::Replaced);
    let guess = Hello { resume: Some("guess".into()), ..hello("Eve") };
    assert_eq!(Client::try_join(site.address(), new.room(), guess).err(), Some(Reason::Expired));
}

#[test]
fn after_a_restart_without_its_data_the_client_says_so_and_joins_afresh() {
    let site = Site::new(Config::default());
    let mut desktop = Desktop::new(site.address(), hello("Ada"));
    desktop.until_event(&Event::Dealt);
    let _site = site.restart_without_data();
    desktop.until_event(&Event::Restarted);
    desktop.until("a new snake", |desktop| {
        let session = &desktop.connection.session;
        session.view()?.board.snake(*session.seats().first()?).map(drop)
    });
}

#[test]
fn after_a_restart_without_its_data_friends_meet_again_under_the_same_invite() {
    let site = Site::new(Config::default());
    let mut ada = Desktop::new(site.address(), creating("trail", false, hello("Ada")));
    ada.until_event(&Event::Dealt);
    let invite = ada.connection.invite();
    let mut bob = Desktop::new(invite.clone(), hello("Bob"));
    bob.until_event(&Event::Dealt);
    let _site = site.restart_without_data();

    ada.until_event(&Event::Restarted);
    bob.until_event(&Event::Rejoined);
    let roster = ada.until("both", |ada| {
        Some(ada.connection.session.roster().clone()).filter(|roster| roster.players.len() == 2)
    });
    assert_eq!(
        (ada.connection.invite(), &*roster.setup.mode, roster.players[0].owner),
        (invite, "trail", true)
    );
}

#[test]
fn a_host_in_the_game_is_found_by_address_alone_and_its_stop_is_final() {
    let site = Site::new(configured(|it| it.embedded = true));
    let create = Some(Setup { mode: "survival".into(), public: true, ..Setup::default() });
    let host = Client::join(site.address(), None, Hello { create, ..hello("Ada") });
    let create = Some(Setup { mode: "classic".into(), public: true, ..Setup::default() });
    let _fuller = Client::join(site.address(), None, Hello { create, ..hello("Cy") });
    let mut guest = Desktop::new(site.address(), hello("Bob"));
    guest.until_event(&Event::Dealt);
    assert_eq!(guest.connection.session.room(), host.room());
    let squatter = Client::try_join(
        site.address(),
        Some(RoomCode::from_number(0)),
        creating("trail", false, hello("Eve")),
    );
    assert_eq!(squatter.err(), Some(Reason::NoSuchRoom));
    drop(site);
    let end = guest.until("the end", |guest| {
        Some(guest.connection.session.state().clone()).filter(|state| *state != LinkState::Joined)
    });
    assert!(matches!(end, LinkState::Ended(Failure::Refused(why)) if why.reason == Reason::Shutdown));
}

#[test]
fn nothing_follows_the_reply_to_a_close() {
    let site = Site::new(Config::default());
    let mut client = Client::join(site.address(), None, creating("puzzle", true, hello("Ada")));
    // In one packet, as a browser's page sends them.
    client.socket.write(Message::binary(Encoding::Binary.encode(&ClientMessage::Leave))).unwrap();
    client.socket.close(None).unwrap();
    let mut frames = FrameSocket::new(client.socket.get_mut());
    let kinds: Vec<_> = std::iter::from_fn(|| Some(frames.read(None).ok()??.header().opcode)).collect();
    assert_eq!(kinds.iter().position(|&kind| kind == OpCode::Control(Control::Close)), Some(kinds.len() - 1));
}

#[test]
fn a_thread_with_many_rooms_still_takes_turns_and_requests() {
    let site = Site::new(Config::default());
    let join = || Client::join(site.address(), None, creating("arena", false, hello("Ada")));
    // A room keeps its thread busy for as long as it holds a dropped player's seat.
    for _ in 0..20 {
        drop(join());
    }
    let mut client = join();
    // By now the room reads this connection only when it is about to tick.
    client.ticks(35);
    client.turn(Direction::Up);
    client.skip_to(|message| matches!(message, ServerMessage::Answer { .. }));
    client.send(ClientMessage::Leave);
    assert_eq!(client.goodbye(), Reason::Done);
}
