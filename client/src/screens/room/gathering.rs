//! What the lobby and the results share: both wait for the players to get ready.

use super::command::{Command, Ending};
use super::stay::Stay;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Page, Row};

/// Says how long the room will wait for those who are not ready, if it has set a time.
pub(super) fn starts_in(stay: &Stay, cx: &Context) -> Option<String> {
    let seconds = stay.session().time_left()?.as_secs_f64().ceil();
    Some(t!(cx, "starts-in", seconds = seconds))
}

/// Whether this client may start without waiting for everyone. While the owner is away, any player may.
pub(super) fn can_start(stay: &Stay) -> bool {
    let session = stay.session();
    let owner_is_away = session.roster().players.iter().any(|player| player.owner && player.away);
    // A server that makes no offers is of release 1, and takes the request only from the owner.
    session.is_owner() || (owner_is_away && !session.seats().is_empty() && session.offers().is_some())
}

/// The button to get ready, with how many people are.
pub(super) fn ready_row<A>(action: A, label: String, stay: &Stay, cx: &Context) -> Row<A> {
    let ready = stay.people().filter(|player| player.ready).count();
    let tally = t!(cx, "ready-count", ready = ready, all = stay.people().count());
    Row::entry(action, if stay.is_ready() { t!(cx, "unready") } else { label }, tally)
}

/// What going back does. One stray key or click must not close a room that others are in. So the first key only moves
/// the focus to the button that leaves, and the arrow, which does not say that it closes the room, asks a host first.
pub(super) fn go_back<A: Clone + PartialEq>(
    page: &mut Page<A>,
    leave: A,
    input: &Input,
    stay: &Stay,
) -> Option<Command> {
    if input.press().is_some() && stay.has_guests() {
        return Some(Command::Ask(Ending::Leave));
    }
    if !stay.allows().company || input.press().is_some() || page.menu.is_on(&leave) {
        return Some(Command::LEAVE);
    }
    page.menu.focus_on(leave);
    None
}
