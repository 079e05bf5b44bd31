//! The ways into a room.

use super::RoomScreen;
use super::stay::Stay;
use super::venue::Venue;
use crate::context::{Account, Context};
use crate::lang::t;
use snake_protocol::wire::Setup;
use snake_session::net::Invite;

impl RoomScreen {
    /// A game on this device. If there is nowhere to play it, the player is told.
    pub(in crate::screens) fn solo(setup: Setup, cx: &mut Context) -> Option<Self> {
        let setup = Setup { solo: true, ..setup };
        Some(Self::new(Stay::new(Venue::Solo, cx.home()?, cx.names(), Some(setup), cx), cx))
    }

    /// The same game, without its start message.
    pub(in crate::screens) fn starting_at_once(mut self) -> Self {
        self.game.skip_start_message();
        self
    }

    /// A room that exists, or quick play. With no names, it watches.
    pub(in crate::screens) fn join(invite: Invite, names: Vec<String>, cx: &Context) -> Self {
        Self::new(Stay::new(Venue::Online, cx.account(invite), names, None, cx), cx)
    }

    /// A new room on a server.
    pub(in crate::screens) fn create(server: &Invite, setup: Setup, cx: &Context) -> Self {
        Self::new(Stay::new(Venue::Online, cx.account(server.to_room(None)), cx.names(), Some(setup), cx), cx)
    }

    /// A new room on a server in this process. If that cannot start, the player is told.
    pub(in crate::screens) fn host(setup: Setup, cx: &mut Context) -> Option<Self> {
        let (venue, account) = start_hosting(cx)?;
        Some(Self::new(Stay::new(venue, account, cx.names(), Some(setup), cx), cx))
    }
}

fn start_hosting(cx: &mut Context) -> Option<(Venue, Account)> {
    let hosted = match cx.platform.host() {
        Ok(hosted) => hosted,
        Err(error) => {
            cx.notify(t!(cx, "server-failed", cause = error.to_string()));
            return None;
        }
    };
    if let Some(password) = hosted.password {
        cx.passwords.insert(hosted.own.server(), password);
    }
    // The port may differ each time, so the key doesn't depend on the address.
    let account = Account { invite: hosted.own, key: cx.settings.key_for("hosted here") };
    Some((Venue::Hosted { addresses: hosted.shared }, account))
}
