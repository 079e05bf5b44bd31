//! Starts, food, respawns, the closing board and verdicts.

use super::*;
use crate::bots::{Bot, Style};
use crate::catalog::Catalog;
use snake_protocol::rules::Cell;
use snake_protocol::rules::{Ground, Item, Map, built_in_mode};
use snake_protocol::wire::{Setup, Skill};
use std::collections::BTreeSet;

const ME: SeatId = SeatId(0);
const RIVAL: SeatId = SeatId(1);

fn mode(settings: &str, drawing: Option<&str>) -> Mode {
    let preset = |name: &str| built_in_mode(name).cloned();
    let map = drawing.map(|drawing| Map::parse(&drawing.replace(' ', "\n")).unwrap());
    Mode::new("test", Rules::parse(&settings.replace("; ", "\n"), preset).unwrap(), map.as_ref()).unwrap()
}

fn deal(mode: &Mode, players: u8, seed: u64) -> Game {
    let players: Vec<_> = (0..players).map(|n| (SeatId(n), mode.rules.teams.then_some(n % 2))).collect();
    Game::deal(mode, &players, seed)
}

fn deaths(changes: &[Change]) -> Vec<(SeatId, Cause)> {
    let death = |change: &Change| {
        if let Change::Die(death) = change { Some((death.seat, death.cause)) } else { None }
    };
    changes.iter().filter_map(death).collect()
}

/// Plays some steps in which nobody turns.
fn idle(game: &mut Game, steps: usize) {
    for _ in 0..steps {
        game.step(&[]);
    }
}

/// Plays a step with a bot in every seat.
fn play(game: &mut Game, bots: &mut [Bot]) -> Vec<Change> {
    let steer = |(seat, bot): (u8, &mut Bot)| Some(bot.steer(&game.board, &game.rules, SeatId(seat), &[]));
    let turns: Vec<_> = (0..).zip(bots).map(steer).collect();
    game.step(&turns)
}

#[test]
fn every_start_on_every_map_survives_a_second_without_input() {
    let catalog = Catalog::default();
    for name in catalog.mode_names().into_iter().filter(|name| !name.starts_with("battlesnake")) {
        for map in catalog.map_names().into_iter().map(Some).chain([None]) {
            let mode =
                catalog.resolve(&Setup { mode: name.clone(), map: map.clone(), ..Setup::default() }).unwrap();
            for players in (1..=mode.rules.seats).filter(|&players| players <= 9 || players > 62) {
                let mut game = deal(&mode, players, players.into());
                let second = mode.rules.steps_per_second(game.board());
                idle(&mut game, second);
                assert_eq!(
                    game.board.snakes().count(),
                    usize::from(players),
                    "{name} on {map:?} for {players}"
                );
            }
        }
    }
}

#[test]
fn all_heads_start_on_one_colour_so_that_any_two_can_meet() {
    let catalog = Catalog::default();
    for name in catalog.mode_names() {
        for map in catalog.map_names().into_iter().map(Some).chain([None]) {
            let mode =
                catalog.resolve(&Setup { mode: name.clone(), map: map.clone(), ..Setup::default() }).unwrap();
            for players in (2..=mode.rules.seats).filter(|_| mode.rules.format != Format::Respawn) {
                let board = deal(&mode, players, players.into()).board;
                let colours: BTreeSet<_> =
                    board.snakes().map(|(_, snake)| starts::is_dark(snake.head())).collect();
                assert_eq!(colours.len(), 1, "{name} on {map:?} for {players}");
            }
        }
    }
}

#[test]
fn levels_starts_where_its_model_does() {
    let game = deal(&mode("preset = 'levels'", None), 1, 0);
    let snake = game.board.snake(ME).unwrap();
    assert_eq!(snake.cells, [49, 50, 51, 52].map(|x| Cell::new(x, 3)));
    assert_eq!(snake.heading, Direction::Left);
}

