//! What a part of the room screen asks of the whole.

use crate::context::Context;
use crate::input::{Input, PadButton, PadPress};

use super::solo::help_shortcut;
use super::stay::Stay;
use super::talk::Talk;
use snake_protocol::wire::{Emote, Help, Phase};

/// Something that reaches beyond the part that was asked for it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    OpenMenu,
    CloseMenu,
    /// Opens or closes "Why did I die?".
    Review,
    /// Saves the last seconds as an animated picture.
    SaveClip,
    ShowRecords,
    ShowSettings,
    CopyInvite,
    /// Opens the share sheet, or copies the invite where there is none.
    SendInvite,
    /// Shows the invite as a QR code.
    ShowInvite,
    /// Turns a watcher into a player.
    Sit,
    /// Joins or leaves the queue for a seat.
    ToggleQueue,
    OpenTalk,
    Emote(Emote),
    EditPlaylist,
    Help(Help),
    /// Takes a puzzle back to its start, and shows the par route from there.
    ShowRoute,
    /// Asks for the number of a puzzle's deal.
    ChooseDeal,
    NextStage,
    ToggleGhost,
    ShareDaily,
    ToggleSound,
    ToggleLinkFigures,
    /// Ends the game under way, after a question if that would cost much.
    End(Ending),
    /// Asks that question, whoever is playing.
    Ask(Ending),
    /// Ends the game, once the question has been answered.
    EndConfirmed(Ending),
}

/// A way to end the game under way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Restart,
    Leave,
}

impl Command {
    pub(super) const RESTART: Self = Self::End(Ending::Restart);
    pub(super) const LEAVE: Self = Self::End(Ending::Leave);

    /// The command that an input is the shortcut for, anywhere in a room.
    pub(super) fn of_shortcut(input: &Input, stay: &Stay, cx: &Context) -> Option<Self> {
        if let Input::Pad(PadPress { button: PadButton::Why, .. }) = input {
            return Some(Self::Review);
        }
        if let Some(help) = help_shortcut(input, stay, cx) {
            return Some(help);
        }
        let key = input.key().filter(|key| stay.is_shortcut(key, cx))?;
        let allows = stay.allows();
        match key {
            "Y" => Some(Self::Review),
            "C" if allows.company => Some(Self::CopyInvite),
            "R" if allows.restart && stay.phase() != Phase::Lobby => Some(Self::RESTART),
            "Q" if allows.restart => Some(Self::LEAVE),
            "F3" => Some(Self::ToggleLinkFigures),
            "M" => Some(Self::ToggleSound),
            "T" if Talk::is_possible(stay) => Some(Self::OpenTalk),
            _ if Talk::is_possible(stay) => {
                let number: usize = key.parse().ok()?;
                Emote::KNOWN.get(number.checked_sub(1)?).copied().map(Self::Emote)
            }
            _ => None,
        }
    }
}
