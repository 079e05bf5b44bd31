//! What the player can open over the stage.

use super::command::Command;
use super::cup::PlaylistPage;
use super::invitation::Invitation;
use super::menu::GameMenu;
use super::question::Question;
use super::solo::DealPrompt;
use super::state::RoomState;
use super::stay::Stay;
use super::talk::TalkPage;
use crate::context::Context;
use crate::input::Input;
use crate::paint::{Canvas, Theme};

pub(super) enum Cover {
    Menu(GameMenu),
    Question(Question),
    Invitation(Invitation),
    Talk(TalkPage),
    Playlist(PlaylistPage),
    Deal(DealPrompt),
}

impl Cover {
    /// What `--trace` calls it.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Menu(_) => "menu",
            Self::Question(_) => "question",
            Self::Invitation(_) => "invitation",
            Self::Talk(_) => "talk",
            Self::Playlist(_) => "playlist",
            Self::Deal(_) => "deal",
        }
    }

    /// Whether the room's shortcuts work while it is open.
    pub(super) fn takes_shortcuts(&self) -> bool {
        match self {
            Self::Menu(menu) => !menu.is_typing(),
            Self::Invitation(_) => true,
            Self::Question(_) | Self::Talk(_) | Self::Playlist(_) | Self::Deal(_) => false,
        }
    }

    pub(super) fn input(
        &mut self,
        input: &Input,
        stay: &mut Stay,
        state: &mut RoomState,
        cx: &mut Context,
    ) -> Option<Command> {
        match self {
            Self::Menu(menu) => menu.input(input, stay, state, cx),
            Self::Question(question) => question.input(input, stay, cx),
            Self::Invitation(invitation) => invitation.input(input, stay, cx),
            Self::Talk(page) => page.input(input, &mut state.talk, stay, cx),
            Self::Playlist(page) => page.input(input, &mut state.panel.options, stay, cx),
            Self::Deal(prompt) => prompt.input(input, cx),
        }
    }

    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        stay: &Stay,
        state: &RoomState,
        theme: &Theme,
        cx: &Context,
    ) {
        match self {
            Self::Menu(menu) => menu.draw(canvas, stay, state, cx),
            Self::Question(question) => question.draw(canvas, stay, theme, cx),
            Self::Invitation(invitation) => invitation.draw(canvas, stay, theme, cx),
            Self::Talk(page) => page.draw(canvas, &state.talk, stay, theme, cx),
            Self::Playlist(page) => page.draw(canvas, &state.panel.options, stay, theme, cx),
            Self::Deal(prompt) => prompt.draw(canvas, theme, cx),
        }
    }
}
