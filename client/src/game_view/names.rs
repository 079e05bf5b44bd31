//! Name tags on the board, and the ring that points out a local player's snake.

use super::{GameFrame, GameView};
use crate::board::Viewport;
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Color, Rect, Vec2, vec2};
use snake_protocol::rules::Direction;
use snake_protocol::wire::Kind;

impl GameView {
    /// Names the snakes, and points out the local ones: all of them if `waiting`, or else those that are new.
    pub(crate) fn draw_names(
        &self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        game: GameFrame,
        waiting: bool,
        cx: &Context,
    ) {
        if !game.has_rivals() {
            return;
        }
        let board = &game.view.board;
        let theme = &viewport.theme;
        let head = |(seat, snake)| (seat, viewport.head(&game.figure(seat, snake, theme)), false);
        let heads = board.snakes().map(head);
        let arrivals = board.arrivals().map(|(seat, arrival)| (seat, viewport.centre(arrival.cell), true));
        let labelled =
            viewport.cell >= 11.0 && theme.traits.smooth || waiting && game.roster.players.len() <= 8;
        let steering = game.mine.iter().any(|&seat| board.snake(seat).is_some());
        for (seat, head, arriving) in heads.chain(arrivals) {
            if !viewport.shows(head, 0.0) {
                continue;
            }
            let fresh = waiting
                || arriving
                || self.marked.iter().any(|marker| marker.seat == seat && cx.now < marker.until);
            // A label hides a few cells, which a bot's name isn't worth while there is steering to do.
            let is_bot = game.roster.player(seat).is_none_or(|player| player.kind == Kind::Bot);
            let matters =
                if game.mine.contains(&seat) { game.mine.len() > 1 } else { !is_bot || fresh || !steering };
            let color = game.skin(seat, theme).color;
            let body_above = board
                .snake(seat)
                .is_some_and(|snake| viewport.orientation.to_screen(snake.heading) == Direction::Down);
            // A crown takes the place above the head.
            let lift = if game.view.crown() == Some(seat) && !body_above { viewport.cell * 0.7 } else { 0.0 };
            if game.mine.contains(&seat) && fresh {
                let radius = (viewport.cell * 1.1).max(15.0);
                canvas.ring(head, radius + 2.0 * (cx.pulse() * 7.0).sin(), 2.5, theme.tint(Color::WHITE));
                let text = if game.mine.len() == 1 { t!(cx, "you") } else { game.name(seat).to_owned() };
                let pen = theme.pen(14.0).color(theme.backdrop).centred();
                let tag = tag(
                    viewport,
                    head,
                    body_above,
                    radius + 6.0,
                    vec2(canvas.measure(&text, pen) + 16.0, 22.0),
                );
                canvas.rounded(tag, theme.radius, color.mix(theme.text, 0.35));
                canvas.text(&text, tag.center(), pen);
            } else if labelled && !arriving && matters {
                let pen = theme.pen(11.0).color(color.mix(theme.text, 0.5)).centred();
                let size = vec2(canvas.measure(game.name(seat), pen) + 8.0, 14.0);
                let tag = tag(viewport, head, body_above, viewport.cell * 0.75 + lift, size);
                canvas.rounded(tag, theme.radius, theme.floor.faded(0.55));
                canvas.text(game.name(seat), tag.center(), pen);
            }
        }
    }
}

/// A place of the given size above a head, or beneath it if the edge or the body is in the way.
fn tag(viewport: &Viewport, head: Vec2, body_above: bool, gap: f32, size: Vec2) -> Rect {
    let above = head.y - gap - size.y;
    let x = (head.x - size.x / 2.0).min(viewport.area.right() - size.x).max(viewport.area.x);
    Rect::new(
        x,
        if above < viewport.area.y || (body_above && head.y + gap + size.y < viewport.area.bottom()) {
            head.y + gap
        } else {
            above
        },
        size.x,
        size.y,
    )
}
