//! How a round or a game ended, and for whom.

use super::stay::Stay;
use crate::context::Context;
use crate::game_view::GameFrame;
use crate::lang::t;
use crate::screens::wording::team_name;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{Finisher, Phase, Player, Roster};
use snake_session::Session;

/// The players as they were when the game ended, whoever has come or gone since.
pub(super) struct Finishers {
    roster: Roster,
    mine: Vec<SeatId>,
}

impl Finishers {
    pub(super) fn of(session: &Session) -> Self {
        let finishers = session.finishers();
        let player = |it: &Finisher| Player {
            seat: it.seat,
            name: it.name.clone(),
            kind: it.kind,
            team: it.team,
            ready: false,
            away: false,
            owner: false,
            wins: 0,
        };
        Self {
            roster: Roster { players: finishers.iter().map(player).collect(), ..Roster::default() },
            mine: finishers.iter().filter(|it| it.yours).map(|it| it.seat).collect(),
        }
    }

    /// The same board, with these players on it.
    pub(super) fn in_game<'a>(&'a self, game: GameFrame<'a>) -> GameFrame<'a> {
        GameFrame { view: game.view, roster: &self.roster, mine: &self.mine }
    }
}

/// Who won the round or the game, in a few words.
pub(super) fn headline(stay: &Stay, cx: &Context) -> String {
    let Some(outcome) = &stay.session().status().outcome else { return t!(cx, "game-over") };
    let finishers = stay.session().finishers();
    let winner = finishers.iter().find(|finisher| outcome.winners.contains(&finisher.seat));
    let is_final = stay.phase() == Phase::GameOver;
    let plays_alone_here = finishers.iter().filter(|finisher| finisher.yours).count() == 1;
    let name = match winner {
        Some(Finisher { team: Some(team), .. }) => team_name(*team, cx),
        Some(_) if outcome.winners.len() > 1 => return t!(cx, "draw"),
        Some(winner) if winner.yours && plays_alone_here && is_final => return t!(cx, "you-win"),
        Some(winner) => winner.name.clone(),
        None if outcome.winners.is_empty() && outcome.standings.len() > 1 => return t!(cx, "draw"),
        None => return t!(cx, "game-over"),
    };
    if is_final { t!(cx, "wins-game", name = name) } else { t!(cx, "wins-round", name = name) }
}