#[test]
fn starts_are_symmetric_and_teams_face_each_other() {
    let mode = mode("preset = 'teams'", None);
    let mut sides = BTreeSet::new();
    for (players, seed) in
        [2, 4, 6, 8].into_iter().flat_map(|players| (0..5).map(move |seed| (players, seed)))
    {
        let game = deal(&mode, players, seed);
        let team_of = |team| game.board.snakes().filter(move |(seat, _)| seat.0 % 2 == team);
        let cells = |team| team_of(team).flat_map(|(_, snake)| snake.cells.clone());
        let turned: BTreeSet<_> = cells(0).map(|cell| Cell::new(35 - cell.x, 27 - cell.y)).collect();
        assert_eq!(turned, cells(1).collect());
        let is_left: BTreeSet<_> = team_of(0).map(|(_, snake)| snake.head().x < 18).collect();
        assert_eq!(is_left.len(), 1);
        sides.extend(is_left);
    }
    assert_eq!(sides.len(), 2, "a team always got the same side");
}

#[test]
fn food_lands_on_the_one_free_cell_and_eating_it_wins() {
    let mode = mode("start_length = 5", Some("######## #....>.# ########"));
    for seed in 0..200 {
        let mut game = deal(&mode, 1, seed);
        assert_eq!(game.board.items().keys().collect::<Vec<_>>(), [&Cell::new(6, 1)]);
        game.step(&[]);
        assert_eq!((game.winners(), game.board.uncovered_cells()), (Some(vec![ME]), 0));
    }
}

#[test]
fn every_row_and_column_gets_its_share_of_food() {
    let mode = mode("width = 12; height = 5", None);
    let (mut columns, mut rows) = ([0; 12], [0; 5]);
    for seed in 0..6000 {
        let cell = *deal(&mode, 0, seed).board.items().keys().next().unwrap();
        columns[usize::from(cell.x)] += 1;
        rows[usize::from(cell.y)] += 1;
    }
    assert!(columns.iter().all(|count| (420..580).contains(count)), "{columns:?}");
    assert!(rows.iter().all(|count| (1080..1320).contains(count)), "{rows:?}");
}

#[test]
fn food_never_lands_where_no_snake_can_reach_it() {
    let walled = mode("food = 50; edges = 'walls'; start_length = 1", Some(">...#.. ....#>. ....#.."));
    let by_portal = mode("food = 50; edges = 'walls'; start_length = 1", Some(">..#... .a.#.a. ...#..."));
    let reaches_right = |game: Game| game.board.items().keys().any(|cell| cell.x > 4);
    assert!(reaches_right(deal(&by_portal, 1, 0)));
    assert!(reaches_right(deal(&walled, 2, 0)));
    assert!(!reaches_right(deal(&walled, 1, 0)));
}

#[test]
fn a_respawn_is_announced_and_in_nobodys_path() {
    let mode = mode("preset = 'arena'; edges = 'walls'; width = 24; height = 20", None);
    let mut arrivals = 0;
    for seed in 0..20 {
        let mut game = deal(&mode, 1, seed);
        for seat in 1..6 {
            game.enter(SeatId(seat));
        }
        for _ in 0..200 {
            let announced: Vec<_> = game.board.arrivals().collect();
            let changes = game.step(&[]);
            for (seat, _) in deaths(&changes) {
                assert!(game.life(seat).steps > 10, "seed {seed}: a new snake died within a second");
            }
            for (seat, new) in game.board.snakes().filter(|&(seat, _)| game.life(seat).steps == 0) {
                arrivals += 1;
                let (cell, heading, at) = (new.head(), new.heading, game.board.tick());
                assert!(announced.contains(&(seat, rules::Arrival { cell, heading, at })));
                for (_, old) in game.board.snakes().filter(|(_, old)| old.came_from.is_some()) {
                    assert!(game.board.grid().ray(old.head(), old.heading).take(10).all(|path| path != cell));
                }
            }
        }
    }
    assert!(arrivals > 400, "{arrivals}");
}

#[test]
fn dying_leaving_and_joining_again_gives_exactly_one_snake() {
    let mode = mode("preset = 'arena'; edges = 'walls'", None);
    for wait in 0..19 {
        let mut game = deal(&mode, 1, wait);
        while deaths(&game.step(&[])).is_empty() {}
        idle(&mut game, wait as usize);
        game.leave(ME);
        game.enter(ME);
        let changes = (0..22).flat_map(|_| game.step(&[]));
        assert_eq!(changes.filter(|change| matches!(change, Change::Spawn { .. })).count(), 1);
    }
}

