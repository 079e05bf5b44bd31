//! How a round or a game ended, in words.

use crate::context::Context;
use crate::game_view::GameFrame;
use crate::lang::t;
use snake_protocol::wire::{Phase, Status};

/// Who won the round or the game, in a few words.
pub(super) fn headline(status: &Status, game: GameFrame, cx: &Context) -> String {
    let Some(outcome) = &status.outcome else { return t!(cx, "game-over") };
    let team = outcome.winners.first().and_then(|&seat| game.roster.player(seat)?.team);
    let name = match (&outcome.winners[..], team) {
        ([], _) if outcome.standings.len() <= 1 => return t!(cx, "game-over"),
        ([winner], None) if game.mine == [*winner] && status.phase == Phase::GameOver => {
            return t!(cx, "you-win");
        }
        (_, Some(team)) => t!(cx, "team", number = team.saturating_add(1)),
        ([winner], None) => game.name(*winner).to_owned(),
        _ => return t!(cx, "draw"),
    };
    if status.phase == Phase::GameOver {
        t!(cx, "wins-game", name = name)
    } else {
        t!(cx, "wins-round", name = name)
    }
}
