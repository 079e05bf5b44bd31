//! From keys and gestures, which speak of the screen, to turns on the board.

use crate::board::Orientation;
use crate::context::Context;
use crate::controls::Side;
use crate::screens::room::stay::Stay;
use snake_protocol::rules::{Direction, SeatId, Tick};

/// A turn may wait for so many steps behind earlier ones.
const LONGEST_WAIT: u32 = 2;

/// A turn that local player number `player` asks for.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// Towards a direction on the screen.
    Toward { player: usize, direction: Direction },
    /// To a side of the first player's snake.
    Side(Side),
}

/// The first player's latest turn, which the snake may not have made yet.
#[derive(Clone, Copy)]
struct LatestTurn {
    direction: Direction,
    pressed_on: Tick,
}

#[derive(Default)]
pub(super) struct Steering {
    /// The way up that the board was last drawn.
    pub orientation: Orientation,
    latest: Option<LatestTurn>,
}

impl Steering {
    /// Forgets the latest turn, as when its snake has gone.
    pub(super) fn forget(&mut self) {
        self.latest = None;
    }

    /// Makes a turn, and returns whose snake it turned if it counts.
    pub(super) fn turn(&mut self, turn: Turn, stay: &mut Stay, cx: &mut Context) -> Option<SeatId> {
        let (player, direction) = match turn {
            Turn::Toward { player, direction } => (player, self.orientation.to_board(direction)),
            Turn::Side(Side::Left) => (0, self.course(stay)?.turned(3)),
            Turn::Side(Side::Right) => (0, self.course(stay)?.turned(1)),
        };
        stay.connection.press_at(player, direction, cx.now)?;
        cx.platform.trace(&format!("turn {} {direction:?}", player + 1).to_lowercase());
        let game = stay.game()?;
        if player == 0 {
            self.latest = Some(LatestTurn { direction, pressed_on: game.view.board.tick() });
        }
        game.mine.get(player).copied()
    }

    /// The way that the first player's snake will go once its turns are made.
    fn course(&self, stay: &Stay) -> Option<Direction> {
        let game = stay.game()?;
        let board = &game.view.board;
        let heading = board.snake(*game.mine.first()?)?.heading;
        let waiting = self.latest.filter(|turn| board.tick() <= turn.pressed_on.after(LONGEST_WAIT));
        Some(waiting.map_or(heading, |turn| turn.direction))
    }
}
