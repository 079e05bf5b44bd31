//! What the stages and covers of the room screen share, and which outlasts each of them.

use super::game::Game;
use super::own_results::OwnResults;
use super::panel::RoomPanel;
use super::solo::{Solo, is_stage};
use super::stay::Stay;
use super::talk::Talk;
use crate::context::Context;
use snake_session::Event;

#[derive(Default)]
pub(super) struct RoomState {
    pub game: Game,
    pub panel: RoomPanel,
    pub own: OwnResults,
    pub talk: Talk,
    pub solo: Solo,
}

impl RoomState {
    pub(super) fn see(&mut self, event: &Event, stay: &Stay, cx: &mut Context) {
        self.panel.see(event);
        // A stage is played for its medals, so there is no news in its not ranking.
        if !(matches!(event, Event::Ranking(_)) && is_stage(stay)) {
            self.own.see(event, stay.session(), cx);
        }
        self.game.see(event, stay, cx);
        self.talk.see(event, stay, cx);
        self.solo.see(event, stay, cx);
    }

    pub(super) fn update(&mut self, stay: &mut Stay, cx: &mut Context) {
        self.game.update(stay, cx);
        self.solo.update(stay, cx);
        self.panel.update(stay, cx);
    }

    /// Puts into the settings what waits there for a break in the game.
    pub(super) fn keep_progress(&mut self, cx: &mut Context) {
        self.game.view().best.keep(&mut cx.settings);
        self.solo.close(cx);
    }
}
