//! What a message costs to apply, so that no server or replay file can hang the client or fill its memory.
//!
//! A few valid bytes can ask for a great deal: six cover the whole board with hazards. Work is counted in
//! moves of one snake by one cell. Every limit is far above what a game reaches on the largest board.

use snake_protocol::rules::{Area, Board, Change, Leg, MAX_SEATS, MAX_SIDE};
use snake_protocol::wire::ServerMessage;

const LARGEST_AREA: usize = MAX_SIDE as usize * MAX_SIDE as usize;
/// The longest message of a game. The snapshot of the fullest board has about a third of this.
const MOST_BYTES: usize = 1 << 20;
const MOST_WORK: usize = 32 * LARGEST_AREA;
/// The most meals, deaths and arrivals in one tick, each of which gets a sound and an effect.
const MOST_EVENTS: usize = 6 * MAX_SEATS as usize;
/// The most cells that all snakes have together. It is more than the board has, since ghosts overlap.
const MOST_SEGMENTS: usize = 2 * LARGEST_AREA;
/// The most figures on the status line, and the most bytes in a name. Both are drawn in every frame.
const LONGEST_LINE: usize = 1024;
const MOST_PEOPLE: usize = 16_384;
/// The work of making an empty board and reading its rules.
const EMPTY_BOARD: usize = 1000;
/// The work of changing one cell's hazards or item, which are kept in ordered maps.
const MAP_ENTRY: usize = 8;

/// A message that asks for more than any game does.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a message asks for more work than any game needs")]
pub(crate) struct TooCostly;

/// Checks a message's length before it is decoded, which can multiply its size by ten or more.
pub(crate) fn check_length(bytes: &[u8]) -> Result<(), TooCostly> {
    within(bytes.len(), MOST_BYTES)
}

/// Checks that a board is small enough to copy and draw in every frame.
pub(crate) fn check_board(board: &Board) -> Result<(), TooCostly> {
    within(segments(board), MOST_SEGMENTS)
}

/// The work of applying a message to `board`.
pub(crate) fn work_of(message: &ServerMessage, board: Option<&Board>) -> Result<usize, TooCostly> {
    let work = match message {
        ServerMessage::Tick(diff) => {
            within(diff.changes.iter().filter(|change| is_event(change)).count(), MOST_EVENTS)?;
            // A check sum reads the ground and the snakes as runs of bytes, and walks the two maps.
            let check = board.map_or(0, |board| {
                board.grid().area() / 128 + segments(board) / 8 + board.items().len() + board.hazards().len()
            });
            work_of_changes(&diff.changes, check)
        }
        ServerMessage::Snapshot(deal) => {
            within(deal.rules.status.len().max(deal.mode.len()), LONGEST_LINE)?;
            within(deal.rules.playlist.iter().map(|entry| entry.len() + 1).sum(), 2 * LONGEST_LINE)?;
            EMPTY_BOARD + work_of_changes(&deal.board.changes, LARGEST_AREA)
        }
        ServerMessage::Roster(roster) => {
            within(roster.players.len(), MAX_SEATS.into())?;
            for player in &roster.players {
                within(player.name.len(), LONGEST_LINE)?;
            }
            roster.players.len()
        }
        ServerMessage::Company(company) => {
            within(company.people.len(), MOST_PEOPLE)?;
            for person in &company.people {
                within(person.name.len().max(person.seats.len()), LONGEST_LINE)?;
            }
            company.people.len()
        }
        other => {
            within(longest_part(other), LONGEST_LINE)?;
            1
        }
    };
    within(work, MOST_WORK)?;
    Ok(work)
}

/// The length of the longest list or text in a message that is kept, and drawn in every frame.
fn longest_part(message: &ServerMessage) -> usize {
    let of_leg = |leg: &Leg| leg.mode.len() + leg.map.as_ref().map_or(0, String::len) + 1;
    match message {
        ServerMessage::Said { speaker, text } => speaker.name.len().max(text.len()),
        ServerMessage::Emoted { speaker, .. } => speaker.name.len(),
        ServerMessage::File(file) => file.name.len(),
        ServerMessage::DealNotes(notes) => notes.route.len(),
        ServerMessage::Titles(titles) => titles.len(),
        ServerMessage::Options(options) => {
            options.playlist.iter().map(of_leg).fold(options.playlist.len(), usize::max)
        }
        ServerMessage::Cup(Some(cup)) => {
            let next: usize = cup.next.iter().map(|it| of_leg(&it.leg) + it.votes.len()).sum();
            next.max(of_leg(&cup.leg)).max(cup.table.len()).max(cup.match_point.len())
        }
        _ => 0,
    }
}

/// `check` is the work of one check sum before the changes.
fn work_of_changes(changes: &[Change], check: usize) -> usize {
    let mut work: usize = 0;
    for change in changes {
        let of_this = match change {
            // It looks at every seat, however few snakes there are.
            Change::Move(steps) => steps.0.len() + usize::from(MAX_SEATS) / 8,
            Change::Path { steps, .. } => steps.0.len(),
            Change::Spawn { cells, .. } => cells.len(),
            Change::Fill { area, .. } => cells_in(*area),
            Change::Hazard { area, .. } => MAP_ENTRY * cells_in(*area),
            Change::Put { .. } | Change::Clear { .. } => MAP_ENTRY,
            // It also reads whatever the changes before it have added.
            Change::Check(_) => check.saturating_add(work / MAP_ENTRY),
            _ => 0,
        };
        work = work.saturating_add(of_this).saturating_add(1);
    }
    work
}

fn is_event(change: &Change) -> bool {
    matches!(change, Change::Eat { .. } | Change::Die(_) | Change::Spawn { .. } | Change::Score { .. })
}

fn cells_in(area: Area) -> usize {
    (area.from.x..=area.to.x).len() * (area.from.y..=area.to.y).len()
}

fn segments(board: &Board) -> usize {
    board.snakes().map(|(_, snake)| snake.cells.len()).sum()
}

fn within(amount: usize, limit: usize) -> Result<(), TooCostly> {
    if amount <= limit { Ok(()) } else { Err(TooCostly) }
}
