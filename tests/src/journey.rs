//! Playing a stage of the journey with a bot in the player's seat.

use anyhow::Context;
use snake_protocol::rules::{Board, Change, Direction, JourneyStage, Rivals, Rules, SeatId};
use snake_protocol::wire::{Setup, Skill};
use snake_room::bots::{Bot, Style};
use snake_room::catalog::Catalog;
use snake_room::game::Game;

const PLAYER: SeatId = SeatId(0);
/// Longer than any stage that is getting anywhere.
const MOST_STEPS: u32 = 5000;

/// Plays a stage once, and returns the figure that its medals go by, if the attempt has one.
///
/// The player is the autopilot in even attempts and the hard bot in odd ones. It boosts whenever it can.
pub fn attempt(stage: &JourneyStage, number: u64) -> anyhow::Result<Option<u32>> {
    let mode = Catalog::default().resolve(&Setup { mode: stage.name.into(), ..Setup::default() })?;
    let rules = &mode.rules;
    let rivals = match rules.bots {
        Some(Rivals::Easy) => Skill::Easy,
        Some(Rivals::Hard) => Skill::Hard,
        _ => Skill::Normal,
    };
    let own_style = if number.is_multiple_of(2) { Style::Autopilot } else { Style::Skill(Skill::Hard) };
    let style = |seat| if seat == PLAYER { own_style } else { Style::Skill(rivals) };
    let seats: Vec<_> = (0..rules.seats).map(|seat| (SeatId(seat), None)).collect();
    let mut bots: Vec<_> =
        seats.iter().map(|&(seat, _)| Bot::new(style(seat), number << 8 | u64::from(seat.0))).collect();
    let mut game = Game::deal(&mode, &seats, number);
    for _ in 0..MOST_STEPS {
        if let Some(winners) = game.winners() {
            let life = game.life(PLAYER);
            return Ok(rules.figure(life.score, life.steps, winners.contains(&PLAYER)));
        }
        if game.has_dash() {
            game.dash(&steer(&mut bots, game.board(), rules)?);
        }
        let turns = steer(&mut bots, game.board(), rules)?;
        let boosts = |seat: &SeatId| bots[seat.index()].wants_boost() || bots.len() == 1;
        let boosters: Vec<_> = seats.iter().map(|&(seat, _)| seat).filter(boosts).collect();
        game.step_and_boost(&turns, &boosters);
    }
    Ok(None)
}

fn steer(bots: &mut [Bot], board: &Board, rules: &Rules) -> anyhow::Result<Vec<Option<Direction>>> {
    let mut seen = board.clone();
    if rules.boost && bots.len() == 1 {
        // A racer would only lose time by turning back for the food that it has dropped.
        for (&cell, _) in board.items().iter().filter(|(_, lying)| lying.until.is_some()) {
            seen.apply(&Change::Clear { cell }).context("clearing a cell")?;
        }
    }
    Ok((0..).map(SeatId).zip(bots).map(|(seat, bot)| Some(bot.steer(&seen, rules, seat, &[]))).collect())
}
