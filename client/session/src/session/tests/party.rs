//! Boost, wishes and muting.

use super::*;
use snake_protocol::rules::built_in_mode;
use snake_protocol::wire::{Emote, Outfit, Speaker};

/// Our snake is long enough to boost.
fn hunting() -> Session {
    let mut session = joined();
    let cells = (0..8).rev().map(|x| Cell::new(x, 5)).collect();
    let snake = Change::Spawn { seat: ME, cells, heading: Right, length: Some(8) };
    let changes = vec![Change::Pace { step_us: STEP_US as u32 }, snake, spawn(RIVAL, 9)];
    let mut rules = built_in_mode("hunt").unwrap().clone();
    rules.step = Micros(STEP_US as u32);
    let board = Snapshot { grid: Grid::plain(40, 20, false), tick: Tick(0), changes };
    session
        .receive(ServerMessage::Snapshot(Box::new(Deal { mode: "hunt".into(), rules, par: None, board })), 0);
    session.receive(ServerMessage::Status(session.status().clone()), 0);
    session.update(0);
    session
}

fn sent(session: &mut Session) -> Vec<ClientMessage> {
    let all = std::iter::from_fn(|| session.poll_send());
    all.filter(|message| !matches!(message, ClientMessage::Hello(_) | ClientMessage::Probe { .. })).collect()
}

fn offer(session: &mut Session, requests: &[&str]) {
    let requests = requests.iter().map(|&name| name.to_owned()).collect();
    session.receive(ServerMessage::Offers(Offers { requests, ..Offers::default() }), 0);
}

#[test]
fn a_boosting_head_goes_twice_as_fast_and_never_jumps() {
    let mut session = hunting();
    let mut places = Vec::new();
    for frame in 0..60 {
        let now = Moment::from_micros(frame * 10_000);
        session.boost_at(0, frame < 30, now);
        session.update_at(now);
        let view = session.view().unwrap();
        places.push(view.head_position(view.board.snake(ME).unwrap()).0 + view.pose(ME).drift.0);
    }
    let tenths_of_cells: Vec<i32> =
        places.windows(2).map(|pair| ((pair[1] - pair[0]) * 10.0).round() as i32).collect();
    assert!(tenths_of_cells.iter().all(|tenths| (0..=2).contains(tenths)), "{tenths_of_cells:?}");
    assert_eq!((&tenths_of_cells[12..30], &tenths_of_cells[45..]), (&[2; 18][..], &[1; 14][..]));
    let switches = sent(&mut session);
    assert!(matches!(
        switches[..],
        [ClientMessage::Boost { held: true, .. }, ClientMessage::Boost { held: false, .. }]
    ));
}

#[test]
fn a_boosting_snake_turns_in_either_cell_of_a_step() {
    for (pressed_us, cell, is_for_dash) in
        [(110_000, Cell::new(8, 5), true), (160_000, Cell::new(9, 5), false)]
    {
        let mut session = hunting();
        session.boost_at(0, true, Moment::START);
        run(&mut session, pressed_us);
        assert_eq!(head(&session, ME), cell);
        session.press(0, Down, pressed_us).unwrap();
        assert_eq!(matches!(sent(&mut session).last(), Some(ClientMessage::DashTurn { .. })), is_for_dash);
        run(&mut session, 300_000);
        assert_eq!(head(&session, ME).x, cell.x);
    }
}

#[test]
fn nothing_is_sent_that_was_not_offered_and_a_wish_is_sent_once_it_is() {
    let mut session = joined();
    let dress = ClientMessage::Dress(vec![Outfit { colour: 3, pattern: 1 }]);
    session.request(dress.clone());
    session.request(ClientMessage::Say("hello".into()));
    session.boost_at(0, true, Moment::START);
    assert_eq!(sent(&mut session), []);
    offer(&mut session, &["dress"]);
    session.request(ClientMessage::Emote(Emote::Wow));
    assert_eq!(sent(&mut session), [dress]);
}

#[test]
fn a_watcher_whose_turn_has_come_plays_under_the_names_that_waited() {
    let mut session = joined();
    offer(&mut session, &["queue"]);
    session.receive(ServerMessage::Seats { seats: Vec::new(), owner: false }, 0);
    session.request(ClientMessage::Queue(vec!["Eve".into()]));
    session.receive(ServerMessage::Seats { seats: vec![ME], owner: false }, 0);
    assert_eq!(session.names(), ["Eve"]);
    assert_eq!(sent(&mut session).len(), 1);
}

#[test]
fn a_muted_member_is_not_heard() {
    let mut session = joined();
    session.set_muted(MemberTag(1), true);
    for id in [1, 2].map(MemberTag) {
        let speaker = Speaker { id, name: "Eve".into(), seat: None };
        session.receive(ServerMessage::Emoted { speaker: speaker.clone(), emote: Emote::Wow }, 0);
        session.receive(ServerMessage::Said { speaker, text: "hi".into() }, 0);
    }
    let heard = events(&mut session);
    assert!(
        matches!(&heard[..], [Event::Emoted { speaker, .. }, Event::Said { .. }] if speaker.id == MemberTag(2))
    );
}

#[test]
fn an_outfit_that_this_version_cannot_draw_is_that_of_the_seat() {
    let mut session = joined();
    let [known, unknown] = [9, 99].map(|colour| Outfit { colour, pattern: 2 });
    session.receive(ServerMessage::Outfits(vec![(ME, known), (RIVAL, unknown)]), 0);
    let view = session.view().unwrap();
    assert_eq!([view.outfit(ME), view.outfit(RIVAL)], [known, Outfit::of_seat(RIVAL)]);
}
