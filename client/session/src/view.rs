//! What to draw. Bodies stay on the grid: only the head and the tail slide.

use crate::party::Outfits;
use snake_protocol::rules::{Board, Direction, Rules, SeatId, Snake, Stride};
use snake_protocol::wire::Outfit;
use std::time::Duration;

/// A correction has shrunk to about a third after this long.
const EASE: Duration = Duration::from_millis(55);
/// A correction longer than this many cells went through a portal, and is not eased.
const LONGEST_DRIFT: f32 = 8.0;

/// How one snake is drawn, beyond what the board says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Where its eyes look: the way of a turn that is waiting, or else its heading.
    pub facing: Direction,
    /// How many cells, from the head, are guesses. Always 0 for local players.
    pub unconfirmed: usize,
    /// What is left of a correction, in cells. Add it to the head, and less of it to each cell behind.
    pub drift: (f32, f32),
}

/// How the boosting snakes of a view stand to its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dashes {
    /// The board is the server's. A snake that dashed in its tick slides over both cells.
    Behind,
    /// The board is predicted, and the dashes that follow its tick are still to come.
    Ahead,
    /// The board is predicted, and has those dashes on it.
    Made,
}

/// One frame of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// The mode's name.
    pub mode: String,
    /// Its rules.
    pub rules: Rules,
    /// The fewest moves that win, where that is known.
    pub par: Option<u16>,
    /// The board, with everyone on the same tick.
    pub board: Board,
    /// How far, from 0 to 1, each head has slid out of `came_from` and each tail out of `vacated`.
    /// Where snakes can boost, [`View::slide_of`] has the figure for each.
    pub slide: f32,
    /// Whether the picture has stopped because the server has been silent for too long.
    pub frozen: bool,
    poses: Vec<Pose>,
    pub(crate) dashes: Dashes,
    pub(crate) outfits: Outfits,
}

impl View {
    /// A board at rest.
    pub fn new(mode: String, rules: Rules, par: Option<u16>, board: Board) -> Self {
        let mut view = Self {
            mode,
            rules,
            par,
            board,
            slide: 1.0,
            frozen: false,
            poses: Vec::new(),
            dashes: Dashes::Behind,
            outfits: Outfits::default(),
        };
        view.reset_poses(0);
        view
    }

    /// How to draw a seat's snake.
    pub fn pose(&self, seat: SeatId) -> Pose {
        self.poses.get(seat.index()).copied().unwrap_or(Pose {
            facing: Direction::Right,
            unconfirmed: 0,
            drift: (0.0, 0.0),
        })
    }

    /// How a seat's snake looks.
    pub fn outfit(&self, seat: SeatId) -> Outfit {
        self.outfits.of(seat)
    }

    /// Who wears the crown, in a mode that has one.
    pub fn crown(&self) -> Option<SeatId> {
        self.rules.crowned(&self.board)
    }

    /// [`View::slide`] for one snake, which goes twice as fast if it boosts. Below 0, its head is more than a cell short.
    pub fn slide_of(&self, seat: SeatId) -> f32 {
        self.board.snake(seat).map_or(self.slide, |snake| self.slide_for(snake))
    }

    fn slide_for(&self, snake: &Snake) -> f32 {
        match self.dashes {
            Dashes::Behind if snake.cells_moved > 1 => 2.0 * self.slide - 1.0,
            Dashes::Ahead if snake.is_boosting => (2.0 * self.slide).min(1.0),
            Dashes::Made if snake.is_boosting => (2.0 * self.slide - 1.0).max(0.0),
            _ => self.slide,
        }
    }

    /// The next move that a seat's snake is going to make.
    pub(crate) fn next_stride(&self, seat: SeatId) -> Stride {
        let is_boosting = self.board.snake(seat).is_some_and(|snake| snake.is_boosting);
        if is_boosting && self.dashes != Dashes::Made { Stride::Dash } else { Stride::Step }
    }

    pub(crate) fn pose_mut(&mut self, seat: SeatId) -> &mut Pose {
        if self.poses.len() <= seat.index() {
            self.poses.resize(seat.index() + 1, self.pose(seat));
        }
        &mut self.poses[seat.index()]
    }

    /// Faces every snake its own way, with `unconfirmed` guessed cells.
    pub(crate) fn reset_poses(&mut self, unconfirmed: usize) {
        let headings: Vec<_> = self.board.snakes().map(|(seat, snake)| (seat, snake.heading)).collect();
        for (seat, facing) in headings {
            let pose = self.pose_mut(seat);
            *pose = Pose { facing, unconfirmed, ..*pose };
        }
    }

    /// Keeps each head where it was drawn, now that `corrected` is known for the tick on show.
    pub(crate) fn absorb(&mut self, corrected: &Board) {
        for (seat, snake) in corrected.snakes() {
            let Some(shown) = self.board.snake(seat) else { continue };
            let grid = corrected.grid();
            let (old_x, old_y) = self.head_position(shown);
            let (new_x, new_y) = self.head_position(snake);
            let shortest = |gap: f32, side: u8| {
                let side = f32::from(side);
                if grid.wrap { gap - side * (gap / side).round() } else { gap }
            };
            let gap = (shortest(old_x - new_x, grid.width), shortest(old_y - new_y, grid.height));
            if gap.0.abs() + gap.1.abs() <= LONGEST_DRIFT {
                let drift = &mut self.pose_mut(seat).drift;
                *drift = (drift.0 + gap.0, drift.1 + gap.1);
            }
        }
    }

    pub(crate) fn ease(&mut self, frame: Duration) {
        let kept = (-frame.div_duration_f32(EASE)).exp();
        for Pose { drift, .. } in &mut self.poses {
            *drift = if drift.0.abs() + drift.1.abs() < 0.01 {
                (0.0, 0.0)
            } else {
                (drift.0 * kept, drift.1 * kept)
            };
        }
    }

    /// Where a head is drawn before any drift, in cells.
    pub fn head_position(&self, snake: &Snake) -> (f32, f32) {
        let short = if snake.came_from.is_some() { 1.0 - self.slide_for(snake) } else { 0.0 };
        let head = snake.head();
        let (dx, dy) = snake.heading.offset();
        (f32::from(head.x) - f32::from(dx) * short, f32::from(head.y) - f32::from(dy) * short)
    }
}
