//! What holds for any rules, map and turns.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snake_protocol::rules::{
    Board, Cause, Cell, Change, Direction, Journal, Map, Rules, SeatId, built_in_modes, dash, step,
};
use snake_protocol::wire::{Diff, Skill, Snapshot};
use snake_server::bots::{Bot, Style};
use snake_server::catalog::Mode;
use snake_server::game::Game;
use std::collections::BTreeSet;

const STEPS: usize = 120;
const SETTINGS: &[&[&str]] = &[
    &["edges = 'wrap'", "edges = 'walls'"],
    &["step_ms = 25", "step_ms = 400"],
    &["start = 'ring'", "start = 'battlesnake'"],
    &["start_length = 1", "start_length = 2", "start_length = 30"],
    &["food = 0", "food = 9", "food = 200"],
    &["food_from_dead = 100"],
    &["items = true"],
    &["growth = 'food'", "growth = 'always'", "growth = 'constrictor'"],
    &["head_on = 'all'"],
    &["solid_tails = true"],
    &["trapped_loses = true"],
    &["full_board_wins = true"],
    &["health = 20"],
    &["respawn_ms = 0", "respawn_ms = 300"],
    &["closing = 'walls'", "closing = 'hazards'"],
    &["close_after = 0", "close_after = 20"],
    &["close_every = 1", "close_every = 9"],
    &["close_per_rival = 0", "close_per_rival = 10"],
    &["boost = true"],
    &["head_swap = 'longer'"],
    &["cells_per_player = 40"],
];

fn rules() -> impl Strategy<Value = Rules> {
    let line = |choices: &&'static [&str]| prop::option::weighted(0.3, select(*choices));
    let lines: Vec<_> = SETTINGS.iter().map(line).collect();
    (select(built_in_modes()), 3..20, 3..20, 1..9, lines).prop_filter_map(
        "settings clash",
        |((_, preset), width, height, seats, lines)| {
            let lines = lines.into_iter().flatten().collect::<Vec<_>>().join("\n");
            let text = format!("preset = ''\nwidth = {width}\nheight = {height}\nseats = {seats}\n{lines}");
            Rules::parse(&text, |_| Some(preset.clone())).ok()
        },
    )
}

fn map() -> impl Strategy<Value = Map> {
    let symbols = select(&b"................................................######~~"[..]);
    let marks = select(&["", "aa", "aabb", "><^v", "aa><"][..]);
    let places = prop::array::uniform4(any::<prop::sample::Index>());
    (3..16_usize, 3..16_usize, prop::collection::vec(symbols, 225), marks, places).prop_filter_map(
        "portals touch",
        |(width, height, mut cells, marks, places)| {
            cells.truncate(width * height);
            for (mark, place) in marks.bytes().zip(places) {
                *place.get_mut(&mut cells) = mark;
            }
            Map::parse(str::from_utf8(&cells.chunks(width).collect::<Vec<_>>().join(&b'\n')).ok()?).ok()
        },
    )
}

fn mode() -> impl Strategy<Value = Mode> {
    (rules(), prop::option::of(map()))
        .prop_filter_map("no room to start", |(rules, map)| Mode::new("random", rules, map.as_ref()).ok())
}

/// Plays a game of bots who sometimes turn at random, come and go. `check` gets the board before each
/// step, the turns, the changes, and the board after.
fn play(mode: &Mode, seed: u64, mut check: impl FnMut(&Board, &[Option<Direction>], Vec<Change>, &Board)) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let seats = mode.rules.seats;
    let dealt = if dice.random() { seats } else { dice.random_range(0..=seats) };
    let players: Vec<_> = (0..dealt).map(|n| (SeatId(n), mode.rules.teams.then_some(n % 2))).collect();
    let mut game = Game::deal(mode, &players, seed);
    assert_eq!(game.board().snakes().count(), players.len());
    let styles = [Style::Autopilot, Style::Skill(Skill::Easy), Style::Skill(Skill::Normal), Style::Cautious];
    let mut bots: Vec<_> = (0..seats).map(|seat| Bot::new(styles[usize::from(seat % 4)], seed)).collect();

    for _ in 0..STEPS {
        let before = game.board().clone();
        let steer = |(seat, bot): (u8, &mut Bot)| match dice.random_range(0..60) {
            way @ 0..4 => Some(Direction::ALL[way]),
            4 => None,
            _ => Some(bot.steer(&before, &mode.rules, SeatId(seat), &[])),
        };
        let turns: Vec<_> = (0..).zip(&mut bots).map(steer).collect();
        match (dice.random_range(0..40), SeatId(dice.random_range(0..seats))) {
            (0, seat) => game.leave(seat),
            (1..5, seat) => game.enter(seat),
            _ => {}
        }
        let boosters: Vec<_> = (0..seats).map(SeatId).filter(|_| dice.random()).collect();
        let mut changes = if game.has_dash() { game.dash(&turns) } else { Vec::new() };
        changes.extend(game.step_and_boost(&turns, &boosters));
        check(&before, &turns, changes, game.board());
        assert!(game.winners().unwrap_or_default().iter().all(|winner| winner.0 < dealt));
    }
}

