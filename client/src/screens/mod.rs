//! The screens, one to a file or folder. To add one, implement [`Screen`] and return [`Go::to`] it from another.

mod choices;
mod daily;
mod demo;
mod editor;
mod enquiry;
mod held_place;
mod importing;
mod journey;
mod keys;
mod linked_replay;
mod name_prompt;
mod new_game;
mod online;
mod outfit_rows;
mod own_files;
mod own_rules;
mod play;
mod preferences;
mod previews;
mod profile;
mod qr_code;
mod records;
mod replay;
mod replay_fetch;
mod replay_sharing;
mod room;
mod saving_clip;
mod setup_rows;
mod standing;
mod title;
mod wording;

pub(crate) use demo::{Demo, Preview};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use setup_rows::usual_bots;

use crate::context::Context;
use crate::input::Input;
use crate::link::Link;
use crate::paint::{Canvas, USUAL_LOOK};
use name_prompt::Destination;
use room::RoomScreen;
use snake_protocol::rules::Look;
use snake_protocol::wire::Setup;
use snake_session::Playback;
use snake_session::net::Invite;

/// The first screen.
#[derive(Default)]
#[allow(dead_code, reason = "the command line opens some, and a link in a browser others")]
pub(crate) enum Opening {
    /// The main menu.
    #[default]
    Menu,
    /// A solo game, at its start message.
    Solo(Setup),
    /// A new room on a server that is opened to the local network.
    Host(Setup),
    /// A room, or any public arena.
    Join(Invite),
    /// The same, without playing.
    Watch(Invite),
    /// A room that a link led to. A player who has no name yet is asked for one.
    Invited(Invite),
    /// A code from another device, for linking this one on a server.
    Link(Invite, String),
    /// A replay.
    Replay(Box<Playback>),
    /// A map or a replay that a link led to, with the server whose page the link names.
    Shared(Link, Option<Invite>),
}

/// Where to go after an input or an update.
pub(crate) enum Go {
    Stay,
    To(Box<dyn Screen>),
    /// Goes to a screen that takes the place of this one.
    Instead(Box<dyn Screen>),
    Back,
}

impl Go {
    fn to(screen: impl Screen + 'static) -> Self {
        Self::To(Box::new(screen))
    }

    /// The same move from a screen that has done its job, and is not to be come back to.
    fn instead(self) -> Self {
        match self {
            Self::To(screen) => Self::Instead(screen),
            other => other,
        }
    }

    /// Stays if the screen could not be made. The player has been told why.
    fn to_some(screen: Option<impl Screen + 'static>) -> Self {
        screen.map_or(Self::Stay, Self::to)
    }
}

/// One screen. Only the top one of the stack gets input and is drawn.
pub(crate) trait Screen {
    /// Its name and phase, as `--trace` prints them.
    fn state(&self) -> String;

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go;

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo);

    /// Called every frame, also while it is covered.
    fn update(&mut self, _cx: &mut Context) -> Go {
        Go::Stay
    }

    /// Called as it leaves the stack.
    fn close(&mut self, _cx: &mut Context) {}

    /// Called if the program ends while it is on the stack.
    fn quit(&mut self, _cx: &mut Context) {}

    /// What the bots behind it should play.
    fn preview(&self) -> Preview<'_> {
        Preview::default()
    }

    /// Whether it shows a game of its own, so that the bots can stop.
    fn is_game(&self) -> bool {
        false
    }

    /// Whether it needs every frame that the display can show.
    fn is_moving(&self) -> bool {
        false
    }

    /// How much of the window's bottom notices must leave free.
    fn notice_margin(&self) -> f32 {
        crate::notices::USUAL_MARGIN
    }

    /// Its look, unless the player has chosen one.
    fn look(&self) -> Look {
        USUAL_LOOK
    }
}

impl Opening {
    /// Goes from the main menu to the screen that was asked for.
    fn go(self, cx: &mut Context) -> Go {
        match self {
            Self::Menu => Go::Stay,
            Self::Solo(setup) => Go::to_some(RoomScreen::solo(setup, cx)),
            Self::Host(setup) => Go::to_some(RoomScreen::host(setup, cx)),
            Self::Join(invite) => Go::to(RoomScreen::join(invite, cx.names(), cx)),
            Self::Watch(invite) => Go::to(RoomScreen::join(invite, Vec::new(), cx)),
            Self::Invited(invite) => Destination::Join(invite).go(cx),
            Self::Link(server, code) => Go::to(profile::LinkDevice::new(server, code)),
            Self::Replay(playback) => Go::to(replay::ReplayViewer::new(*playback, None)),
            Self::Shared(link, server) => importing::open_link(link, server, cx),
        }
    }
}

/// The stack to begin with. The main menu is always at the bottom.
pub(crate) fn open(opening: Opening, cx: &mut Context) -> Vec<Box<dyn Screen>> {
    let first = held_place::open(opening, cx);
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(title::Title::default())];
    if let Go::To(screen) = first {
        screens.push(screen);
    }
    screens
}
