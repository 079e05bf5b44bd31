//! What a watcher can do to play: take a free seat, or queue for the next one.

use super::command::Command;
use super::stay::Stay;
use crate::context::Context;
use crate::lang::t;
use crate::menu::Row;
use snake_protocol::wire::ClientMessage;

/// Whether this client watches a room that is full, and keeps a queue.
pub(super) fn can_queue(stay: &Stay, cx: &Context) -> bool {
    stay.session().seats().is_empty() && !stay.can_sit(cx) && stay.is_offered("queue")
}

/// Joins the queue, or leaves it.
pub(super) fn toggle_queue(stay: &mut Stay, cx: &Context) {
    let is_queued = stay.session().party().place_in_queue().is_some();
    stay.request(ClientMessage::Queue(if is_queued { Vec::new() } else { cx.names() }));
}

/// The button that leads a watcher to a seat, if there is a way to one.
pub(super) fn seat_row(stay: &Stay, cx: &Context) -> Option<Row<Command>> {
    if let Some(place) = stay.session().party().place_in_queue() {
        Some(Row::entry(Command::ToggleQueue, t!(cx, "leave-queue"), t!(cx, "badge-queued", place = place)))
    } else if stay.can_sit(cx) {
        Some(Row::button(Command::Sit, t!(cx, "take-seat")))
    } else {
        can_queue(stay, cx).then(|| Row::button(Command::ToggleQueue, t!(cx, "join-queue")))
    }
}
