//! Joining, teams, ownership, and dropping out and coming back.

use super::*;

#[test]
fn dying_leaving_and_joining_again_gives_exactly_one_snake() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.until(|table| table.snake(1).is_some());
    table.wait(2 * SECOND);
    while let Some((_, heading)) = table.snake(1) {
        table.turn(BOB, 1, heading.turned(1));
        table.wait(millis(100));
    }
    table.say(BOB, ClientMessage::Leave);
    table.join(BOB).unwrap();
    table.wait(5 * SECOND);
    assert_eq!((table.players().len(), table.room.board().snakes().count()), (2, 2));
}

#[test]
fn teams_are_dealt_evenly_and_friends_can_take_on_the_bots() {
    let setup = Setup { mode: "teams".into(), bots: 2, ..Setup::default() };
    let teams = |table: &Table, kind| -> Vec<u8> {
        table.players().iter().filter(|player| player.kind == kind).flat_map(|player| player.team).collect()
    };
    let mut table = Table::new(setup.clone(), &[ADA, BOB]);
    assert_eq!((teams(&table, Kind::Person), teams(&table, Kind::Bot)), (vec![0, 1], vec![1, 0]));
    table.say(BOB, ClientMessage::SwitchTeam(SeatId(3)));
    assert_eq!((teams(&table, Kind::Person), teams(&table, Kind::Bot)), (vec![0, 0], vec![1, 1]));

    for (bots, people) in [(2, [0, 0]), (0, [0, 1])] {
        let mut table = Table::new(Setup { solo: true, bots, ..setup.clone() }, &[]);
        table.greet(ADA, Hello { names: vec!["Ada".into(), "Bo".into()], ..Hello::default() }).unwrap();
        assert_eq!(
            (teams(&table, Kind::Person), teams(&table, Kind::Bot)),
            (people.into(), vec![1; bots.into()])
        );
    }
}

#[test]
fn ownership_passes_on_and_a_kicked_player_stays_out() {
    let mut table = Table::of("survival", &[ADA, BOB, EVE]);
    table.say(BOB, ClientMessage::Kick(SeatId(2)));
    table.say(ADA, ClientMessage::Leave);
    assert!(table.inbox(BOB).contains(&ServerMessage::Seats { seats: vec![SeatId(1)], owner: true }));
    table.say(BOB, ClientMessage::Kick(SeatId(2)));
    assert_eq!(table.denials(), [(BOB, Reason::NotYours)]);
    assert_eq!(table.closed, [(ADA, Reason::Done), (EVE, Reason::Kicked)]);
    assert_eq!(table.join(EVE), Err(Reason::Kicked));
}

#[test]
fn a_bot_steers_for_a_dropped_player_who_has_30_seconds_to_come_back() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.until(|table| table.snake(1).is_some());
    table.cut(BOB);
    table.wait(29 * SECOND);
    assert!(table.players()[1].away);
    let before = (table.snake(1), table.room.board().tally(SeatId(1)));
    table.resume(BOB).unwrap();
    assert_eq!((table.snake(1), table.room.board().tally(SeatId(1))), before);
    assert!(!table.players()[1].away && before.0.is_some());

    table.cut(BOB);
    table.wait(31 * SECOND);
    assert_eq!(table.resume(BOB), Err(Reason::Expired));
    let bobs: Vec<_> = table.results.iter().filter(|result| result.name == "P2").collect();
    assert!(!bobs.is_empty() && bobs.iter().all(|result| !result.ranked));
}

#[test]
fn a_room_with_no_person_in_it_does_not_tick_and_keeps_its_invite_a_while() {
    let mut table = Table::new(Setup { bots: 3, ..Setup::default() }, &[ADA]);
    table.wait(SECOND);
    table.cut(ADA);
    table.wait(20 * SECOND);
    assert_eq!(table.room.board().tick(), Tick(10));
    table.wait(630 * SECOND);
    assert!(!table.room.is_abandoned());
    table.wait(60 * SECOND);
    assert!(table.room.is_abandoned());
}

#[test]
fn an_invite_still_works_after_its_sender_reloads_the_page() {
    let mut table = Table::new(Setup::default(), &[ADA]);
    table.say(ADA, ClientMessage::Leave);
    table.wait(80 * SECOND);
    assert!(!table.room.is_abandoned());
    table.join(BOB).unwrap();
    assert!(table.players()[0].owner);
    table.say(BOB, ClientMessage::Leave);
    table.wait(91 * SECOND);
    assert!(table.room.is_abandoned());
}

#[test]
fn a_solo_game_waits_ten_minutes_for_its_player() {
    let mut table = Table::of("endless", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    let before = table.snake(0);
    table.cut(ADA);
    table.wait(599 * SECOND);
    table.resume(ADA).unwrap();
    assert_eq!(table.snake(0), before);
    table.cut(ADA);
    table.wait(601 * SECOND);
    assert!(table.room.is_abandoned());
}

#[test]
fn a_bystander_is_told_of_each_coming_and_going_and_of_nothing_private() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.inboxes.clear();
    table.join(EVE).unwrap();
    table.cut(EVE);
    table.resume(EVE).unwrap();
    table.say(EVE, ClientMessage::Start);
    table.say(EVE, ClientMessage::Leave);
    let mut third_seat = Vec::new();
    for message in table.inbox(BOB) {
        match message {
            ServerMessage::Roster(roster) => third_seat.push(roster.players.get(2).map(|eve| eve.away)),
            ServerMessage::Snapshot(_) | ServerMessage::Status(_) => {}
            ServerMessage::Options(_) | ServerMessage::Cup(_) | ServerMessage::Titles(_) => {}
            ServerMessage::Outfits(_) | ServerMessage::Company(_) | ServerMessage::DealNotes(_) => {}
            private => panic!("{private:?}"),
        }
    }
    assert_eq!(third_seat, [Some(false), Some(true), Some(false), None]);
}
