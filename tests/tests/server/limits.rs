//! Each limit, while an honest player misses no tick.

use crate::client::*;
use snake_protocol::rules::Tick;
use snake_protocol::wire::*;
use snake_server::Config;
use snake_tests::configured;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::num::NonZeroU32;
use tokio_tungstenite::tungstenite::Message;

const TWICE: NonZeroU32 = NonZeroU32::new(2).unwrap();

/// Runs `test` with a server and a bystander's room, and checks the bystander before the server stops.
fn beside_an_honest_player(config: Config, test: impl FnOnce(std::net::SocketAddr, Option<RoomCode>)) {
    let site = Site::new(config);
    let honest = Bystander::new(site.address());
    test(site.address(), honest.room);
    drop(honest);
}

#[test]
fn a_malformed_or_oversized_message_closes_its_connection_with_a_reason() {
    beside_an_honest_player(Config::default(), |address, room| {
        for (message, reason) in [
            (vec![255; 9], Reason::Malformed),
            (vec![], Reason::Malformed),
            (vec![0; 100_000], Reason::TooLarge),
        ] {
            let mut client = Client::join(address, room, hello("Rude"));
            let _ = client.socket.send(Message::binary(message));
            assert_eq!(client.goodbye(), reason);
            let Ok(Message::Close(Some(close))) = client.socket.read() else { panic!("no close frame") };
            assert_eq!(u16::from(close.code), 4000 + u16::from(reason.code()));
        }
    });
}

#[test]
fn a_flood_of_messages_is_cut_off() {
    beside_an_honest_player(Config::default(), |address, room| {
        let mut client = Client::join(address, room, hello("Rude"));
        let probe =
            Message::binary(Encoding::Binary.encode(&ClientMessage::Probe { sequence: 0, seen: Tick(0) }));
        for _ in 0..5000 {
            let _ = client.socket.write(probe.clone());
        }
        let _ = client.socket.flush();
        assert_eq!(client.goodbye(), Reason::TooFast);
    });
}

#[test]
fn connections_are_limited_in_all_and_by_address_and_freed_on_leaving() {
    for config in
        [configured(|it| it.max_connections = 3), configured(|it| it.max_connections_per_address = 3)]
    {
        beside_an_honest_player(config, |address, room| {
            let mut others: Vec<_> = (0..2).map(|_| Client::join(address, room, hello("Guest"))).collect();
            assert_eq!(Client::try_join(address, room, hello("Extra")).err(), Some(Reason::ServerFull));
            others.clear();
            wait_for("a free place", || Client::try_join(address, room, hello("Extra")).ok());
        });
    }
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let mut config = configured(|it| it.max_connections_per_address = 2);
    beside_an_honest_player(config.clone(), |address, _| {
        let claims = ["192.0.2.1", "192.0.2.2"].map(|claim| Client::open(address, None, Some(claim)));
        assert_eq!(claims.each_ref().map(Option::is_some), [true, false]);
    });
    config.trusted_proxy = "127.0.0.1".parse().ok();
    beside_an_honest_player(config, |address, _| {
        // Only the last entry is the proxy's own word.
        let claims = ["192.0.2.1", "192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2"];
        let claims = claims.map(|claim| Client::open(address, None, Some(claim)));
        assert_eq!(claims.each_ref().map(Option::is_some), [true, true, false, true]);
    });
}

#[test]
fn rooms_are_limited_in_number_and_in_how_fast_they_are_made() {
    let few = configured(|it| it.max_rooms = 2);
    let slowly = configured(|it| it.max_new_rooms_per_minute = TWICE);
    for (config, reason) in [(few, Reason::ServerFull), (slowly, Reason::TooFast)] {
        beside_an_honest_player(config, |address, _| {
            let create = || Client::try_join(address, None, creating("survival", false, hello("Maker")));
            let second = create();
            assert!(second.is_ok());
            assert_eq!(create().err(), Some(reason));
        });
    }
}

#[test]
fn one_address_cannot_take_the_rooms_of_others() {
    let config = configured(|it| {
        it.max_rooms_per_address = 2;
        it.trusted_proxy = "127.0.0.1".parse().ok();
    });
    beside_an_honest_player(config, |address, _| {
        let create = |from| {
            Client::open(address, None, Some(from)).unwrap().greet(creating("survival", false, hello("Ada")))
        };
        let refusals = ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"].map(create).map(Result::err);
        assert_eq!(refusals, [None, None, Some(Reason::ServerFull), None]);
    });
}

#[test]
fn after_too_many_wrong_codes_even_a_right_one_must_wait() {
    beside_an_honest_player(configured(|it| it.max_wrong_guesses_per_minute = TWICE), |address, room| {
        let wrong =
            (0..4).map(|number| Some(RoomCode::from_number(number))).filter(|&code| code != room).take(3);
        let reasons: Vec<_> =
            wrong.chain([room]).map(|code| Client::try_join(address, code, hello("Guesser")).err()).collect();
        assert_eq!(
            reasons,
            [Reason::NoSuchRoom, Reason::NoSuchRoom, Reason::NoSuchRoom, Reason::TooFast].map(Some)
        );
    });
}

#[test]
fn after_too_many_wrong_pairing_codes_even_a_right_one_must_wait() {
    beside_an_honest_player(configured(|it| it.max_wrong_guesses_per_minute = TWICE), |address, _| {
        let offer = Client::ask(address, Some("secret"), Question::Pair(Belongings::default()));
        let ServerMessage::PairingCode { code, .. } = offer else { panic!("{offer:?}") };
        let reasons = ["BBBBB-BBBBB", "", "' OR 1=1", &code].map(|code| {
            match Client::ask(address, None, Question::Redeem(code.into())) {
                ServerMessage::Goodbye(why) => why.reason,
                other => panic!("{other:?}"),
            }
        });
        assert_eq!(reasons, [Reason::NotFound, Reason::NotFound, Reason::NotFound, Reason::TooFast]);
    });
}

