//! Telling the player that a game has given way to another mode, which they did not ask for.

use super::stay::Stay;
use crate::context::Context;
use crate::lang::t;
use snake_protocol::rules::Format;
use snake_session::Event;

#[derive(Default)]
pub(super) struct ModeNews {
    /// The name and the format of the mode that was dealt last.
    dealt: Option<(String, Format)>,
}

impl ModeNews {
    pub(super) fn see(&mut self, event: &Event, stay: &Stay, cx: &mut Context) {
        let (Event::Dealt, Some(game)) = (event, stay.game()) else { return };
        let (mode, format) = (&game.view.mode, game.view.rules.format);
        let Some((old_mode, old_format)) = self.dealt.replace((mode.clone(), format)) else { return };
        // A lobby shows a change by itself, but a mode that goes on without end has none.
        let is_sudden = old_format == Format::Respawn || format == Format::Respawn;
        if *mode != old_mode && is_sudden && !stay.session().is_owner() {
            cx.notify(t!(cx, "game-changed", mode = cx.lang.name("mode", mode)));
        }
    }
}
