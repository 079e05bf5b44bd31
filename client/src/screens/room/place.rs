//! Keeps the ticket to the player's place current, so that a reload or a restart can claim it.

use super::stay::Stay;
use crate::context::{Account, Context};
use crate::tickets::{Ticket, TicketKind};
use snake_protocol::wire::{ClientMessage, Hello, Phase, Reason};
use snake_session::Failure;
use std::time::Duration;

/// How long servers hold a place at most: a player's, one in a cup, a room owner's, and a solo game's on this computer.
const PLAYER_HOLD: Duration = Duration::from_secs(30);
const CUP_HOLD: Duration = Duration::from_secs(3 * 60);
const OWNER_HOLD: Duration = Duration::from_secs(10 * 60);
const SOLO_HOLD: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// After a crash or a reload it is not known when the place was left, so it is offered for this long after joining.
const UNKNOWN_HOLD: Duration = Duration::from_secs(12 * 60 * 60);

/// Writes the stay's ticket if it has changed, or drops it if the place is gone.
pub(super) fn follow(stay: &Stay, cx: &mut Context) {
    let Some(kind) = stay.venue.ticket_kind() else { return };
    let session = stay.session();
    let is_gone = matches!(
        stay.failure().and_then(Failure::reason),
        Some(Reason::Expired | Reason::Replaced | Reason::Kicked | Reason::Banned | Reason::NoSuchRoom)
    );
    // A reload shows the same screen again, but a restart offers only a game that is under way.
    let is_pointless =
        kind == TicketKind::Solo && !cx.platform.is_browser() && stay.game().is_some() && !is_under_way(stay);
    if is_gone || stay.was_closed() || is_pointless {
        cx.tickets.take(kind, cx.platform.as_mut());
        return;
    }
    let Some(welcome) = session.welcome() else { return };
    let is_current = cx.tickets.get(kind).is_some_and(|ticket| {
        ticket.token == welcome.token
            && ticket.names == session.names()
            && ticket.setup == session.roster().setup
    });
    if !is_current {
        keep(stay, if kind == TicketKind::Solo { SOLO_HOLD } else { UNKNOWN_HOLD }, cx);
    }
}

/// The program is ending. The place is kept if there is anything to come back to, and otherwise given up.
pub(super) fn quit(stay: &mut Stay, cx: &mut Context) {
    let hold = match stay.venue.ticket_kind() {
        _ if stay.failure().is_some() || stay.game().is_none() => return stay.connection.hang_up(),
        Some(TicketKind::Solo) if is_under_way(stay) => SOLO_HOLD,
        Some(TicketKind::Online) if stay.session().is_owner() => OWNER_HOLD,
        Some(TicketKind::Online) if stay.is_in_cup() => CUP_HOLD,
        Some(TicketKind::Online) => PLAYER_HOLD,
        Some(TicketKind::Solo) | None => return leave(stay, cx),
    };
    keep(stay, hold, cx);
    stay.connection.hang_up();
}

/// The player leaves the room for good.
pub(super) fn leave(stay: &mut Stay, cx: &mut Context) {
    stay.request(ClientMessage::Leave);
    // A player who backs out before getting in has not given up the place that was being resumed.
    if stay.session().welcome().is_some()
        && let Some(kind) = stay.venue.ticket_kind()
    {
        cx.tickets.take(kind, cx.platform.as_mut());
    }
}

/// Gives up a place from an earlier run, if one is held, so that its score is saved and nobody waits for it.
pub(in crate::screens) fn give_up(kind: TicketKind, cx: &mut Context) {
    if let Some(ticket) = cx.tickets.take(kind, cx.platform.as_mut())
        && let Some(account) = account_of(&ticket, cx)
    {
        let connection = cx.connect(
            &account.invite.to_room(Some(ticket.room)),
            Hello { resume: Some(ticket.token), ..Hello::default() },
        );
        cx.errands.leave(connection);
    }
}

/// How the player is known on a ticket's server, and where to go there if the place is gone.
pub(super) fn account_of(ticket: &Ticket, cx: &mut Context) -> Option<Account> {
    match ticket.kind() {
        TicketKind::Online if ticket.quick_play => Some(cx.account(ticket.invite()?.to_room(None))),
        TicketKind::Online => Some(cx.account(ticket.invite()?)),
        TicketKind::Solo => cx.home(),
    }
}

/// Whether the player has a game that is not over. One that restarts by itself never is.
fn is_under_way(stay: &Stay) -> bool {
    let restarts = stay.game().is_some_and(|game| game.view.rules.restarts);
    let goes_on = !stay.phase().is_gathering() || (stay.phase() == Phase::GameOver && restarts);
    goes_on && !stay.session().roster().setup.autopilot
}

fn keep(stay: &Stay, hold: Duration, cx: &mut Context) {
    let session = stay.session();
    let Some(welcome) = session.welcome() else { return };
    let server = stay.account.invite.server();
    let ticket = Ticket {
        room: welcome.room,
        quick_play: stay.is_quick_play(),
        token: welcome.token.clone(),
        names: session.names().to_vec(),
        setup: session.roster().setup.clone(),
        server: (stay.venue.ticket_kind() == Some(TicketKind::Online)).then_some(server),
        expires: cx.platform.date() + hold.as_secs(),
    };
    cx.tickets.keep(ticket, cx.platform.as_mut());
}
