//! What a cup adds to a room: its list of rounds, and the table and the vote between them.

mod interval;
mod playlist;
mod table;

pub(super) use interval::Interval;
pub(super) use playlist::PlaylistPage;

use crate::context::Context;
use crate::game_view::GameFrame;
use crate::lang::t;
use snake_protocol::rules::Leg;
use snake_protocol::wire::Cup;

/// What a round plays, in words.
pub(super) fn leg_name(leg: &Leg, cx: &Context) -> String {
    let mode = cx.lang.name("mode", &leg.mode);
    match &leg.map {
        Some(map) => t!(cx, "leg-on-map", mode = mode, map = cx.lang.name("map", map)),
        None => mode,
    }
}

/// Calls match point, if anybody has it.
pub(super) fn match_point(cup: &Cup, game: GameFrame, cx: &Context) -> Option<String> {
    Some(match cup.match_point[..] {
        [] => return None,
        [seat] if game.mine == [seat] => t!(cx, "match-point-yours"),
        [seat] => t!(cx, "match-point-one", name = game.name(seat)),
        [first, second] => t!(cx, "match-point-two", first = game.name(first), second = game.name(second)),
        _ => t!(cx, "match-point-many", count = cup.match_point.len()),
    })
}
