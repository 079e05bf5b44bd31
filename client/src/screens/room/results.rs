//! How a round or a game ended: the headline, and the rows of the results.

use super::RoomScreen;
use super::rows::{Action, Rows};
use crate::context::Context;
use crate::game_view::GameFrame;
use crate::lang::t;
use crate::menu::Row;
use snake_protocol::rules::{Format, Stat};
use snake_protocol::wire::{Phase, Standing};

const MOST_STANDINGS: usize = 8;

impl RoomScreen {
    pub(super) fn result_rows(&self, game: GameFrame, cx: &Context) -> Rows {
        let standings =
            self.session().status().outcome.as_ref().map_or(&[][..], |outcome| &outcome.standings);
        let mut rows = Rows::new();
        if let [alone] = standings {
            rows.extend(self.death.map(|(death, _)| Row::note(game.describe("death", death, cx))));
            rows.extend(
                end_figures(alone, game, cx).into_iter().map(|(label, value)| Row::fact(label, value)),
            );
        } else {
            let listed = standings
                .iter()
                .enumerate()
                .filter(|(rank, it)| *rank < MOST_STANDINGS || game.mine.contains(&it.seat));
            rows.extend(listed.filter(|(_, it)| game.roster.player(it.seat).is_some()).map(
                |(_, standing)| {
                    let figure = match game.view.rules.format {
                        Format::Rounds => t!(cx, "rounds-won", count = standing.wins),
                        _ => t!(cx, "points", count = standing.score),
                    };
                    let name = game.name(standing.seat);
                    let name = if game.mine == [standing.seat] {
                        t!(cx, "entry-yours", name = name)
                    } else {
                        name.to_owned()
                    };
                    Row::fact(name, figure).with_skin(game.skin(standing.seat, &game.theme(cx)))
                },
            ));
            // A match is won by rounds, but ranks by its score.
            let own = standings
                .iter()
                .find(|it| game.view.rules.format == Format::Rounds && game.mine == [it.seat]);
            rows.extend(own.map(|own| Row::fact(t!(cx, "your-score"), own.score.to_string())));
        }
        rows.extend(self.saved.iter().any(|saved| saved.1).then(|| Row::warning(t!(cx, "new-best"))));
        rows.extend(self.not_saved.then(|| Row::warning(t!(cx, "not-saved"))));
        rows.extend(self.starts_in(cx).map(Row::warning));
        match self.is_solo() {
            true => rows.push(Row::primary(Action::Restart, t!(cx, "play-again"))),
            false => rows.extend(self.ready_row(t!(cx, "rematch"), game, cx)),
        }
        rows.extend(self.why_row(cx));
        rows.extend(
            (!self.is_solo() && self.session().is_owner())
                .then(|| Row::button(Action::ToLobby, t!(cx, "to-lobby"))),
        );
        rows.push(Row::button(Action::Records, t!(cx, "records")));
        rows
    }

    /// Who won the round or the game, in a few words.
    pub(super) fn headline(&self, game: GameFrame, cx: &Context) -> String {
        let Some(outcome) = &self.session().status().outcome else { return t!(cx, "game-over") };
        let team = outcome.winners.first().and_then(|&seat| game.roster.player(seat)?.team);
        let name = match (&outcome.winners[..], team) {
            ([], _) if outcome.standings.len() <= 1 => return t!(cx, "game-over"),
            ([winner], None) if game.mine == [*winner] && self.phase() == Phase::GameOver => {
                return t!(cx, "you-win");
            }
            (_, Some(team)) => t!(cx, "team", number = team.saturating_add(1)),
            ([winner], None) => game.name(*winner).to_owned(),
            _ => return t!(cx, "draw"),
        };
        if self.phase() == Phase::GameOver {
            t!(cx, "wins-game", name = name)
        } else {
            t!(cx, "wins-round", name = name)
        }
    }
}

/// What a lone player's game came to: the figures that its mode is about.
fn end_figures(standing: &Standing, game: GameFrame, cx: &Context) -> Vec<(String, String)> {
    let rules = &game.view.rules;
    let shows = |stat| rules.status.contains(&stat);
    let food = match rules.foods_to_win {
        0 => standing.foods.to_string(),
        needed => format!("{}/{needed}", standing.foods),
    };
    let figures = [
        (!shows(Stat::Food)).then(|| (t!(cx, "stat-score"), standing.score.to_string())),
        shows(Stat::Level).then(|| (t!(cx, "stat-level"), rules.level(standing.foods).to_string())),
        (shows(Stat::Food) || standing.foods != standing.score).then(|| (t!(cx, "stat-food"), food)),
        (!shows(Stat::Par)).then(|| (t!(cx, "stat-length"), standing.length.to_string())),
        Some((t!(cx, "stat-moves"), standing.steps.to_string())),
        game.view.par.map(|par| (t!(cx, "par-explained"), par.to_string())),
    ];
    figures.into_iter().flatten().collect()
}
