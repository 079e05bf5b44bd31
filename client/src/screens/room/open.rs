//! The ways into a room.

use super::stay::Stay;
use super::venue::Venue;
use super::{RoomScreen, place};
use crate::context::{Account, Context};
use crate::in_place::InPlace;
use crate::lang::t;
use crate::tickets::{Ticket, TicketKind};
use snake_protocol::rules::built_in_mode;
use snake_protocol::wire::{Entry, Hello, MAX_LOCAL_PLAYERS, OWN_PREFIX, Setup, SharedFile};
use snake_session::net::Invite;

impl RoomScreen {
    /// A game on this device. If there is nowhere to play it, the player is told.
    pub(in crate::screens) fn solo(setup: Setup, cx: &mut Context) -> Option<Self> {
        let home = home_for(&setup, cx)?;
        Some(Self::enter(Venue::Solo, home, creating(Setup { solo: true, ..setup }, cx), cx))
    }

    /// A game on this device, on a map that need not have been saved.
    pub(in crate::screens) fn trial(setup: Setup, map: SharedFile, cx: &mut Context) -> Option<Self> {
        let mut screen = Self::solo(Setup { map: Some(map.setup_name()), ..setup }, cx)?;
        screen.stay.bring_unsaved(map, cx);
        Some(screen.starting_at_once())
    }

    /// A mode or a stage as it is written, for the first player alone, on this device or on a server.
    pub(in crate::screens) fn alone(mode: &str, account: Account, cx: &mut Context) -> Self {
        let is_home = account.is_on_device() || cx.home().is_some_and(|home| home == account);
        let mut hello = creating(Setup { mode: mode.into(), solo: true, ..Setup::default() }, cx);
        hello.names.truncate(1);
        Self::enter(if is_home { Venue::Solo } else { Venue::SoloAway }, account, hello, cx)
    }

    /// The same game, against the ghost of a leaderboard's entry.
    pub(in crate::screens) fn racing(mut self, entry: &Entry) -> Self {
        self.state.solo.race(entry);
        self
    }

    /// The same game, without its start message.
    pub(in crate::screens) fn starting_at_once(mut self) -> Self {
        self.state.game.skip_start_message();
        self
    }

    /// A room that exists, or quick play. With no names, it watches.
    pub(in crate::screens) fn join(invite: Invite, names: Vec<String>, cx: &mut Context) -> Self {
        Self::enter(Venue::Online, cx.account(invite), Hello { names, ..Hello::default() }, cx)
    }

    /// A new room on a server.
    pub(in crate::screens) fn create(server: &Invite, setup: Setup, cx: &mut Context) -> Self {
        Self::enter(Venue::Online, cx.account(server.to_room(None)), creating(setup, cx), cx)
    }

    /// A new room on a server in this process. If that cannot start, the player is told.
    pub(in crate::screens) fn host(setup: Setup, cx: &mut Context) -> Option<Self> {
        let (venue, account) = start_hosting(cx)?;
        Some(Self::enter(venue, account, creating(setup, cx), cx))
    }

    /// The place that a ticket is for.
    pub(in crate::screens) fn resume(ticket: Ticket, cx: &mut Context) -> Option<Self> {
        let is_in_place = cx.platform.in_place().is_some_and(|server| server.has_room(ticket.room));
        let account =
            if is_in_place { cx.account(InPlace::address()) } else { place::account_of(&ticket, cx)? };
        let (venue, create) = match ticket.kind() {
            TicketKind::Solo => (Venue::Solo, Some(ticket.setup)),
            TicketKind::Online => (Venue::Online, None),
        };
        cx.players = ticket.names.len().clamp(1, MAX_LOCAL_PLAYERS);
        let hello = Hello { names: ticket.names, resume: Some(ticket.token), create, ..Hello::default() };
        Some(Self::new(Stay::in_room(venue, Some(ticket.room), account, hello, cx), cx))
    }

    /// Takes a new place, and gives up any old one of the same kind.
    fn enter(venue: Venue, account: Account, hello: Hello, cx: &mut Context) -> Self {
        if let Some(kind) = venue.ticket_kind() {
            place::give_up(kind, cx);
        }
        Self::new(Stay::new(venue, account, hello, cx), cx)
    }
}

/// Where to play a setup alone. A page plays the player's own files itself, whatever its server allows.
fn home_for(setup: &Setup, cx: &mut Context) -> Option<Account> {
    let has_own_rules = setup.mode.starts_with(OWN_PREFIX);
    let has_own_map = setup.map.as_ref().is_some_and(|map| map.starts_with(OWN_PREFIX));
    let needs_no_server = has_own_rules || (has_own_map && built_in_mode(&setup.mode).is_some());
    if needs_no_server && cx.platform.in_place().is_some() {
        return Some(cx.account(InPlace::address()));
    }
    cx.home()
}

fn creating(setup: Setup, cx: &Context) -> Hello {
    Hello { names: cx.names(), create: Some(setup), ..Hello::default() }
}

fn start_hosting(cx: &mut Context) -> Option<(Venue, Account)> {
    let hosted = match cx.platform.host() {
        Ok(hosted) => hosted,
        Err(error) => {
            cx.notify(t!(cx, "server-failed", cause = error.to_string()));
            return None;
        }
    };
    let name = cx.names().remove(0);
    cx.platform.announce_hosting(&name);
    if let Some(password) = hosted.password {
        cx.passwords.lend(&hosted.own, password);
    }
    let account = Account { invite: hosted.own, key: cx.hosting_key() };
    Some((Venue::Hosted { addresses: hosted.shared, lacks_page: hosted.lacks_page }, account))
}
