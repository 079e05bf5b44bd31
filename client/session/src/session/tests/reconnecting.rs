//! What a session keeps across a bad link, and what it keeps of a result.

use super::*;
use snake_protocol::wire::{Kind, Outcome, Player, Standing};

const SECOND: u64 = 1_000_000;

fn player(seat: SeatId, name: &str, ready: bool) -> Player {
    Player {
        seat,
        name: name.into(),
        kind: Kind::Person,
        team: None,
        ready,
        away: false,
        owner: false,
        wins: 0,
    }
}

fn roster(players: &[Player]) -> ServerMessage {
    ServerMessage::Roster(Roster { players: players.to_vec(), ..Roster::default() })
}

fn welcome() -> ServerMessage {
    let room = RoomCode::from_number(0);
    ServerMessage::Welcome(Welcome { room, token: "token".into(), time_us: 0, modes: vec![], maps: vec![] })
}

/// Everything that waits to be sent, apart from probes.
fn sent(session: &mut Session) -> Vec<ClientMessage> {
    std::iter::from_fn(|| session.poll_send())
        .filter(|message| !matches!(message, ClientMessage::Probe { .. }))
        .collect()
}

fn in_lobby(is_ready: bool) -> Session {
    let mut session = joined();
    session.receive(roster(&[player(ME, "Ana", is_ready), player(RIVAL, "Ben", false)]), 0);
    session.receive(ServerMessage::Status(Status::default()), 0);
    session
}

/// Gets back into the lobby, and returns what the session then asks for.
fn come_back(session: &mut Session, rival: &str) -> Vec<ClientMessage> {
    assert!(session.poll_dial(SECOND));
    session.opened(SECOND);
    sent(session);
    let roster = roster(&[player(ME, "Ana", false), player(RIVAL, rival, false)]);
    for message in [welcome(), roster, ServerMessage::Status(Status::default())] {
        session.receive(message, SECOND);
    }
    sent(session)
}

#[test]
fn ready_counts_whether_it_was_said_before_during_or_into_an_outage() {
    let mut before = in_lobby(true);
    before.closed(Failure::Lost, 0);
    let mut during = in_lobby(false);
    during.closed(Failure::Lost, 0);
    during.request(ClientMessage::Ready(true));
    let mut into = in_lobby(false);
    into.request(ClientMessage::Ready(true));
    into.closed(Failure::Lost, 0);
    for mut session in [before, during, into] {
        assert!(session.is_ready());
        assert_eq!(come_back(&mut session, "Ben"), [ClientMessage::Ready(true)]);
    }
}

#[test]
fn a_request_waits_out_an_outage_unless_its_seat_has_changed_hands() {
    for (rival, wanted) in
        [("Ben", &[ClientMessage::Kick(RIVAL), ClientMessage::Start][..]), ("Cy", &[ClientMessage::Start])]
    {
        let mut session = in_lobby(false);
        session.closed(Failure::Lost, 0);
        session.request(ClientMessage::Kick(RIVAL));
        session.request(ClientMessage::Start);
        assert_eq!(come_back(&mut session, rival), wanted);
    }
}

#[test]
fn a_welcome_that_comes_just_after_its_attempt_was_given_up_is_used() {
    let mut session = joined();
    session.closed(Failure::Lost, 0);
    assert!(session.poll_dial(SECOND));
    session.opened(SECOND);
    assert!(!session.poll_dial(14 * SECOND));
    session.receive(welcome(), 14 * SECOND);
    assert_eq!(session.state(), &LinkState::Joined);
    assert!(!session.poll_dial(20 * SECOND));
}

#[test]
fn being_replaced_by_its_own_stray_attempt_is_mended_but_another_window_is_left_the_seat() {
    let replaced = || ServerMessage::Goodbye(Goodbye::new(Reason::Replaced, ""));
    let mut session = joined();
    session.closed(Failure::Lost, 0);
    assert!(session.poll_dial(SECOND));
    assert!(!session.poll_dial(14 * SECOND));
    assert!(session.poll_dial(15 * SECOND));
    session.receive(welcome(), 15 * SECOND);
    session.receive(replaced(), 16 * SECOND);
    assert!(session.poll_dial(17 * SECOND));
    session.receive(welcome(), 17 * SECOND);
    session.receive(replaced(), 18 * SECOND);
    assert!(matches!(session.state(), LinkState::Ended(_)));
}

