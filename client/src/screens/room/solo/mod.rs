//! What a room has for somebody who plays alone: medals, a ghost, the daily game's standing, and help with a puzzle.

mod award;
mod bests;
mod coach;
mod ghost;
mod puzzle;
mod strip;

pub(super) use award::{goal_line, is_stage, next_stage};
pub(in crate::screens) use ghost::has_ghosts;
pub(super) use puzzle::{DealPrompt, help_rows, help_shortcut};
pub(super) use strip::{draw_strip, strip_height};

use super::command::Command;
use super::stay::Stay;
use crate::board::Viewport;
use crate::context::Context;
use crate::lang::t;
use crate::menu::Row;
use crate::paint::Canvas;
use crate::screens::standing::{share_daily, standing_rows};
use crate::settings::hex;
use award::Award;
use bests::Bests;
use coach::Coach;
use ghost::Ghost;
use snake_protocol::wire::{Entry, Phase};
use snake_session::Event;

#[derive(Default)]
pub(super) struct Solo {
    /// What the game that has just ended earned, if its rules have a goal.
    award: Option<Award>,
    bests: Bests,
    ghost: Ghost,
    coach: Coach,
}

impl Solo {
    pub(super) fn award(&self) -> Option<&Award> {
        self.award.as_ref()
    }

    pub(super) fn race(&mut self, entry: &Entry) {
        self.ghost.race(entry);
    }

    pub(super) fn toggle_ghost(&mut self, stay: &Stay) {
        self.ghost.toggle(stay);
    }

    pub(super) fn share(&self, stay: &Stay, cx: &mut Context) {
        if let Some(daily) = self.bests.daily() {
            share_daily(daily, &stay.account, cx);
        }
    }

    pub(super) fn see(&mut self, event: &Event, stay: &Stay, cx: &mut Context) {
        match event {
            Event::Saved { .. } => self.bests.forget(),
            Event::Dealt => {
                self.award = None;
                if let Some(game) = stay.game().filter(|game| game.view.rules.daily) {
                    cx.platform.trace(&format!("daily-board {}", hex(&game.view.board.check_sum())));
                }
            }
            _ => {}
        }
    }

    pub(super) fn update(&mut self, stay: &Stay, cx: &mut Context) {
        if stay.phase() != Phase::GameOver {
            self.award = None;
        } else if self.award.is_none() {
            self.award = Award::give(stay, cx);
        }
        self.bests.update(stay, self.ghost.wants_own_best(stay), cx);
        self.ghost.update(stay, self.bests.replay(), cx);
        self.coach.update(stay, self.ghost.is_racing(), cx);
    }

    /// Notes in the settings what the player has been taught.
    pub(super) fn close(&mut self, cx: &mut Context) {
        self.coach.keep(&mut cx.settings);
    }

    /// Draws what lies on the board: the ghost, a puzzle's route, and a lesson.
    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, stay: &Stay, cx: &Context) {
        let Some(game) = stay.game() else { return };
        canvas.clipped(viewport.area, |canvas| {
            puzzle::draw_route(canvas, viewport, game, &stay.session().party().deal.route);
            self.ghost.draw(canvas, viewport, game, cx);
        });
        if stay.phase() == Phase::Playing {
            self.coach.draw(canvas, viewport, game, cx);
        }
    }

    /// The figures that a game's results get from the ghost, the daily list and a puzzle's deal.
    pub(super) fn fact_rows(&self, stay: &Stay, cx: &Context) -> Vec<Row<Command>> {
        let mut rows = Vec::from_iter(self.ghost.result_row(cx));
        if let Some(daily) = self.bests.daily() {
            rows.extend(standing_rows(daily, &stay.account, cx));
        }
        rows.extend(puzzle::deal_label(stay, cx).map(|number| Row::fact(t!(cx, "this-deal"), number)));
        rows
    }

    /// The buttons that the menu and the results get.
    pub(super) fn button_rows(&self, stay: &Stay, cx: &Context) -> Vec<Row<Command>> {
        let mut rows = help_rows(stay, cx);
        if self.bests.daily().is_some_and(|daily| daily.yours.is_some()) {
            rows.push(Row::button(Command::ShareDaily, t!(cx, "share-result")));
        }
        rows.extend(self.ghost.switch_row(stay, cx));
        rows
    }
}
