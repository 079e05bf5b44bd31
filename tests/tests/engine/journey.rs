//! The journey's stages and the daily game, as bots play them.

use snake_protocol::rules::{Board, Cell, Change, Medal, SeatId, journey};
use snake_protocol::wire::{Setup, Skill};
use snake_room::bots::{Bot, Style};
use snake_room::catalog::Catalog;
use snake_room::game::Game;
use snake_tests::journey::attempt;

const ME: SeatId = SeatId(0);
const DAY: u64 = 20_816;

#[test]
fn gold_can_be_won_in_every_stage() {
    assert!(journey().len() >= 24);
    for stage in journey() {
        let medal = |number| stage.rules.medal(attempt(stage, number).unwrap()?);
        assert!((0..12).any(|number| medal(number) == Some(Medal::Gold)), "{}", stage.name);
    }
}

/// A food, and the board as it was without it.
struct Dealt {
    cell: Cell,
    before: Board,
}

/// The first foods that a daily game adds while a bot plays it. The bot takes no turn for so many steps.
fn foods(day: u64, style: Style, idle_steps: u32) -> Vec<Dealt> {
    let mode = Catalog::default().resolve(&Setup { mode: "daily".into(), ..Setup::default() }).unwrap();
    let mut game = Game::deal(&mode, &[(ME, None)], day);
    let mut bot = Bot::new(style, 1);
    let mut foods = Vec::new();
    while foods.len() < 25 && game.winners().is_none() {
        let turn =
            (game.board().tick().0 >= idle_steps).then(|| bot.steer(game.board(), &mode.rules, ME, &[]));
        let changes = game.step(&[turn]);
        if let Some(&Change::Put { cell, .. }) =
            changes.iter().find(|change| matches!(change, Change::Put { .. }))
        {
            let mut board = game.board().clone();
            board.apply(&Change::Clear { cell }).unwrap();
            foods.push(Dealt { cell, before: board });
        }
    }
    foods
}

#[test]
fn two_routes_through_the_daily_game_meet_the_same_foods_wherever_the_cells_are_free() {
    let (mut same, mut moved, mut on_other_boards) = (0, 0, 0);
    for day in DAY..DAY + 20 {
        for (one, other) in
            foods(day, Style::Autopilot, 0).iter().zip(foods(day, Style::Skill(Skill::Normal), 3))
        {
            on_other_boards += usize::from(one.before != other.before);
            if one.cell == other.cell {
                same += 1;
            } else {
                assert!(!one.before.is_free(other.cell) || !other.before.is_free(one.cell), "day {day}");
                moved += 1;
            }
        }
    }
    assert!(same > 10 * moved && moved > 0 && on_other_boards > 200, "{same} {moved} {on_other_boards}");
}
