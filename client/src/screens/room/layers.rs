//! What lies over the game: the stage, and perhaps a cover or a review. The one in front gets the input.

use super::command::Command;
use super::corner::Corner;
use super::cover::Cover;
use super::game::is_before_start;
use super::joining::Joining;
use super::review::ReviewOverlay;
use super::stage::Stage;
use super::state::RoomState;
use super::stay::Stay;
use crate::board::Viewport;
use crate::context::Context;
use crate::input::Input;
use crate::paint::{Canvas, Rect, Theme, inset};
use snake_protocol::time::Moment;
use std::time::Duration;

/// A menu that has had any input within this time is in use.
const IN_USE: Duration = Duration::from_secs(3);

pub(super) struct Layers {
    pub stage: Stage,
    pub cover: Option<Cover>,
    pub review: Option<ReviewOverlay>,
    corner: Corner,
    last_input: Moment,
}

impl Layers {
    pub(super) fn new(cx: &Context) -> Self {
        Self {
            stage: Stage::Joining(Joining::new(cx)),
            cover: None,
            review: None,
            corner: Corner::default(),
            last_input: cx.now,
        }
    }

    /// What `--trace` calls the one in front, unless the room's phase says it all.
    pub(super) fn name(&self) -> Option<&'static str> {
        match (&self.cover, &self.stage) {
            _ if self.review.is_some() => Some("review"),
            (Some(cover), _) => Some(cover.name()),
            (None, Stage::Interval(_)) => Some("table"),
            (None, Stage::Results(_)) => Some("results"),
            (None, _) => None,
        }
    }

    /// Whether the player has opened anything over the stage.
    pub(super) fn is_covered(&self) -> bool {
        self.cover.is_some() || self.review.is_some()
    }

    /// Whether nothing but a review lies over the board.
    pub(super) fn is_game_in_front(&self) -> bool {
        self.stage.is_game() && self.cover.is_none()
    }

    /// Whether keys and fingers reach the game. If they do not, a review takes the whole window.
    pub(super) fn is_game_steered(&self, stay: &Stay) -> bool {
        self.is_game_in_front() && !(self.review.is_some() && stay.allows().pause)
    }

    /// Closes the cover, unless it is a menu that is in use. The keys that were meant for that would steer.
    pub(super) fn uncover_for_round(&mut self, now: Moment) {
        let is_menu = matches!(self.cover, Some(Cover::Menu(_) | Cover::Question(_)));
        if !is_menu || now >= self.last_input + IN_USE {
            self.cover = None;
        }
    }

    pub(super) fn input(
        &mut self,
        input: &Input,
        stay: &mut Stay,
        state: &mut RoomState,
        cx: &mut Context,
    ) -> Option<Command> {
        self.last_input = cx.now;
        if let Some(review) = &self.review {
            let fills_window = !self.is_game_steered(stay);
            if review.is_closed_by(input, fills_window) {
                return Some(Command::Review);
            }
            if fills_window {
                return None;
            }
        }
        let takes_shortcuts = match &self.cover {
            Some(cover) => cover.takes_shortcuts(),
            None => self.stage.takes_shortcuts(),
        };
        if takes_shortcuts && let Some(command) = Command::of_shortcut(input, stay, cx) {
            return Some(command);
        }
        if let Some(command) = self.corner.input(input) {
            return Some(command);
        }
        if let Some(cover) = &mut self.cover {
            return cover.input(input, stay, state, cx);
        }
        let command = self.stage.input(input, stay, state, cx);
        // Steering again means that the review has been seen.
        let is_seen = self.review.as_ref().is_some_and(|review| state.game.has_just_turned(review.seat()));
        if is_seen { Some(Command::Review) } else { command }
    }

    /// Draws the game, and then what lies over it.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        stay: &Stay,
        state: &mut RoomState,
        theme: &Theme,
        cx: &Context,
    ) {
        let viewport = match self.stage {
            Stage::Lobby(_) => None,
            _ => state.game.draw(canvas, !self.stage.is_game(), stay, cx),
        };
        if self.is_game_in_front()
            && let Some(viewport) = &viewport
        {
            state.solo.draw(canvas, viewport, stay, cx);
            state.game.draw_footer(canvas, stay, cx);
            if self.review.is_none() || is_before_start(stay) {
                state.game.draw_message(canvas, viewport, stay, &state.own, cx);
            }
        }
        self.corner = Corner::default();
        let is_steered = self.is_game_steered(stay);
        if let Some(review) = &mut self.review {
            match &viewport {
                Some(viewport) if is_steered => review.draw_in_corner(canvas, viewport, stay, cx),
                _ => {
                    let orientation = viewport.map(|viewport| viewport.orientation).unwrap_or_default();
                    review.draw_over_window(canvas, orientation, theme, cx);
                }
            }
        } else if let Some(cover) = &mut self.cover {
            cover.draw(canvas, stay, state, theme, cx);
        } else {
            self.stage.draw(canvas, stay, state, theme, cx);
            if self.stage.is_inside() {
                self.draw_talk(canvas, viewport.as_ref(), stay, state, theme, cx);
            }
        }
    }

    /// Draws what has just been said, and over a stage that hides the game's own buttons, those that it needs.
    fn draw_talk(
        &mut self,
        canvas: &mut Canvas,
        viewport: Option<&Viewport>,
        stay: &Stay,
        state: &RoomState,
        theme: &Theme,
        cx: &Context,
    ) {
        let viewport = viewport.filter(|_| self.stage.is_game());
        let window = canvas.area();
        let area = match (&self.stage, viewport) {
            // The camera's buttons are at the foot of the board.
            (_, Some(viewport)) => Rect { h: viewport.area.h - canvas.least_target(), ..viewport.area },
            (Stage::Lobby(lobby), _) => lobby.picture(),
            // The table and the standings are on the left.
            _ if window.w > window.h => Rect { x: window.w * 0.64, w: window.w * 0.36, ..window },
            _ => window,
        };
        state.talk.draw(canvas, inset(area, 6.0), viewport, stay, theme, cx);
        if !self.stage.is_game() {
            self.corner = Corner::draw(canvas, &self.stage, stay, theme, cx);
        }
    }
}
