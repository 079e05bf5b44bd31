//! The daily game, and help with a puzzle.

use super::*;
use snake_protocol::rules::Change;
use snake_protocol::wire::{DealNotes, Help};

const DAY: u32 = 20_815;

fn daily(day: u32, autopilot: bool, seed: u64) -> Table {
    let setup = Setup { mode: "daily".into(), solo: true, autopilot, ..Setup::default() };
    let mut table = Table::new(setup, &[]);
    table.room.rng = SeededRng::seed_from_u64(seed);
    table.room.set_date(day);
    table.join(ADA).unwrap();
    table
}

fn notes(table: &Table) -> DealNotes {
    table.latest(ADA, |message| match message {
        ServerMessage::DealNotes(notes) => Some(notes.clone()),
        _ => None,
    })
}

fn help(table: &mut Table, help: Help) {
    table.say(ADA, ClientMessage::Puzzle(help));
    table.wait(SECOND);
}

fn started_puzzle() -> Table {
    let mut table = Table::of("puzzle", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    table
}

fn step(table: &mut Table, direction: Direction) {
    table.turn(ADA, 0, direction);
    table.wait(SECOND);
}

#[test]
fn a_date_has_one_board_in_every_room_and_the_next_date_another() {
    let sum = |day, seed| daily(day, false, seed).room.board().check_sum();
    assert_eq!(sum(DAY, 1), sum(DAY, 2));
    assert_ne!(sum(DAY, 1), sum(DAY + 1, 1));
}

#[test]
fn a_lobby_from_before_midnight_is_dealt_again_and_a_game_keeps_the_date_of_its_deal() {
    let mut table = daily(DAY, false, 1);
    table.room.set_date(DAY + 1);
    table.say(ADA, ClientMessage::Ready(true));
    assert_eq!(table.room.board().check_sum(), daily(DAY + 1, false, 2).room.board().check_sum());
    table.restart_and_resume();
    table.room.set_date(DAY + 2);
    table.say(ADA, ClientMessage::Pause(false));
    table.until_phase(Phase::GameOver);
    assert_eq!(
        (notes(&table).day, table.results[0].day, table.results[0].ranked),
        (Some(DAY + 1), Some(DAY + 1), true)
    );
}

#[test]
fn the_daily_game_replaces_each_food_that_is_eaten() {
    let mut table = daily(DAY, true, 1);
    table.say(ADA, ClientMessage::Ready(true));
    table.until(|table| table.room.board().foods_eaten() == 10);
    let ticks = table.inbox(ADA).iter().filter_map(|message| match message {
        ServerMessage::Tick(diff) => Some(&diff.changes),
        _ => None,
    });
    assert_eq!(ticks.flatten().filter(|change| matches!(change, Change::Put { .. })).count(), 10);
}

#[test]
fn undo_takes_back_one_move_even_a_fatal_one_and_retry_all_of_them() {
    let mut table = started_puzzle();
    let mut sums = vec![table.room.board().check_sum()];
    while table.status().phase == Phase::Playing {
        step(&mut table, Direction::Up);
        sums.push(table.room.board().check_sum());
    }
    table.restart_and_resume();
    help(&mut table, Help::Undo);
    assert_eq!(
        (table.status().phase, table.room.board().check_sum()),
        (Phase::Playing, sums[sums.len() - 2])
    );
    step(&mut table, Direction::Up);
    assert_eq!((table.status().phase, table.results.len()), (Phase::GameOver, 1), "a deal counts once");
    help(&mut table, Help::Retry);
    assert_eq!(table.room.board().check_sum(), sums[0]);
    assert!(table.rankings(ADA).contains(&(Some(Unranked::Helped), true)));
}

#[test]
fn the_route_wins_at_par_and_does_not_rank_but_the_next_deal_does() {
    let mut table = started_puzzle();
    help(&mut table, Help::Route);
    for pair in notes(&table).route.windows(2) {
        let direction = table.room.board().grid().direction(pair[0], pair[1]).unwrap();
        step(&mut table, direction);
    }
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    assert_eq!(notes(&table).route, []);
    table.say(ADA, ClientMessage::Leave);
    let [helped, ..] = &table.results[..] else { panic!("no result") };
    assert_eq!((helped.won, helped.steps, helped.ranked), (true, 0, false));
    assert!(table.results[1..].iter().all(|result| result.ranked));
}

#[test]
fn a_friend_who_types_the_number_gets_the_same_puzzle() {
    let mut first = started_puzzle();
    let dealt = first.room.board().check_sum();
    assert_eq!(notes(&first).number, None, "the route could be looked up");
    while first.status().phase == Phase::Playing {
        step(&mut first, Direction::Up);
    }
    let mut friend = started_puzzle();
    help(&mut friend, Help::Deal(7));
    assert_ne!(friend.room.board().check_sum(), dealt);
    help(&mut friend, Help::Deal(notes(&first).number.unwrap()));
    assert_eq!(friend.room.board().check_sum(), dealt);
    assert_eq!(friend.rankings(ADA).last(), Some(&(Some(Unranked::Helped), false)));
    help(&mut friend, Help::Deal(1_000_000));
    assert_eq!(friend.denials(), [(ADA, Reason::NotFound)]);
}

#[test]
fn there_is_no_help_in_company_or_against_a_clock() {
    for mut table in [Table::of("puzzle", &[ADA, BOB]), Table::of("classic", &[ADA])] {
        help(&mut table, Help::Route);
        assert_eq!(table.denials(), [(ADA, Reason::NotYours)]);
    }
}
