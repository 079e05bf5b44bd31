//! The medal that a game with a goal has earned, and the way on to the next stage.

use crate::context::Context;
use crate::game_view::GameFrame;
use crate::lang::t;
use crate::menu::{MedalPicture, Row};
use crate::screens::room::command::Command;
use crate::screens::room::stay::Stay;
use crate::screens::wording::{figure_text, medal_id, medal_name};
use crate::sound::Sound;
use snake_protocol::rules::{Goal, JourneyStage, Medal, Rules, journey};

pub(in crate::screens::room) struct Award {
    /// There is none for a race that was not won.
    figure: Option<u32>,
    pub medal: Option<Medal>,
    /// Whether it beats an earlier figure in this stage.
    is_new_best: bool,
    /// Whether the par route was on show, with which a game earns no more than bronze.
    was_guided: bool,
}

/// The place in the journey of the stage that is being played, if the game is one.
fn place_in_journey(stay: &Stay) -> Option<usize> {
    let game = stay.game().filter(|_| !stay.allows().company)?;
    journey().iter().position(|stage| stage.name == game.view.mode)
}

pub(in crate::screens::room) fn is_stage(stay: &Stay) -> bool {
    place_in_journey(stay).is_some()
}

/// The stage after this one, if there is one and it is open.
pub(in crate::screens::room) fn next_stage(stay: &Stay, cx: &Context) -> Option<&'static JourneyStage> {
    let next = place_in_journey(stay)? + 1;
    journey().get(next).filter(|_| cx.settings.journey.is_open(next))
}

/// What the medals go by, for the start message.
pub(in crate::screens::room) fn goal_line(game: GameFrame, cx: &Context) -> Option<String> {
    let rules = &game.view.rules;
    let bronze = figure_text(rules, rules.medals[0], cx);
    Some(match rules.goal? {
        Goal::Score => t!(cx, "goal-score", figure = bronze),
        Goal::Survive => t!(cx, "goal-survive", figure = bronze),
        _ => t!(cx, "goal-fastest", figure = bronze),
    })
}

impl Award {
    /// Judges a game that is over, and notes a stage's figure in the player's progress.
    pub(super) fn give(stay: &Stay, cx: &mut Context) -> Option<Self> {
        let game = stay.game().filter(|game| game.view.rules.goal.is_some() && !stay.allows().company)?;
        let rules = &game.view.rules;
        let outcome = stay.session().status().outcome.as_ref()?;
        let own = outcome.standings.iter().find(|standing| game.mine == [standing.seat])?;
        let figure = rules.figure(own.score, own.steps, outcome.winners.contains(&own.seat));
        let was_guided = !stay.session().party().deal.route.is_empty();
        let counted = match figure {
            Some(figure) if was_guided && rules.medal(figure).is_some() => Some(rules.medals[0]),
            other => other,
        };
        let medal = counted.and_then(|figure| rules.medal(figure));
        let mut is_new_best = false;
        if let Some(figure) = counted.filter(|_| is_stage(stay) && !game.roster.setup.autopilot) {
            let had_best = cx.settings.journey.best(&game.view.mode).is_some();
            is_new_best = cx.settings.journey.note(&game.view.mode, figure) && had_best;
        }
        if let Some(medal) = medal {
            cx.platform.trace(&format!("medal {}", medal_id(medal)));
            cx.play(Sound::Win);
        }
        Some(Self { figure, medal, is_new_best, was_guided })
    }

    pub(in crate::screens::room) fn headline(&self, cx: &Context) -> String {
        self.medal.map_or_else(|| t!(cx, "no-medal"), |medal| medal_name(medal, cx))
    }

    /// The figure beside what each medal asks for, and then the way on.
    pub(in crate::screens::room) fn rows(
        &self,
        rules: &Rules,
        stay: &Stay,
        cx: &Context,
    ) -> Vec<Row<Command>> {
        let reached =
            self.figure.map_or_else(|| t!(cx, "not-finished"), |figure| figure_text(rules, figure, cx));
        let mut rows = vec![Row::fact(t!(cx, "your-result"), reached)];
        for (medal, mark) in Medal::ALL.into_iter().zip(rules.medals).rev() {
            let row = Row::fact(medal_name(medal, cx), figure_text(rules, mark, cx));
            rows.push(row.with_medal(MedalPicture { medal, is_won: self.medal >= Some(medal) }));
        }
        if self.is_new_best {
            rows.push(Row::warning(t!(cx, "new-best")));
        }
        if self.was_guided {
            rows.push(Row::note(t!(cx, "guided-medal")));
        }
        let next = next_stage(stay, cx);
        let retry = t!(cx, "retry-stage");
        if next.is_some() && self.medal.is_some() {
            rows.extend([
                Row::primary(Command::NextStage, t!(cx, "next-stage")),
                Row::button(Command::RESTART, retry),
            ]);
        } else {
            rows.push(Row::primary(Command::RESTART, retry));
            rows.extend(next.map(|_| Row::button(Command::NextStage, t!(cx, "next-stage"))));
        }
        if self.medal.is_some() && place_in_journey(stay) == Some(journey().len() - 1) {
            rows.insert(0, Row::warning(t!(cx, "journey-complete")));
        }
        rows
    }
}
