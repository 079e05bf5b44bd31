//! A recorded game that runs beside the live one, step for step. It is only a picture, and touches nothing.

use crate::asking::Asking;
use crate::board::{Figure, Viewport};
use crate::context::Context;
use crate::game_view::GameFrame;
use crate::lang::t;
use crate::menu::Row;
use crate::paint::{Canvas, Rect, inset, vec2};
use crate::screens::room::command::Command;
use crate::screens::room::stay::Stay;
use snake_protocol::rules::{Clock, Format, Rules, SeatId, Tick, built_in_mode};
use snake_protocol::wire::{Entry, Phase, Question, ReplayId, ServerMessage};
use snake_session::Playback;

/// Whether two games of a mode make a fair race: alone, on one board and against one clock.
pub(in crate::screens) fn has_ghosts(mode: &str) -> bool {
    built_in_mode(mode)
        .is_some_and(|rules: &Rules| rules.format == Format::Game && rules.clock == Clock::Steady)
}

/// Whether the room plays such a mode as it is written, on a server that can name the player's best.
fn is_fair(stay: &Stay) -> bool {
    let roster = stay.session().roster();
    let setup = &roster.setup;
    !stay.allows().company
        && roster.players.len() == 1
        && has_ghosts(&setup.mode)
        && setup.map.is_none()
        && setup.speed == 100
}

/// Whose game to race.
#[derive(Default)]
enum Rival {
    /// The player's own best in the daily game, and nobody in any other.
    #[default]
    Usual,
    Nobody,
    OwnBest,
    Listed {
        name: String,
        replay: ReplayId,
    },
}

/// A replay that has come.
struct Run {
    playback: Playback,
    last_tick: Tick,
    final_score: u32,
}

#[derive(Default)]
pub(super) struct Ghost {
    rival: Rival,
    /// The date of the daily game that the rival was chosen for.
    day: Option<u32>,
    /// The replay that is being raced or fetched.
    replay: Option<ReplayId>,
    query: Asking,
    run: Option<Run>,
}

impl Run {
    fn open(bytes: &[u8]) -> Option<Self> {
        let mut playback = Playback::open(bytes).ok()?;
        playback.seek(usize::MAX);
        let board = &playback.view().board;
        Some(Self { last_tick: board.tick(), final_score: board.tally(SeatId(0)).score, playback })
    }
}

impl Ghost {
    pub(super) fn race(&mut self, entry: &Entry) {
        self.rival = match entry.replay {
            Some(replay) if !entry.yours => Rival::Listed { name: entry.name.clone(), replay },
            _ => Rival::OwnBest,
        };
    }

    pub(super) fn toggle(&mut self, stay: &Stay) {
        self.rival = if self.wants_own_best(stay) { Rival::Nobody } else { Rival::OwnBest };
    }

    pub(super) fn wants_own_best(&self, stay: &Stay) -> bool {
        let is_usual = matches!(self.rival, Rival::Usual) && stay.session().party().deal.day.is_some();
        is_fair(stay) && (is_usual || matches!(self.rival, Rival::OwnBest))
    }

    pub(super) fn is_racing(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn update(&mut self, stay: &Stay, own_best: Option<ReplayId>, cx: &mut Context) {
        let day = stay.session().party().deal.day;
        // After midnight, yesterday's rival was on another board.
        if self.day.is_some()
            && day.is_some()
            && self.day != day
            && matches!(self.rival, Rival::Listed { .. })
        {
            self.rival = Rival::OwnBest;
        }
        self.day = day.or(self.day);
        let wanted = match self.rival {
            Rival::Listed { replay, .. } if is_fair(stay) => Some(replay),
            _ => own_best.filter(|_| self.wants_own_best(stay)),
        };
        // The results tell of the ghost that was raced, even if the game has just become the best.
        if wanted != self.replay && stay.phase() != Phase::GameOver {
            self.replay = wanted;
            self.run = None;
            self.query = wanted.map(|id| cx.ask(&stay.account, Question::Replay(id))).unwrap_or_default();
        }
        if let Some(reply) = self.query.poll(&mut cx.passwords) {
            self.run = if let Ok(ServerMessage::Replay(bytes)) = reply { Run::open(&bytes) } else { None };
            match &self.run {
                Some(run) => cx.platform.trace(&format!("ghost score={}", run.final_score)),
                None => cx.notify(t!(cx, "no-ghost")),
            }
        }
        if let (Some(run), Some(game)) = (&mut self.run, stay.game()) {
            let tick = game.view.board.tick().min(run.last_tick);
            run.playback.seek(run.playback.frame_of(tick));
        }
    }

    fn name(&self, cx: &Context) -> String {
        match &self.rival {
            Rival::Listed { name, .. } => name.clone(),
            _ => t!(cx, "ghost-own"),
        }
    }

    /// Draws it so that the food and the player's own snake show through.
    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, game: GameFrame, cx: &Context) {
        let Some(run) = &self.run else { return };
        let board = &run.playback.view().board;
        let Some((seat, snake)) = board.snakes().next().filter(|_| board.tick() == game.view.board.tick())
        else {
            return;
        };
        let theme = &viewport.theme;
        let radius = if theme.traits.smooth { viewport.cell * 0.3 } else { 0.0 };
        for &cell in snake.cells.iter().skip(1) {
            canvas.rounded(inset(viewport.square(cell), viewport.cell * 0.2), radius, theme.text.faded(0.22));
        }
        let head =
            viewport.head(&Figure { slide: game.view.slide, ..Figure::still(snake, game.skin(seat, theme)) });
        canvas.disc(head, viewport.cell * 0.42, theme.text.faded(0.25));
        canvas.ring(head, viewport.cell * 0.42, (viewport.cell * 0.06).max(1.0), theme.text.faded(0.6));
        let tag = format!("{} · {}", self.name(cx), board.tally(seat).score);
        let pen = theme.pen(12.0).color(theme.text.faded(0.7)).centred();
        let half = canvas.measure(&tag, pen) / 2.0 + 2.0;
        let Rect { x, y, w, .. } = viewport.area;
        let above = head.y - viewport.cell * 0.5 - 9.0;
        let height = if above < y + 8.0 { head.y + viewport.cell * 0.5 + 9.0 } else { above };
        canvas.text(&tag, vec2(head.x.max(x + half).min(x + w - half), height), pen);
    }

    pub(super) fn result_row(&self, cx: &Context) -> Option<Row<Command>> {
        Some(Row::fact(
            t!(cx, "ghost-score", name = self.name(cx)),
            self.run.as_ref()?.final_score.to_string(),
        ))
    }

    /// The row that calls the ghost of the player's best, or sends it away. Release 1's server cannot name that best.
    pub(super) fn switch_row(&self, stay: &Stay, cx: &Context) -> Option<Row<Command>> {
        let is_on = self.wants_own_best(stay) || matches!(self.rival, Rival::Listed { .. });
        let value = if is_on { self.name(cx) } else { t!(cx, "off") };
        (is_fair(stay) && stay.session().offers().is_some())
            .then(|| Row::choice(Command::ToggleGhost, t!(cx, "ghost"), value))
    }
}
