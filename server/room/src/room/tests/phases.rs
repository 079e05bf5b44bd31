//! From the lobby through rounds and pauses to a rematch.

use super::*;

#[test]
fn the_others_can_start_although_one_player_never_gets_ready() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(BOB, ClientMessage::Ready(true));
    table.wait(19 * SECOND);
    assert_eq!(table.status().phase, Phase::Lobby);
    table.wait(2 * SECOND);
    assert_eq!(table.status().phase, Phase::Countdown);

    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(BOB, ClientMessage::Start);
    assert_eq!(table.denials(), [(BOB, Reason::NotYours)]);
    table.say(ADA, ClientMessage::Start);
    assert_eq!(table.status().phase, Phase::Countdown);
}

#[test]
fn a_lobby_gives_a_dropped_player_time_to_come_back() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Ready(true));
    table.cut(BOB);
    table.wait(19 * SECOND);
    assert_eq!(table.status().phase, Phase::Lobby);
    table.wait(2 * SECOND);
    assert_eq!(table.status().phase, Phase::Countdown);
}

#[test]
fn one_ready_player_is_enough_in_quick_play() {
    let mut table = Table::quick_play("survival", &[ADA, BOB, EVE]);
    table.say(EVE, ClientMessage::Ready(true));
    table.wait(21 * SECOND);
    assert_eq!(table.status().phase, Phase::Countdown);
}

#[test]
fn a_match_runs_through_its_rounds_to_a_rematch_and_latecomers_wait_for_the_next_round() {
    let mut table = Table::new(
        Setup { mode: "survival".into(), bots: 1, skill: Skill::Hard, ..Setup::default() },
        &[ADA],
    );
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    table.join(BOB).unwrap();
    assert_eq!(table.room.board().snakes().count(), 2);
    table.until_phase(Phase::RoundOver);
    table.until_phase(Phase::Countdown);
    assert_eq!((table.status().round, table.room.board().snakes().count()), (2, 3));

    table.until_phase(Phase::GameOver);
    let outcome = table.status().outcome.unwrap();
    assert_eq!((&outcome.winners[..], outcome.standings[0].wins), (&[SeatId(1)][..], 3));
    assert!(outcome.standings[0].score >= 30 && table.results.len() == 2);
    table.all_say(&ClientMessage::Ready(true));
    assert_eq!((table.status().phase, table.status().round), (Phase::Countdown, 1));
    assert!(table.players().iter().all(|player| player.wins == 0));
}

#[test]
fn endless_shows_the_crash_and_starts_again_by_itself() {
    let mut table = Table::of("endless", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    while let Some((_, heading)) = table.snake(0) {
        table.turn(ADA, 0, heading.turned(1));
        table.wait(SECOND / 7);
    }
    table.wait(SECOND);
    assert_eq!(table.status().phase, Phase::GameOver);
    table.wait(SECOND);
    assert!(table.status().phase == Phase::Countdown && table.snake(0).is_some() && table.results[0].ranked);
}

#[test]
fn a_pause_between_rounds_holds_the_next_one() {
    let mut table =
        Table::new(Setup { mode: "survival".into(), solo: true, bots: 1, ..Setup::default() }, &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::RoundOver);
    table.say(ADA, ClientMessage::Pause(true));
    table.wait(60 * SECOND);
    assert_eq!((table.status().phase, table.status().round), (Phase::Paused, 2));
    table.say(ADA, ClientMessage::Pause(false));
    table.until_phase(Phase::Playing);
}
