//! A sketch as the editor shows it: the board, with its starts, portals and faults.

use super::Document;
use crate::board::Viewport;
use crate::context::Context;
use crate::paint::{Canvas, Rect, inset};
use crate::sketch::Tile;
use snake_protocol::rules::{Cell, Direction, Edges, built_in_mode};

pub(super) fn draw_document(canvas: &mut Canvas, viewport: &Viewport, document: &Document) {
    let theme = &viewport.theme;
    let survey = document.survey();
    // A map has no edges of its own, so it is shown with those that trying it would give.
    let wraps = built_in_mode(document.trial_mode()).is_some_and(|rules| rules.edges == Edges::Wrap);
    viewport.draw_border(canvas, wraps);
    viewport.draw_without_border(canvas, &survey.board, &[]);
    canvas.clipped(viewport.area, |canvas| {
        for &cell in &survey.cut_off {
            canvas.rect(inset(viewport.square(cell), viewport.cell * 0.3), theme.wall);
        }
        for (cell, tile) in document.sketch().tiles() {
            match tile {
                Tile::Start(heading) => draw_start(canvas, viewport, cell, heading),
                Tile::Portal(letter) => viewport.draw_portal(canvas, cell, letter.to_ascii_uppercase()),
                Tile::Floor | Tile::Wall | Tile::Hazard => {}
            }
        }
        for &(cell, _) in &survey.faults {
            let square = inset(viewport.square(cell), -viewport.cell * 0.15);
            canvas.rect(square, theme.danger.faded(0.25));
            canvas.frame(square, (viewport.cell * 0.12).max(2.0), theme.danger);
        }
    });
}

pub(super) fn draw_start(canvas: &mut Canvas, viewport: &Viewport, cell: Cell, heading: Direction) {
    let centre = viewport.centre(cell);
    canvas.disc(centre, viewport.cell * 0.46, viewport.theme.accent);
    canvas.chevron(centre, viewport.way(heading), viewport.cell * 0.22, viewport.theme.backdrop);
}

/// Shows the whole map within `area`, if there is room for a picture.
pub(in crate::screens) fn draw_preview(canvas: &mut Canvas, area: Rect, document: &Document, cx: &Context) {
    if area.h > 40.0 {
        let viewport = Viewport::fit(canvas, document.survey().board.grid(), area, cx.theme(), cx.pulse());
        draw_document(canvas, &viewport, document);
    }
}
