//! How a party plays: how long the dead wait, how rounds between bots are decided, and whether waiting wins.

use crate::evening::{Evening, Round, Script, as_bot};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use snake_protocol::rules::{Cell, Direction, SeatId};
use snake_protocol::wire::{Setup, Skill};
use std::time::Duration;

const MIXED: [Skill; 4] = [Skill::Easy, Skill::Normal, Skill::Normal, Skill::Hard];

/// How long people wait.
#[derive(Debug, Serialize)]
pub struct Waits {
    /// The deaths after which the match went on.
    pub deaths: usize,
    /// The median time from one of those to the first step of the next round.
    pub median_wait_s: f64,
    /// The median length of a round.
    pub median_round_s: f64,
    /// The median length of a match.
    pub median_match_minutes: f64,
}

/// Seats people of mixed skill, who play as easy, normal, normal and hard bots by turns.
pub fn waits(mode: &str, people: usize, rounds: usize, seed: u64) -> anyhow::Result<Waits> {
    let scripts = (0..people).map(|number| as_bot(MIXED[number % MIXED.len()], seed + number as u64));
    let mut evening = Evening::new(setup(mode, 0, Skill::Normal), scripts.collect(), seed)?;
    let (mut waits, mut lengths, mut matches) = (Vec::new(), Vec::new(), Vec::new());
    while lengths.len() < rounds {
        let (played, length) = evening.play_match()?;
        for (round, next) in played.iter().zip(&played[1..]) {
            waits.extend(round.deaths.iter().map(|&(died, _)| next.began.since(died)));
        }
        lengths.extend(played.iter().map(|round| round.ended.since(round.began)));
        matches.push(length / 60);
    }
    Ok(Waits {
        deaths: waits.len(),
        median_wait_s: median(waits),
        median_round_s: median(lengths),
        median_match_minutes: median(matches),
    })
}

/// The share of rounds between so many hard bots that end before any floor has become wall.
pub fn decided_before_walls(mode: &str, bots: u8, rounds: usize, seed: u64) -> anyhow::Result<f64> {
    let rounds = Evening::new(setup(mode, bots, Skill::Hard), Vec::new(), seed)?.play_rounds(rounds)?;
    Ok(share(&rounds, |round| !round.have_walls_moved))
}

/// The share of `survival` rounds that a script wins against so many easy bots.
pub fn wins_against_easy(script: Script, bots: u8, rounds: usize, seed: u64) -> anyhow::Result<f64> {
    let rounds =
        Evening::new(setup("survival", bots, Skill::Easy), vec![script], seed)?.play_rounds(rounds)?;
    Ok(share(&rounds, |round| round.winners == [SeatId(0)]))
}

/// Turns right after every `side` steps. With `in_centre` it first goes to where the walls come last.
pub fn circler(side: u32, in_centre: bool) -> Script {
    let mut circling_since = None;
    Box::new(move |board, _, seat| {
        let Some(snake) = board.snake(seat) else { return Direction::Up };
        let (grid, now) = (board.grid(), board.tick());
        let from_centre = |cell| grid.distance(cell, Cell::new(grid.width / 2, grid.height / 2));
        if now.0 == 0 {
            circling_since = None;
        }
        if circling_since.is_none() && in_centre && from_centre(snake.head()) > 1 {
            let ways = [0, 1, 3].map(|quarters| snake.heading.turned(quarters));
            let nearness = |way: &Direction| board.passage(snake.head(), *way).map_or(u16::MAX, from_centre);
            return ways.into_iter().min_by_key(nearness).unwrap_or(snake.heading);
        }
        let turns = now.since(*circling_since.get_or_insert(now)).is_multiple_of(side);
        snake.heading.turned(turns.into())
    })
}

/// A model of a beginner: plays as the easy bot, and on top of its mistakes misses one press in twenty.
pub fn beginner(seed: u64) -> Script {
    let mut easy = as_bot(Skill::Easy, seed);
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(!seed);
    Box::new(move |board, rules, seat| match board.snake(seat) {
        Some(snake) if dice.random_ratio(1, 20) => snake.heading,
        _ => easy(board, rules, seat),
    })
}

fn setup(mode: &str, bots: u8, skill: Skill) -> Setup {
    Setup { mode: mode.into(), bots, skill, ..Setup::default() }
}

fn share(rounds: &[Round], counts: impl Fn(&Round) -> bool) -> f64 {
    (1000 * rounds.iter().filter(|round| counts(round)).count() / rounds.len().max(1)) as f64 / 1000.0
}

/// In seconds, to a tenth.
fn median(mut spans: Vec<Duration>) -> f64 {
    spans.sort();
    spans.get(spans.len() / 2).map_or(0.0, |span| (span.as_secs_f64() * 10.0).round() / 10.0)
}
