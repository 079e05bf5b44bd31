//! Things that happen once, and drive sound, effects and notices.

use snake_protocol::rules::{Board, Cell, Change, Death, Item, SeatId};
use snake_protocol::wire::{Emote, Goodbye, Phase, Ranking, Speaker};

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    /// A snake ate.
    Ate { seat: SeatId, item: Item, cell: Cell, points: u16 },
    /// A snake died. `body` is where it lay, head first.
    Died { death: Death, body: Vec<Cell> },
    /// A snake appeared in a running game.
    Spawned { seat: SeatId, cell: Cell },
    /// A head went into the portal `entry`.
    Portal { seat: SeatId, entry: Cell },
    /// A new board replaced the old one.
    Dealt,
    /// The room entered a phase.
    Phase(Phase),
    /// A local player's result is on disk.
    Saved { seat: SeatId, score: u32, best: bool },
    /// The server cannot save scores.
    NotSaved,
    /// A request was turned down.
    Denied(Goodbye),
    /// The server closed the connection, for a reason that may pass.
    Interrupted(Goodbye),
    /// The connection is back, with the same seats and score.
    Resumed,
    /// The connection is back in the same room, with new seats: it came too late, or someone else brought the room back.
    Rejoined,
    /// The server restarted or the room is gone, so the game starts afresh.
    Restarted,
    /// The server says whether a local player's result ranks.
    Ranking(Ranking),
    /// The local players were made watchers for being idle.
    Benched,
    /// The server's host has a line for everyone.
    Announcement(String),
    /// A seat scored by a kill.
    Scored { seat: SeatId, points: u32 },
    /// Somebody who is not muted showed an emote.
    Emoted { speaker: Speaker, emote: Emote },
    /// Somebody who is not muted said a line.
    Said { speaker: Speaker, text: String },
}

impl Event {
    /// The event that a change stands for, given the board just before it.
    pub(crate) fn of(board: &Board, change: &Change) -> Option<Self> {
        Some(match *change {
            Change::Eat { seat, item, points } => {
                Self::Ate { seat, item, cell: board.snake(seat)?.head(), points }
            }
            Change::Die(death) => {
                Self::Died { death, body: board.snake(death.seat)?.cells.iter().copied().collect() }
            }
            Change::Spawn { seat, ref cells, .. } => Self::Spawned { seat, cell: *cells.first()? },
            Change::Score { seat, score, .. } if score > board.tally(seat).score => {
                Self::Scored { seat, points: score - board.tally(seat).score }
            }
            _ => return None,
        })
    }

    /// The passages through portals in a board's latest tick.
    pub(crate) fn portals(board: &Board) -> impl Iterator<Item = Self> {
        board.snakes().filter_map(|(seat, snake)| {
            let entry = board.grid().beside(snake.came_from?, snake.heading)?;
            (entry != snake.head()).then_some(Self::Portal { seat, entry })
        })
    }
}
