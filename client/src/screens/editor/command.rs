//! What the editor's buttons, shortcuts and menu ask for.

use crate::context::Context;
use crate::input::{Editing, Input, Nav, PadButton};
use crate::lang::t;
use crate::sketch::Tool;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Use(Tool),
    NextTool,
    NextMirror,
    Undo,
    Redo,
    Zoom,
    Try,
    Save,
    /// Saves the map and opens a room with it on the player's usual server.
    OpenRoom,
    /// The same on this computer.
    Host,
    Revert,
    SendLink,
    CopyText,
    Export,
    Delete,
    OpenMenu,
    CloseMenu,
    Leave,
}

/// Z, Y and S mean the same with Ctrl as without.
const KEYS: [(&str, Command); 12] = [
    ("1", Command::Use(Tool::Wall)),
    ("2", Command::Use(Tool::Start)),
    ("3", Command::Use(Tool::Portal)),
    ("4", Command::Use(Tool::Hazard)),
    ("5", Command::Use(Tool::Eraser)),
    ("M", Command::NextMirror),
    ("Z", Command::Undo),
    ("Y", Command::Redo),
    ("V", Command::Zoom),
    ("T", Command::Try),
    ("S", Command::Save),
    ("Tab", Command::OpenMenu),
];

impl Command {
    pub(super) fn of_shortcut(input: &Input, cx: &Context) -> Option<Self> {
        match input {
            Input::Key { name, .. } if name == "Z" && cx.shift => Some(Self::Redo),
            Input::Key { name, repeat } if name != "Escape" => {
                let &(_, command) = KEYS.iter().find(|(key, _)| key == name)?;
                (!repeat || matches!(command, Self::Undo | Self::Redo)).then_some(command)
            }
            Input::Edit(Editing::Copy) => Some(Self::CopyText),
            Input::Pad(press) => match press.button {
                PadButton::View => Some(Self::NextTool),
                PadButton::Why => Some(Self::Try),
                PadButton::Boost => Some(Self::Undo),
                PadButton::Menu => Some(Self::OpenMenu),
                PadButton::Back => Some(Self::Leave),
                PadButton::Accept | PadButton::Steer(_) => None,
            },
            _ => (input.nav() == Some(Nav::Back)).then_some(Self::Leave),
        }
    }

    pub(super) fn key(self) -> Option<&'static str> {
        KEYS.iter().find(|&&(_, command)| command == self).map(|&(key, _)| key)
    }

    /// The words on its button or row.
    pub(super) fn label(self, cx: &Context) -> String {
        match self {
            Self::Use(Tool::Wall) => t!(cx, "tool-wall"),
            Self::Use(Tool::Start) => t!(cx, "tool-start"),
            Self::Use(Tool::Portal) => t!(cx, "tool-portal"),
            Self::Use(Tool::Hazard) => t!(cx, "tool-hazard"),
            Self::Use(Tool::Eraser) => t!(cx, "tool-eraser"),
            Self::NextMirror => t!(cx, "mirror"),
            Self::Undo => t!(cx, "editor-undo"),
            Self::Redo => t!(cx, "editor-redo"),
            Self::Zoom => t!(cx, "editor-zoom"),
            Self::Try => t!(cx, "editor-try"),
            Self::Save => t!(cx, "save"),
            Self::OpenRoom => t!(cx, "editor-open-room"),
            Self::Host => t!(cx, "editor-host"),
            Self::Revert => t!(cx, "editor-revert"),
            Self::SendLink => cx.send_link_label(),
            Self::CopyText => t!(cx, "editor-copy-text"),
            Self::Export => t!(cx, "file-export"),
            Self::Delete => t!(cx, "file-delete"),
            Self::OpenMenu | Self::NextTool => t!(cx, "editor-more"),
            Self::CloseMenu => t!(cx, "editor-resume"),
            Self::Leave => t!(cx, "back"),
        }
    }
}