#[test]
fn leaving_takes_the_snake_or_calls_off_its_arrival() {
    let mut game = deal(&mode("preset = 'arena'", None), 1, 0);
    game.enter(RIVAL);
    game.step(&[]);
    assert_eq!(game.board.arrivals().count(), 1);
    game.leave(ME);
    game.leave(RIVAL);
    assert_eq!(deaths(&game.step(&[])), [(ME, Cause::Left)]);
    idle(&mut game, 50);
    assert_eq!((game.board.arrivals().count(), game.board.snakes().count()), (0, 0));
}

#[test]
fn without_a_wait_a_snake_is_back_in_the_next_step() {
    let mut game = deal(&mode("preset = 'arena'; edges = 'walls'; respawn_ms = 0", None), 1, 0);
    while deaths(&game.step(&[])).is_empty() {}
    assert!(!game.step(&[]).iter().any(|change| matches!(change, Change::Announce { .. })));
    assert_eq!(game.life(ME), Life { length: 5, born: game.board.tick(), ..Life::default() });
}

#[test]
fn part_of_a_dead_snake_becomes_food_that_fades() {
    let settings = "edges = 'walls'; start_length = 9; food = 0; food_from_dead = 34";
    let mut game = deal(&mode(settings, None), 1, 0);
    while deaths(&game.step(&[])).is_empty() {}
    assert_eq!(game.board.items().keys().map(|cell| cell.x).collect::<Vec<_>>(), [17, 20, 23]);
    assert_eq!((game.life(ME).length, game.life(ME).steps, game.winners()), (9, 12, Some(vec![])));
    idle(&mut game, 120);
    assert!(game.board.items().is_empty());
}

#[test]
fn all_three_items_appear_and_fade() {
    let mut game = deal(&mode("preset = 'arena'", None), 0, 0);
    let mut seen = BTreeSet::new();
    for _ in 0..4000 {
        game.step(&[]);
        seen.extend(game.board.items().values().map(|lying| lying.item));
        assert!((6..=8).contains(&game.board.items().len()));
    }
    assert_eq!(seen, Item::KNOWN.iter().copied().collect());
}

#[test]
fn walls_close_in_with_warning_until_the_round_is_over() {
    let mode = mode("preset = 'survival'; close_after = 40; width = 16; height = 12", None);
    let (mut game, mut bots) = (deal(&mode, 1, 0), [Bot::new(Style::Cautious, 0)]);
    let mut history = Vec::new();
    while game.winners().is_none() {
        play(&mut game, &mut bots);
        history.push(game.board.ground(Cell::new(0, 0)));
        assert!(
            game.board.snakes().flat_map(|(_, snake)| &snake.cells).all(|&cell| game.board.is_open(cell))
        );
        assert!(game.board.items().keys().all(|&cell| game.board.is_open(cell)));
    }
    assert_eq!(history[8..40], [&[Ground::Floor][..], &[Ground::Closing; 30], &[Ground::Wall]].concat());
    assert!((130..=265).contains(&history.len()), "{}", history.len());
}

#[test]
fn closing_kills_a_head_and_fills_what_it_cuts_off() {
    let settings = "preset = 'survival'; close_after = 2; start_length = 1; food = 0";
    let mut game = deal(&mode(settings, Some("..>...... .>...#... .....#... .....#... .........")), 2, 0);
    game.step(&[]);
    let changes = game.step(&[]);
    let [(victim, Cause::Closed)] = deaths(&changes)[..] else { panic!("{changes:?}") };
    assert_eq!((game.board.open_cells(), game.winners()), (12, Some(vec![SeatId(1 - victim.0)])));
}

#[test]
fn royale_loses_one_side_at_a_time_until_nothing_is_safe() {
    let mut game = deal(&mode("preset = 'battlesnake-royale'", None), 0, 0);
    let counts: Vec<_> = (0..600).map(|_| (game.step(&[]), game.board.hazards().len()).1).collect();
    assert_eq!((counts[23], counts[24], counts[48], counts[599]), (0, 11, 11, 121));
}

#[test]
fn battlesnake_starts_stacked_in_corners_or_on_sides_with_food_nearby() {
    let mode = mode("preset = 'battlesnake-standard'", None);
    let mut kinds = BTreeSet::new();
    for seed in 0..40 {
        let board = deal(&mode, 4, seed).board;
        assert_eq!(board.items().len(), 5);
        assert!(board.items().contains_key(&Cell::new(5, 5)));
        let from_centre = |cell: Cell| board.grid().distance(cell, Cell::new(5, 5));
        for (_, snake) in board.snakes() {
            assert_eq!((snake.cells.len(), snake.length(), snake.health), (1, 3, 100));
            assert!(board.items().keys().any(|&food| board.grid().distance(food, snake.head()) == 2));
        }
        kinds.insert(board.snakes().map(|(_, snake)| from_centre(snake.head())).collect::<Vec<_>>());
    }
    assert_eq!(kinds, BTreeSet::from([vec![4; 4], vec![8; 4]]));
}