#[test]
fn a_page_that_sleeps_in_the_middle_of_reconnecting_does_not_give_up_on_waking() {
    let mut session = joined();
    session.closed(Failure::Lost, 0);
    session.update(SECOND);
    assert!(session.poll_dial(SECOND));
    session.closed(Failure::NoAnswer, 2 * SECOND);
    session.update(300 * SECOND);
    assert!(session.poll_dial(300 * SECOND));
    session.closed(Failure::NoAnswer, 301 * SECOND);
    assert_eq!(session.state(), &LinkState::Reconnecting);
}

#[test]
fn a_quiet_player_is_heard_at_least_once_a_second_even_at_ten_frames_a_second() {
    let mut session = joined();
    let mut last_heard = 0;
    for now in (0..20 * SECOND).step_by(100_003) {
        session.update(now);
        while let Some(message) = session.poll_send() {
            if let ClientMessage::Probe { sequence, .. } = message {
                session.receive(ServerMessage::Pong { sequence, time_us: now }, now);
                assert!(now - last_heard <= SECOND, "silent from {last_heard} to {now}");
                last_heard = now;
            }
        }
    }
    assert!(last_heard >= 19 * SECOND);
}

#[test]
fn on_a_server_that_names_no_finishers_a_result_keeps_its_names_and_is_not_a_newcomers() {
    let standing = |seat| Standing { seat, score: 0, foods: 0, length: 1, steps: 1, wins: 0 };
    let outcome = Outcome { winners: vec![RIVAL], standings: vec![standing(RIVAL), standing(ME)] };
    let over =
        ServerMessage::Status(Status { phase: Phase::GameOver, outcome: Some(outcome), ..Status::default() });
    let names = |session: &Session| -> Vec<_> {
        session.finishers().iter().map(|it| (it.name.clone(), it.yours)).collect()
    };

    let mut loser = in_lobby(false);
    let replaced_winner = roster(&[player(ME, "Ana", false), player(RIVAL, "Cy", false)]);
    for message in [over.clone(), replaced_winner.clone(), over.clone()] {
        loser.receive(message, 0);
    }
    assert_eq!(names(&loser), [("Ben".into(), false), ("Ana".into(), true)]);

    let mut newcomer = Session::new(Hello::default(), None);
    for message in
        [welcome(), ServerMessage::Seats { seats: vec![RIVAL], owner: false }, replaced_winner, over]
    {
        newcomer.receive(message, 0);
    }
    assert_eq!(names(&newcomer), [("Ana".into(), false)]);
}

fn offer_names(session: &mut Session) {
    let requests = vec!["rename".to_owned(), "sit".to_owned()];
    session.receive(ServerMessage::Offers(Offers { requests, ..Offers::default() }), 0);
}

#[test]
fn a_name_from_before_sitting_down_again_is_not_said_again() {
    let mut session = in_lobby(false);
    offer_names(&mut session);
    session.request(ClientMessage::Rename(vec!["Ann".into()]));
    session.request(ClientMessage::Sit(vec!["Bob".into()]));
    session.closed(Failure::Lost, 0);
    assert_eq!(come_back(&mut session, "Ben"), []);
}

#[test]
fn a_request_that_was_not_offered_is_not_sent_after_an_outage_either() {
    let mut session = in_lobby(false);
    session.request(ClientMessage::Rename(vec!["Ann".into()]));
    session.closed(Failure::Lost, 0);
    assert_eq!(come_back(&mut session, "Ben"), []);
}

#[test]
fn a_watcher_becomes_a_player_only_once_there_is_a_seat() {
    let mut session = in_lobby(false);
    offer_names(&mut session);
    session.receive(ServerMessage::Seats { seats: Vec::new(), owner: false }, 0);
    session.request(ClientMessage::Sit(vec!["Bob".into()]));
    assert!(session.names().is_empty());
    session.receive(ServerMessage::Seats { seats: vec![ME], owner: false }, 0);
    assert_eq!(session.names(), ["Bob"]);
}
