//! This version's client meets a later server: a new message, mode, setting, item, ground, cause and reason.

use crate::golden::unhex;
use snake_client::session::{Event, Failure, LinkState, Session};
use snake_protocol::rules::{Cause, Cell, Edges, Ground, Item, Rules, SeatId};
use snake_protocol::wire::{ClientMessage, Encoding, Hello, Kind, Reason, Skill};

fn text(text: &str) -> Vec<u8> {
    Encoding::Binary.encode(&text)
}

/// Written by hand, because today's types cannot say these things. Codes from 0x63 up are the future's.
fn session_with_a_later_server() -> Session {
    let rules = r#"{"edges":"walls","gravity":3,"look":"neon","status":["score","altitude"],"step_ms":100}"#;
    let mut session = Session::new(Hello { names: vec!["Ada".into()], ..Hello::default() }, None);
    assert!(session.poll_dial(0));
    session.opened(0);
    for parts in [
        // A welcome, and seat 0.
        vec![unhex("03"), text("KXMPT"), text("token"), unhex("00 01"), text("lunar"), unhex("00")],
        vec![unhex("04 01 00 00")],
        // A roster with a new skill and a new kind of player.
        vec![
            unhex("05 00"),
            text("lunar"),
            unhex("00 64 00 63 000000 01 00"),
            text("Ada"),
            unhex("64 00 000000 00 00"),
        ],
        // A 5×4 board at tick 0 with a pace, a new item at (2, 1), a new ground at (3, 1) and a snake at (1, 1).
        vec![
            unhex("06"),
            text("lunar"),
            text(rules),
            unhex("00 05040000 00 04 0ffca0860100"),
            unhex("0402016500 0d0301030166 06 00 010101 01 0101"),
        ],
        // Playing.
        vec![unhex("07 02 01fca0860100 00 01 00")],
        // A message that does not exist yet, with contents.
        vec![unhex("67"), text("hello from the future")],
    ] {
        receive(&mut session, &parts.concat());
    }
    session
}

fn receive(session: &mut Session, bytes: &[u8]) {
    session.receive(Encoding::Binary.decode_server(bytes).unwrap(), 0);
    session.update(0);
}

#[test]
fn it_joins_a_mode_that_it_does_not_know_and_keeps_the_settings_that_it_does() {
    let session = session_with_a_later_server();
    assert_eq!(session.state(), &LinkState::Joined);
    assert_eq!(session.view().unwrap().mode, "lunar");
    assert_eq!(session.roster().setup.skill, Skill::Unknown(0x63));
    assert_eq!(session.roster().players[0].kind, Kind::Unknown(0x64));
    let (board, rules) = session.confirmed().unwrap();
    assert_eq!((rules.edges, rules.step.0, rules.look), (Edges::Walls, 100_000, Rules::default().look));
    assert_eq!(board.items()[&Cell::new(2, 1)].item, Item::Unknown(0x65));
    assert_eq!(board.ground(Cell::new(3, 1)), Ground::Unknown(0x66));
}

#[test]
fn it_eats_an_unknown_item_and_dies_of_an_unknown_cause_without_losing_the_board() {
    let mut session = session_with_a_later_server();
    // The check sum is zlib's, of the bytes that the manual lists, with the new item's and ground's codes.
    receive(&mut session, &unhex("00 01 01 10 da117a97"));
    receive(&mut session, &unhex("00 02 02 000101 03006507"));
    assert_eq!(session.confirmed().unwrap().0.tally(SeatId(0)).score, 7);
    receive(&mut session, &unhex("00 03 02 000101 070068030100"));

    let events: Vec<_> = std::iter::from_fn(|| session.poll_event()).collect();
    assert!(events.iter().any(|event| matches!(event, Event::Ate { item: Item::Unknown(0x65), .. })));
    assert_eq!(session.review(SeatId(0)).unwrap().death.cause, Cause::Unknown(0x68));
    assert_eq!(session.confirmed().unwrap().0.tick().0, 3);
    assert!(std::iter::from_fn(|| session.poll_send()).all(|message| message != ClientMessage::Resync));
}

#[test]
fn it_goes_by_the_advice_in_a_goodbye_whose_reason_it_does_not_know() {
    let [mut for_good, mut for_now] = [(); 2].map(|()| session_with_a_later_server());
    receive(&mut for_now, &[unhex("0b 69 01"), text("Back after the eclipse.")].concat());
    assert_eq!(for_now.state(), &LinkState::Reconnecting);

    receive(&mut for_good, &[unhex("0b 69 00"), text("The moon is closed.")].concat());
    let LinkState::Ended(Failure::Refused(why)) = for_good.state() else { panic!("{:?}", for_good.state()) };
    assert_eq!((why.reason, &*why.detail), (Reason::Unknown(0x69), "The moon is closed."));
}
