//! When quick play follows the host's rotation.

use super::*;
use crate::Limits;

fn rotate_to(table: &mut Table, mode: &str) {
    let quick_play = Some(Setup { mode: mode.into(), ..Setup::default() });
    table.room.set_limits(Arc::new(Limits { quick_play, ..Limits::default() }), table.now);
    table.wait(Duration::ZERO);
}

fn mode_of(table: &Table) -> String {
    table.room.roster().setup.mode
}

/// Lets time pass, with both players eager to play, until the condition holds.
fn play_until(table: &mut Table, condition: impl Fn(&Table) -> bool) {
    for _ in 0..6000 {
        if condition(table) {
            return;
        }
        table.wait(millis(100));
        table.all_say(&ClientMessage::Ready(true));
    }
    panic!("the room is still in {:?}", table.room.phase());
}

#[test]
fn an_arena_changes_at_once_and_its_lives_count_but_a_players_own_room_stays() {
    let mut quick = Table::quick_play("arena", &[ADA, BOB]);
    quick.wait(millis(1500));
    rotate_to(&mut quick, "arena");
    assert!(quick.results.is_empty());
    rotate_to(&mut quick, "survival");
    assert_eq!((&*mode_of(&quick), quick.results.len(), quick.room.people()), ("survival", 2, 2));

    let mut own = Table::of("arena", &[ADA, BOB]);
    rotate_to(&mut own, "survival");
    assert_eq!(mode_of(&own), "arena");
}

#[test]
fn a_match_is_played_to_its_end_first() {
    let mut table = Table::quick_play("survival", &[ADA, BOB]);
    play_until(&mut table, |table| table.room.phase() == Phase::Playing);
    rotate_to(&mut table, "arena");
    assert_eq!((&*mode_of(&table), table.room.phase()), ("survival", Phase::Playing));
    play_until(&mut table, |table| mode_of(table) == "arena");
    assert!(table.results.iter().filter(|result| result.mode == "survival").count() == 2);
}

#[test]
fn an_arena_that_changed_while_its_player_was_away_goes_on_without_a_lobby() {
    let mut table = Table::quick_play("arena", &[ADA]);
    table.cut(ADA);
    rotate_to(&mut table, "crowd");
    table.resume(ADA).unwrap();
    assert_eq!((&*mode_of(&table), table.room.phase()), ("crowd", Phase::Playing));
}
