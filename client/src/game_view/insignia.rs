//! What is drawn around heads: the leader's crown, and who would win a meeting with the player's own.

use super::GameFrame;
use crate::board::Viewport;
use crate::paint::{Canvas, Color, Theme, Vec2, vec2};
use snake_protocol::rules::{HeadOn, SeatId, Snake};

/// A rival's sign is whole within the first distance from the player's head, in cells, and gone beyond the second.
const NEAR: f32 = 10.0;
const FAR: f32 = 14.0;

/// How a meeting of heads with a rival would end. Between equals, who both die, there is no sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Odds {
    Prey,
    Threat,
}

/// Whether the game has signs: the longer head wins, and there is one player here to compare with.
pub(super) fn shows_odds(game: GameFrame) -> bool {
    game.view.rules.head_on == HeadOn::Longer && game.has_rivals() && game.mine.len() == 1
}

/// The odds against a rival, and how strongly to show them.
fn odds(game: GameFrame, seat: SeatId, rival: &Snake) -> Option<(Odds, f32)> {
    let own_seat = *game.mine.first().filter(|_| shows_odds(game))?;
    let own = game.view.board.snake(own_seat)?;
    let team = |seat| game.roster.player(seat)?.team;
    if team(seat).is_some() && team(seat) == team(own_seat) {
        return None;
    }
    let rules = &game.view.rules;
    let odds = match (rules.wins_head_on(own, rival), rules.wins_head_on(rival, own)) {
        (true, _) => Odds::Prey,
        (_, true) => Odds::Threat,
        _ => return None,
    };
    let distance = f32::from(game.view.board.grid().distance(own.head(), rival.head()));
    (distance < FAR).then(|| (odds, ((FAR - distance) / (FAR - NEAR)).min(1.0)))
}

pub(super) fn draw_insignia(canvas: &mut Canvas, viewport: &Viewport, game: GameFrame) {
    let theme = &viewport.theme;
    let crowned = game.view.crown();
    for (seat, snake) in game.view.board.snakes() {
        let head = viewport.head(&game.figure(seat, snake, theme));
        if !viewport.shows(head, 1.0) {
            continue;
        }
        if let Some((odds, strength)) = odds(game, seat, snake) {
            draw_odds(canvas, odds, head, viewport.cell, strength, theme);
        }
        if crowned == Some(seat) {
            let size = (viewport.cell * 1.05).max(14.0);
            draw_crown(canvas, head - vec2(0.0, viewport.cell * 0.35 + size * 0.35), size, theme);
        }
    }
}

/// Prey stands in the corners of a sight, and a threat bristles. `size` is the head's.
pub(super) fn draw_odds(
    canvas: &mut Canvas,
    odds: Odds,
    centre: Vec2,
    size: f32,
    strength: f32,
    theme: &Theme,
) {
    match odds {
        Odds::Prey => {
            let color = theme.floor.mix(theme.tint(Color::hex(0x9dffc8)), strength);
            for out in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
                let at = |x: f32, y: f32| centre + out * vec2(x, y) * size;
                canvas.stroke(&[at(0.4, 0.74), at(0.74, 0.74), at(0.74, 0.4)], (size * 0.06).max(0.8), color);
            }
        }
        Odds::Threat => {
            let color = theme.danger.faded(strength);
            canvas.ring(centre, size * 0.6, (size * 0.12).max(1.4), color);
            for out in
                (0..8).map(|spike| Vec2::from_angle((spike as f32 + 0.5) * std::f32::consts::TAU / 8.0))
            {
                canvas.band([
                    (centre + out * size * 0.6, size * 0.15, color),
                    (centre + out * size * 0.98, 0.3, color),
                ]);
            }
        }
    }
}

/// A crown that is `size` wide.
pub(crate) fn draw_crown(canvas: &mut Canvas, centre: Vec2, size: f32, theme: &Theme) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * size;
    // The dark edge keeps it apart from a yellow snake.
    for (swell, color) in [(size * 0.07, theme.backdrop), (0.0, theme.gold)] {
        for (foot, tip) in [(-0.24, at(-0.44, -0.24)), (0.0, at(0.0, -0.36)), (0.24, at(0.44, -0.24))] {
            canvas.band([(at(foot, 0.18), size * 0.16 + swell, color), (tip, size * 0.02 + swell, color)]);
            canvas.disc(tip, size * 0.075 + swell, color);
        }
        canvas.stroke(&[at(-0.3, 0.22), at(0.3, 0.22)], size * 0.11 + swell, color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use snake_protocol::rules::{Board, Cell, Change, Direction, Grid, Tick, built_in_mode};
    use snake_protocol::wire::{Kind, Player, Roster};
    use snake_session::View;

    #[test]
    fn a_shorter_rival_is_prey_a_longer_one_a_threat_and_an_equal_or_distant_one_has_no_sign() {
        let mut board = Board::new(Grid::plain(30, 30, false), Tick(0)).unwrap();
        let mut roster = Roster::default();
        for (number, (y, length)) in (0..).zip([(0, 5), (1, 4), (2, 6), (3, 5), (20, 9)]) {
            let seat = SeatId(number);
            let cells = vec![Cell::new(0, y)];
            board
                .apply(&Change::Spawn { seat, cells, heading: Direction::Right, length: Some(length) })
                .unwrap();
            roster.players.push(Player {
                seat,
                name: String::new(),
                kind: Kind::Bot,
                team: None,
                ready: false,
                away: false,
                owner: false,
                wins: 0,
            });
        }
        let view = View::new("hunt".into(), built_in_mode("hunt").unwrap().clone(), None, board);
        let game = GameFrame { view: &view, roster: &roster, mine: &[SeatId(0)] };
        let signs: Vec<_> = view.board.snakes().map(|(seat, snake)| odds(game, seat, snake)).collect();
        assert_eq!(signs, [None, Some((Odds::Prey, 1.0)), Some((Odds::Threat, 1.0)), None, None]);
    }
}