#[test]
fn a_team_wins_together_with_its_dead() {
    let mut game =
        deal(&mode("preset = 'teams'", Some(">.#..... ........ >....... >....... >.#.....")), 4, 0);
    let mut bots = vec![Bot::new(Style::Skill(Skill::Hard), 0); 4];
    let doomed = game.board.snakes().find(|(_, snake)| snake.head().y == 0).unwrap().0;
    game.step(&[]);
    assert_eq!(deaths(&game.step(&[])).len(), 2);
    assert_eq!(game.winners(), None);
    for seat in (0..4).filter(|seat| seat % 2 != doomed.0 % 2) {
        game.leave(SeatId(seat));
    }
    play(&mut game, &mut bots);
    assert_eq!(game.winners(), Some(vec![SeatId(doomed.0 % 2), SeatId(doomed.0 % 2 + 2)]));
}

#[test]
fn in_a_shared_classic_the_score_decides() {
    let mut game = deal(&mode("edges = 'walls'; food = 0", None), 2, 0);
    while game.board.snakes().count() > 0 {
        assert_eq!(game.winners(), None);
        game.step(&[]);
    }
    assert_eq!(game.winners(), Some(vec![]));
    game.board.apply(&Change::Score { seat: RIVAL, score: 1, foods: 1 }).unwrap();
    assert_eq!(game.winners(), Some(vec![RIVAL]));
}

/// The fewest moves that win, by trying every game.
fn fewest_moves(game: &Game) -> u16 {
    let step = |game: &Game, way| {
        let mut next = game.clone();
        next.step(&[Some(way)]);
        next
    };
    match game.winners() {
        Some(winners) => {
            if winners.is_empty() {
                u16::MAX
            } else {
                0
            }
        }
        None => {
            Direction::ALL.map(|way| fewest_moves(&step(game, way))).iter().min().unwrap().saturating_add(1)
        }
    }
}

#[test]
fn par_is_what_trying_every_game_finds() {
    let mode = mode("preset = 'puzzle'; width = 4; height = 4", None);
    for seed in 0..25 {
        let game = deal(&mode, 1, seed);
        assert_eq!(game.par(), Some(fewest_moves(&game)), "seed {seed}");
    }
}

#[test]
fn the_autopilot_wins_every_classic() {
    for (name, seeds) in [("classic", 5), ("endless", 10), ("pocket", 20), ("levels", 100), ("puzzle", 500)] {
        let mode = mode(&format!("preset = '{name}'"), None);
        for seed in 0..seeds {
            let (mut game, mut bots) = (deal(&mode, 1, seed), [Bot::new(Style::Autopilot, seed)]);
            while game.winners().is_none() {
                play(&mut game, &mut bots);
            }
            assert_eq!(game.winners(), Some(vec![ME]), "{name}, seed {seed}");
            assert_eq!(game.par(), (name == "puzzle").then_some(game.life(ME).steps as u16));
            assert_eq!(game.board.uncovered_cells() == 0, mode.rules.foods_to_win == 0);
        }
    }
}

#[test]
fn bots_find_food_through_portals_and_across_edges() {
    for (edges, drawing) in
        [("walls", ">...#.... ....#.... .a..#..a. ....#...."), ("wrap", ">.#... ..#... ..#...")]
    {
        let mode = mode(&format!("edges = '{edges}'; start_length = 1; food = 0"), Some(drawing));
        for skill in [Skill::Normal, Skill::Hard] {
            let (mut game, mut bots) = (deal(&mode, 1, 0), [Bot::new(Style::Skill(skill), 0)]);
            game.board.apply(&Change::Put { cell: Cell::new(5, 1), item: Item::Food, until: None }).unwrap();
            for _ in 0..9 {
                play(&mut game, &mut bots);
            }
            assert_eq!(game.life(ME).foods, 1, "{skill:?} with {edges}");
        }
    }
}
