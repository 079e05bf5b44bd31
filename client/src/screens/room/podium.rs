//! The first three of a match on their steps, under confetti.

use crate::board::{Figure, Viewport, lay};
use crate::context::Context;
use crate::game_view::{GameFrame, draw_crown};
use crate::paint::{Canvas, Color, Rect, Theme, vec2};
use snake_protocol::rules::{Cell, Direction, Grid, SeatId};
use snake_protocol::wire::Standing;

/// For first, second and third: the column, and the step's share of the picture's height.
const STEPS: [(f32, f32); 3] = [(1.0, 0.4), (0.0, 0.3), (2.0, 0.22)];
const MEDALS: [u32; 3] = [0xffd257, 0xcdd6e4, 0xd9945a];
const LARGEST: (f32, f32) = (520.0, 400.0);
const CONFETTI: u8 = 40;

pub(super) fn draw_podium(
    canvas: &mut Canvas,
    room: Rect,
    standings: &[Standing],
    game: GameFrame,
    cx: &Context,
) {
    let theme = game.theme(cx);
    let size = room.size().min(LARGEST.into());
    let area = Rect::new(room.center().x - size.x / 2.0, room.y, size.x, size.y);
    if !cx.settings.reduced_motion {
        canvas.clipped(area, |canvas| draw_confetti(canvas, area, &theme, cx.pulse()));
    }
    let width = area.w / 3.0;
    for (rank, (standing, (column, share))) in standings.iter().zip(STEPS).enumerate() {
        let height = area.h * share;
        let step = Rect::new(area.x + column * width + 2.0, area.bottom() - height, width - 4.0, height);
        let medal = theme.tint(Color::hex(MEDALS[rank]));
        theme.panel(canvas, step);
        canvas.rounded(Rect { h: 5.0, ..step }, theme.radius, medal);
        let line = Rect::new(step.x + 4.0, step.y + 7.0, step.w - 8.0, 22.0);
        canvas.label(game.name(standing.seat), line, theme.pen(17.0).centred());
        let score = Rect { y: line.bottom(), h: step.bottom() - line.bottom() - 2.0, ..line };
        canvas.label(
            &standing.score.to_string(),
            score,
            theme.pen((score.h * 0.6).clamp(13.0, 38.0)).color(medal).centred(),
        );

        let cell = (area.h * 0.11).min(width / 3.4);
        let top = draw_snake(canvas, step, cell, standing.seat, game, &theme);
        if rank == 0 {
            let bob = 2.0 * (cx.pulse() * 3.0).sin();
            draw_crown(canvas, vec2(step.center().x, top - cell * 0.4 + bob), cell * 1.2, &theme);
        }
    }
}

/// Draws a snake that rears up on a step, and returns the height of the top of its head.
fn draw_snake(
    canvas: &mut Canvas,
    step: Rect,
    cell: f32,
    seat: SeatId,
    game: GameFrame,
    theme: &Theme,
) -> f32 {
    let grid = Grid::plain(3, 4, false);
    let cells = [(1, 0), (1, 1), (2, 1), (2, 2), (2, 3), (1, 3), (0, 3)].map(Cell::from);
    let viewport =
        Viewport::with_cell(canvas, &grid, vec2(step.center().x, step.y - 2.0 * cell), cell, *theme, 0.0);
    if let Some(snake) = lay(&grid, &cells, Direction::Up) {
        viewport.draw_snake(canvas, &grid, &Figure::still(&snake, game.skin(seat, theme)));
    }
    viewport.area.y
}

fn draw_confetti(canvas: &mut Canvas, area: Rect, theme: &Theme, time: f32) {
    for piece in 0..CONFETTI {
        // The low digits of a sine scatter well enough without a random generator.
        let number = f32::from(piece);
        let scatter = |seed: f32| ((number * seed).sin() * 1000.0).rem_euclid(1.0);
        let fall = (scatter(1.3) + time * (0.1 + 0.1 * scatter(2.9))).fract();
        let x = area.x + area.w * scatter(4.7) + 6.0 * (time * 2.0 + number).sin();
        let flutter = 1.0 + 4.0 * (time * 4.0 + number).sin().abs();
        let color = theme.snake(piece.into()).faded((fall * 8.0).min(1.0 - fall));
        canvas.rect(Rect::new(x, area.y + area.h * fall, 5.0, flutter), color);
    }
}