/// The same board with its seats in the opposite order.
fn mirror(board: &Board, seats: u8) -> Board {
    let mut snapshot = serde_json::to_value(Snapshot::of(board)).unwrap();
    let changes = snapshot["changes"].as_array_mut().unwrap().iter_mut();
    for seat in changes.filter_map(|change| change.as_object_mut()?.values_mut().next()?.get_mut("seat")) {
        *seat = (u64::from(seats) - 1 - seat.as_u64().unwrap()).into();
    }
    serde_json::from_value::<Snapshot>(snapshot).unwrap().board().unwrap()
}

/// Plays the shared step, and returns where and how snakes died.
fn deaths_in_step(board: &mut Board, rules: &Rules, turns: &[Option<Direction>]) -> Vec<(Cell, Cause)> {
    let mut journal = Journal::new(board);
    dash(&mut journal, rules, turns);
    step(&mut journal, rules, turns);
    let mut deaths: Vec<_> =
        Diff::new(journal.tick(), journal.finish()).deaths().map(|d| (d.cell, d.cause)).collect();
    deaths.sort();
    deaths
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(7625),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn diffs_reproduce_the_board_from_a_snapshot_of_any_tick(mode in mode(), seed: u64, from in 0..STEPS as u32) {
        let mut copy = None;
        play(&mode, seed, |before, _, changes, after| {
            if before.tick().0 >= from {
                let copy = copy.get_or_insert_with(|| Snapshot::of(before).board().unwrap());
                Diff::new(after.tick(), changes).apply(copy, |_, _| {}).unwrap();
                assert_eq!(copy, after);
            }
        });
    }

    #[test]
    fn only_ghosts_share_cells_and_nothing_lies_in_a_wall(mode in mode(), seed: u64) {
        // Cells that a ghost has been on, for as long as anything stays on them.
        let mut haunted = BTreeSet::new();
        play(&mode, seed, |before, _, _, board| {
            haunted.retain(|&cell| board.segments(cell) > 0);
            // A dash is part of the tick before the step, so a ghost's last one still passes over bodies.
            for (seat, _) in before.snakes().filter(|(_, snake)| snake.is_boosting && snake.is_ghost(before.tick())) {
                haunted.extend(board.snake(seat).and_then(|snake| snake.cells.get(1)));
            }
            let ghosts = board.snakes().filter(|(_, snake)| snake.is_ghost(board.tick()));
            haunted.extend(ghosts.flat_map(|(_, ghost)| &ghost.cells));
            let mut covered = BTreeSet::new();
            for &cell in board.snakes().flat_map(|(_, snake)| &snake.cells) {
                assert!(board.is_open(cell), "a body in the wall at {cell:?}");
                assert!(covered.insert(cell) || haunted.contains(&cell), "two bodies on {cell:?}");
            }
            assert!(board.items().keys().all(|&cell| board.is_open(cell)));
        });
    }

    #[test]
    fn a_seed_and_the_turns_decide_the_game(mode in mode(), seed: u64) {
        let [first, second] = [(); 2].map(|()| {
            let mut all = Vec::new();
            play(&mode, seed, |_, _, changes, _| all.extend(changes));
            all
        });
        prop_assert_eq!(first, second);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn seat_order_decides_nothing(mode in mode(), seed: u64) {
        let rules = &mode.rules;
        let seats = mode.rules.seats;
        play(&mode, seed, |before, turns, _, _| {
            if before.snakes().count() > 1 {
                let mut board = before.clone();
                let mut mirrored = mirror(before, seats);
                let reversed: Vec<_> = turns.iter().rev().copied().collect();
                assert_eq!(deaths_in_step(&mut board, rules, turns), deaths_in_step(&mut mirrored, rules, &reversed));
                assert_eq!(mirror(&board, seats), mirrored);
            }
        });
    }
}
