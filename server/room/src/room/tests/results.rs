//! Results that stand, names, and what ranks.

use super::*;
use snake_protocol::wire::Finisher;

fn finishers(table: &Table, link: LinkId) -> Vec<(&str, Option<u8>, bool)> {
    let latest = table.inbox(link).iter().rev().find_map(|message| match message {
        ServerMessage::Finishers(finishers) => Some(finishers),
        _ => None,
    });
    latest.unwrap().iter().map(|Finisher { name, team, yours, .. }| (name.as_str(), *team, *yours)).collect()
}

fn names(table: &Table) -> Vec<&str> {
    table.players().iter().map(|player| player.name.as_str()).collect()
}

/// Plays one arena life as Ada, and returns whether it ranked.
fn life_ranks(mut table: Table) -> bool {
    table.wait(5 * SECOND);
    table.say(ADA, ClientMessage::Leave);
    table.results.iter().find(|result| result.key == KeyHash::of("1")).unwrap().ranked
}

#[test]
fn results_stand_after_the_winner_leaves_and_are_not_the_newcomers() {
    let mut table = Table::of("teams", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.cut(BOB);
    table.until_phase(Phase::GameOver);
    table.resume(BOB).unwrap();
    assert_eq!(finishers(&table, BOB), [("P2", Some(1), true), ("P1", Some(0), false)]);
    table.say(BOB, ClientMessage::Leave);
    table.join(EVE).unwrap();
    assert_eq!(finishers(&table, EVE), [("P2", Some(1), false), ("P1", Some(0), false)]);
    assert_eq!(table.status().outcome.unwrap().winners, [SeatId(1)]);
    assert_eq!(table.players()[1].seat, SeatId(2), "an older client would take the winner's seat for a win");
}

#[test]
fn a_rematch_for_one_leads_to_the_lobby() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.say(BOB, ClientMessage::Leave);
    table.until_phase(Phase::GameOver);
    table.say(ADA, ClientMessage::Ready(true));
    assert_eq!(table.status().phase, Phase::Lobby);
}

#[test]
fn a_new_name_or_listing_leaves_the_match_running_and_other_changes_do_not() {
    let survival = Setup { mode: "survival".into(), ..Setup::default() };
    let mut table = Table::new(survival.clone(), &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.until(|table| table.room.board().tick() == Tick(3));
    let relabelled = Setup { name: "Friday".into(), public: true, ..survival };
    table.say(ADA, ClientMessage::Configure(relabelled.clone()));
    assert_eq!((table.status().phase, table.room.board().tick()), (Phase::Playing, Tick(3)));
    assert_eq!((&*table.room.listing().unwrap().name, &table.roster_for(BOB).setup), ("Friday", &relabelled));
    table.say(ADA, ClientMessage::Configure(relabelled));
    assert_eq!(table.status().phase, Phase::Lobby);
}

#[test]
fn equal_names_are_told_apart_and_a_rename_reaches_the_room_and_the_store() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.wait(3 * SECOND);
    table.say(BOB, ClientMessage::Rename(vec![" p1 ".into()]));
    assert_eq!(names(&table), ["P1", "p1 2"]);
    assert_eq!(table.renamings, [Renaming { key: KeyHash::of("2"), slot: 0, name: "p1".into() }]);
    table.say(BOB, ClientMessage::Rename(vec!["\u{3164}".into()]));
    assert_eq!((names(&table), table.renamings.len()), (vec!["P1", "Player 2"], 1));
}

#[test]
fn a_name_loses_its_number_once_the_one_who_had_it_first_has_left() {
    let mut table = Table::of("survival", &[ADA, BOB, EVE]);
    table.all_say(&ClientMessage::Rename(vec!["João".into()]));
    table.say(ADA, ClientMessage::Leave);
    assert_eq!(names(&table), ["João", "João 3"]);
}

#[test]
fn an_owner_who_removes_their_own_second_window_can_still_come_back() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.greet(EVE, Hello { names: vec!["Tab".into()], key: Some("1".into()), ..Hello::default() }).unwrap();
    table.say(ADA, ClientMessage::Kick(SeatId(2)));
    table.say(ADA, ClientMessage::Leave);
    assert_eq!(table.join(ADA), Ok(()));
}

#[test]
fn a_watcher_can_take_a_free_seat_and_no_other() {
    let small = Setup { mode: "classic".into(), ..Setup::default() };
    let mut table = Table::new(small, &[ADA, BOB]);
    table.greet(EVE, Hello::default()).unwrap();
    table.say(EVE, ClientMessage::Sit(vec!["Eve".into(); 3]));
    assert_eq!(table.denials(), [(EVE, Reason::RoomFull)]);
    table.say(EVE, ClientMessage::Sit(vec!["Eve".into()]));
    assert_eq!((names(&table), table.room.board().snakes().count()), (vec!["P1", "P2", "Eve"], 3));
}

#[test]
fn an_arena_life_ranks_only_among_as_many_rivals_as_everyone_meets() {
    let arena = |bots, skill| Table::new(Setup { bots, skill, ..Setup::default() }, &[ADA]);
    assert!(life_ranks(Table::quick_play("arena", &[ADA])) && life_ranks(arena(4, Skill::Normal)));
    assert!(!life_ranks(arena(1, Skill::Hard)) && !life_ranks(arena(7, Skill::Easy)));

    let mut own_seats = arena(3, Skill::Normal);
    own_seats
        .greet(BOB, Hello { names: vec!["Me".into(); 4], key: Some("1".into()), ..Hello::default() })
        .unwrap();
    assert!(!life_ranks(own_seats));
}

#[test]
fn a_life_stops_ranking_when_its_rivals_leave_or_idle_and_the_player_is_told() {
    for leave in [true, false] {
        let mut table = Table::of("arena", &[]);
        table.join(ADA).unwrap();
        table.greet(BOB, Hello { names: vec!["Bob".into(); 4], ..Hello::default() }).unwrap();
        table.wait(3 * SECOND);
        assert_eq!(table.rankings(ADA), [(Some(Unranked::FewRivals), false), (None, false)]);
        table.inboxes.clear();
        if leave {
            table.say(BOB, ClientMessage::Leave);
        }
        table.wait(50 * SECOND);
        assert!(table.rankings(ADA).contains(&(Some(Unranked::FewRivals), false)));
        table.until(|table| table.snake(0).is_some());
        table.wait(SECOND / 2);
        table.say(ADA, ClientMessage::Leave);
        assert!(!table.results.last().unwrap().ranked);
    }
}

#[test]
fn a_game_that_will_not_rank_says_why_before_and_after() {
    let mut table =
        Table::new(Setup { mode: "levels".into(), speed: 200, solo: true, ..Setup::default() }, &[ADA]);
    assert_eq!(table.rankings(ADA), [(Some(Unranked::Changed), false)]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::GameOver);
    assert_eq!(table.rankings(ADA)[1..], [(Some(Unranked::Changed), true)]);
}

#[test]
fn a_match_that_is_played_out_ranks_for_both() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::GameOver);
    assert_eq!(table.results.iter().map(|result| result.ranked).collect::<Vec<_>>(), [true, true]);
}
