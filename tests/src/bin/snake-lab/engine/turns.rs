//! `snake-lab turns`: plays turns recorded from Battlesnake's engine through our step.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use snake_protocol::rules::{
    Board, Cause, Cell, Change, Direction, Edges, Grid, Item, Journal, MAX_SEATS, SeatId, Tick,
    built_in_mode, step,
};
use std::io::{Write, stdin, stdout};

#[derive(Deserialize)]
struct Position {
    ruleset: String,
    width: u8,
    height: u8,
    hazard_damage: u8,
    hazards: Vec<Cell>,
    food: Vec<Cell>,
    snakes: Vec<Contestant>,
}

#[derive(Deserialize)]
struct Contestant {
    id: String,
    health: u8,
    body: Vec<Cell>,
    r#move: Direction,
}

pub(super) fn run() -> Result<()> {
    let mut out = stdout().lock();
    for (number, line) in (1..).zip(stdin().lines()) {
        let line = line.with_context(|| format!("line {number}"))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            writeln!(out, "{}", play(line).with_context(|| format!("line {number}"))?)?;
        }
    }
    Ok(())
}

/// Battlesnake counts rows from the bottom. Keeping its cells as they are turns its board upside down.
fn upside_down(direction: Direction) -> Direction {
    if matches!(direction, Direction::Up | Direction::Down) { direction.opposite() } else { direction }
}

fn play(line: &str) -> Result<Value> {
    let position: Position = serde_json::from_str(line)?;
    let mut rules = built_in_mode(&format!("battlesnake-{}", position.ruleset))
        .cloned()
        .with_context(|| format!("there is no ruleset {:?}", position.ruleset))?;
    rules.hazard_damage = position.hazard_damage;
    let mut board = set_up(&position, rules.edges == Edges::Wrap)?;

    let turns: Vec<_> = position.snakes.iter().map(|snake| Some(upside_down(snake.r#move))).collect();
    let mut journal = Journal::new(&mut board);
    step(&mut journal, &rules, &turns);
    let changes = journal.finish();

    let fate = |(seat, Contestant { id, .. }): (SeatId, &Contestant)| {
        if let Some(snake) = board.snake(seat) {
            let stacked = snake.cells.iter().chain(snake.cells.back().into_iter().cycle());
            let body: Vec<_> = stacked.take(snake.length()).collect();
            return Some(json!({ "id": id, "health": snake.health, "body": body }));
        }
        changes.iter().find_map(|change| match change {
            Change::Die(death) if death.seat == seat => {
                let by = death.by.map(|by| &position.snakes[by.index()].id);
                Some(json!({ "id": id, "eliminated": official_name(death.cause), "by": by }))
            }
            _ => None,
        })
    };
    let snakes: Vec<_> = (0..).map(SeatId).zip(&position.snakes).filter_map(fate).collect();
    let food: Vec<_> = position.food.iter().filter(|cell| board.items().contains_key(cell)).collect();
    Ok(json!({ "food": food, "snakes": snakes }))
}

fn set_up(position: &Position, wrap: bool) -> Result<Board> {
    ensure!(position.snakes.len() <= MAX_SEATS.into(), "there are more than {MAX_SEATS} snakes");
    let mut board = Board::new(Grid::plain(position.width, position.height, wrap), Tick(0))?;
    for &cell in &position.food {
        board.apply(&Change::Put { cell, item: Item::Food, until: None })?;
    }
    for &cell in &position.hazards {
        let layers = board.hazards().get(&cell).map_or(1, |layers| layers.saturating_add(1));
        board.apply(&Change::Hazard { area: cell.into(), layers })?;
    }
    for (seat, snake) in (0..).map(SeatId).zip(&position.snakes) {
        // Stacked entries are growth that is still to come.
        let mut cells = snake.body.clone();
        cells.dedup();
        let length = Some(snake.body.len().try_into()?);
        board.apply(&Change::Spawn { seat, cells, heading: Direction::Up, length })?;
        board.apply(&Change::Health { seat, health: snake.health })?;
    }
    Ok(board)
}

fn official_name(cause: Cause) -> &'static str {
    match cause {
        Cause::Wall => "wall-collision",
        Cause::Itself => "snake-self-collision",
        Cause::Body | Cause::Swap => "snake-collision",
        Cause::Longer | Cause::HeadOn => "head-collision",
        Cause::Starved => "out-of-health",
        other => other.name(),
    }
}
