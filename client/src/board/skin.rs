//! What tells one snake from another, with colour or without.

use super::viewport::BORDER;
use super::{Figure, Viewport, lay};
use crate::paint::{Canvas, Color, Rect, Theme, inset};
use snake_protocol::rules::{Cell, Direction, Grid, SeatId};
use snake_protocol::wire::{COLOURS, Outfit, PATTERNS};

/// The snakes' colours. Each column is one tone: its colours are equally light, and differ in lightness from the
/// other columns, also with deuteranopia. A room gives the snakes of one tone different patterns.
#[rustfmt::skip]
const PALETTE: [u32; COLOURS as usize] = [
    0x19d7a0, 0xf06619, 0xf9ec4f, 0x066ae4,
    0x58caff, 0xc773ea, 0xe5e8ee, 0xc72b37,
    0xfab01b, 0x4caa36, 0x96f8fb, 0x037d7b,
    0xffa2cc, 0x8897ae, 0xbaf997, 0x98642d,
];
/// Sky blue and orange, which differ in tone.
const TEAM_COLOURS: [u8; 2] = [4, 1];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skin {
    pub color: Color,
    /// Below [`PATTERNS`].
    pub pattern: usize,
    /// Whether it is steered from this computer.
    pub mine: bool,
}

impl Skin {
    pub(crate) fn new(outfit: Outfit, mine: bool, theme: &Theme) -> Self {
        let color = theme.tint(Color::hex(PALETTE[usize::from(outfit.colour % COLOURS)]));
        Self { color, pattern: (outfit.pattern % PATTERNS).into(), mine }
    }

    /// The skin of a seat in a game. Teams share a colour.
    pub(crate) fn of(seat: SeatId, outfit: Outfit, team: Option<u8>, mine: bool, theme: &Theme) -> Self {
        let by_seat = (seat.0 + seat.0 / PATTERNS) % PATTERNS;
        let outfit = match (team, theme.traits.monochrome) {
            (None, false) => outfit,
            (Some(team), false) => Outfit { colour: TEAM_COLOURS[usize::from(team % 2)], pattern: by_seat },
            // With one colour, the pattern has to show the seat or the team.
            (None, true) => Outfit { pattern: by_seat, ..outfit },
            (Some(team), true) => Outfit { pattern: 1 + team % 2, ..outfit },
        };
        Self::new(outfit, mine, theme)
    }

    /// Draws a short snake in this skin, to stand beside a name.
    pub(crate) fn draw_sample(self, canvas: &mut Canvas, area: Rect, theme: Theme) {
        let grid = Grid::plain(3, 1, false);
        let viewport = Viewport::fit(canvas, &grid, inset(area, -BORDER), theme, 0.0);
        if let Some(snake) = lay(&grid, &[2, 1, 0].map(|x| Cell::new(x, 0)), Direction::Right) {
            viewport.draw_snake(canvas, &grid, &Figure::still(&snake, self));
        }
    }
}