#[test]
fn requests_for_scores_are_limited() {
    beside_an_honest_player(configured(|it| it.max_queries_per_minute = TWICE), |address, _| {
        assert_eq!([(); 3].map(|()| get(address, "/api/leaderboard?mode=arena").0), [200, 200, 429]);
    });
}

#[test]
fn boards_bots_watchers_and_names_are_held_to_their_limits() {
    let config = configured(|it| {
        it.max_board_side = 40;
        it.max_bots_per_room = 2;
        it.max_watchers_per_room = 1;
        it.max_name_length = 5;
    });
    beside_an_honest_player(config, |address, room| {
        assert_eq!(
            Client::try_join(address, None, creating("crowd", false, hello("Ada"))).err(),
            Some(Reason::BadSetup)
        );
        let create = Some(Setup { bots: 7, ..Setup::default() });
        let client = Client::join(address, None, Hello { create, ..hello("\u{202e}Ada\u{7} Lovelace") });
        assert_eq!((client.roster.players.len(), &*client.roster.players[0].name), (3, "Ada L"));
        let watchers = [(); 2].map(|()| Client::try_join(address, room, Hello::default()));
        assert_eq!(
            watchers.each_ref().map(|watcher| watcher.as_ref().err()),
            [None, Some(&Reason::RoomFull)]
        );
    });
}

#[test]
fn bots_are_limited_in_all_and_a_game_for_show_leaves_half() {
    beside_an_honest_player(configured(|it| it.max_bots = 10), |address, _| {
        let create = |autopilot| {
            let create = Some(Setup { bots: 7, solo: true, autopilot, ..Setup::default() });
            Client::join(address, None, Hello { create, ..hello("Ada") })
        };
        let mut rooms = [true, true, false, false].map(create);
        assert_eq!(rooms.each_ref().map(|room| room.roster.players.len() - 1), [5, 0, 5, 0]);
        rooms[0].send(ClientMessage::Leave);
        wait_until("free bots", || create(false).roster.players.len() == 6);
    });
}

#[test]
fn a_crowd_leaves_enough_bots_for_ordinary_rooms() {
    beside_an_honest_player(configured(|it| it.max_bots = 40), |address, _| {
        let create = Some(Setup { mode: "crowd".into(), bots: 63, ..Setup::default() });
        let rooms =
            [(); 2].map(|()| Client::join(address, None, Hello { create: create.clone(), ..hello("Ada") }));
        assert_eq!(rooms.each_ref().map(|room| room.roster.players.len() - 1), [20, 7]);
    });
}

#[test]
fn one_address_cannot_take_the_bots_of_others() {
    let config = configured(|it| {
        it.max_bots_per_address = 10;
        it.trusted_proxy = "127.0.0.1".parse().ok();
    });
    beside_an_honest_player(config, |address, _| {
        let create = |from| {
            let create = Some(Setup { bots: 7, ..Setup::default() });
            Client::open(address, None, Some(from)).unwrap().greet(Hello { create, ..hello("Ada") }).unwrap()
        };
        let mut rooms = ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"].map(create);
        assert_eq!(rooms.each_ref().map(|room| room.roster.players.len() - 1), [7, 3, 0, 7]);
        rooms[0].send(ClientMessage::Leave);
        wait_until("free bots", || create("192.0.2.1").roster.players.len() > 1);
    });
}

#[test]
fn a_connection_that_says_nothing_stops_halfway_or_never_greets_is_closed() {
    let defaults = Config::default();
    assert!(2 * defaults.max_greeting_ms < 10_000);
    beside_an_honest_player(defaults, |address, _| {
        let streams = ["", "GET /ws HTTP/1.1\r\nHost: te"].map(|said| {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            stream.write_all(said.as_bytes()).unwrap();
            stream
        });
        assert_eq!(Client::open(address, None, None).unwrap().goodbye(), Reason::TooSlow);
        for mut stream in streams {
            assert!(stream.read_to_end(&mut Vec::new()).is_ok());
        }
    });
}

#[test]
fn a_reader_that_stalls_is_dropped_and_may_resume() {
    beside_an_honest_player(Config::default(), |address, room| {
        let mut stalled = Client::join(address, room, hello("Stalled"));
        let mut watcher = Client::join(address, room, Hello::default());
        watcher.skip_to(|message| matches!(message, ServerMessage::Roster(roster) if roster.players[1].away));
        assert_eq!(stalled.goodbye(), Reason::TooSlow);
        let resume = stalled.welcome.map(|welcome| welcome.token);
        assert_eq!(Client::join(address, room, Hello { resume, ..Hello::default() }).seats, stalled.seats);
    });
}

#[test]
fn a_password_guards_rooms_and_lists() {
    let site = Site::new(configured(|it| it.password = Some("sesame".into())));
    let with = |password: Option<&str>| {
        Client::try_join(site.address(), None, Hello { password: password.map(Into::into), ..hello("Ada") })
    };
    let honest = Bystander::from(with(Some("sesame")).unwrap());
    assert_eq!(
        [with(None).err(), with(Some("barley")).err()],
        [Reason::Password, Reason::WrongPassword].map(Some)
    );
    assert_eq!((get(site.address(), "/api/rooms").0, get(site.address(), "/healthz").0), (401, 200));
    drop(honest);
}
