//! Starting with a ticket in hand: going straight back to its place, or offering to.

use super::room::{RoomScreen, give_up};
use super::{Demo, Go, Opening, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row};
use crate::paint::Canvas;
use crate::tickets::{Ticket, TicketKind, Tickets};

/// Goes from the main menu to the first screen, taking into account the tickets of the last run.
pub(super) fn open(opening: Opening, cx: &mut Context) -> Go {
    let Some(stored) = cx.platform.load_tickets() else { return opening.go(cx) };
    let tickets = Tickets::parse(&stored.text, cx.platform.date());
    let ticket = ticket_for(&opening, &tickets).cloned();
    if stored.may_be_in_use {
        // They are another window's, so this one must neither use them unasked nor give them up.
        cx.tickets.save(cx.platform.as_mut());
    } else {
        cx.tickets = tickets;
    }
    let Some(ticket) = ticket else { return opening.go(cx) };
    // A reload, or the same link or command again, asks for the same place.
    let is_asked_for = match opening {
        Opening::Menu => cx.platform.is_browser() && ticket.kind() == TicketKind::Solo,
        _ => true,
    };
    if is_asked_for && !stored.may_be_in_use {
        Go::to_some(RoomScreen::resume(ticket, cx))
    } else {
        Go::to(HeldPlace {
            ticket,
            may_be_in_use: stored.may_be_in_use,
            otherwise: opening,
            page: Page::default(),
        })
    }
}

/// The ticket that has a bearing on an opening.
fn ticket_for<'a>(opening: &Opening, tickets: &'a Tickets) -> Option<&'a Ticket> {
    let online = tickets.get(TicketKind::Online);
    let wanted = match opening {
        Opening::Menu => return online.or(tickets.get(TicketKind::Solo)),
        Opening::Invited(invite) => invite,
        Opening::Join(invite) if !online?.names.is_empty() => invite,
        Opening::Watch(invite) if online?.names.is_empty() => invite,
        _ => return None,
    };
    let held = online?.invite()?;
    let is_same_quick_play = online?.quick_play && *wanted == held.to_room(None);
    if *wanted == held || is_same_quick_play { online } else { None }
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Resume,
    GiveUp,
    Skip,
}

/// The offer to go back.
struct HeldPlace {
    ticket: Ticket,
    may_be_in_use: bool,
    /// What to open if the offer is passed over.
    otherwise: Opening,
    page: Page<Action>,
}

impl HeldPlace {
    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mode = cx.lang.name("mode", &self.ticket.setup.mode);
        let place = match &self.ticket.server {
            Some(server) => t!(
                cx,
                "held-online",
                mode = mode,
                code = self.ticket.room.to_string(),
                server = server.as_str()
            ),
            None => t!(cx, "held-solo", mode = mode),
        };
        let skip = match self.otherwise {
            Opening::Menu => t!(cx, "main-menu"),
            _ => t!(cx, "join-as-another"),
        };
        if self.may_be_in_use {
            vec![
                Row::note(place),
                Row::warning(t!(cx, "held-elsewhere")),
                Row::primary(Action::Skip, skip),
                Row::button(Action::Resume, t!(cx, "continue-here")),
            ]
        } else {
            vec![
                Row::note(place),
                Row::primary(Action::Resume, t!(cx, "continue")),
                Row::button(Action::GiveUp, t!(cx, "give-up-place")),
                Row::button(Action::Skip, skip),
            ]
        }
    }
}

impl Screen for HeldPlace {
    fn state(&self) -> String {
        "held place".into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        let next = match self.page.input(&self.rows(cx), input, cx) {
            Did::Nothing => return Go::Stay,
            Did::Back => Go::Stay,
            Did::Use(Action::Resume, _) => Go::to_some(RoomScreen::resume(self.ticket.clone(), cx)),
            Did::Use(Action::Skip, _) => std::mem::take(&mut self.otherwise).go(cx),
            Did::Use(Action::GiveUp, _) => {
                give_up(self.ticket.kind(), cx);
                Go::Stay
            }
        };
        if let Go::Stay = next { Go::Back } else { next.instead() }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        demo.draw_behind(canvas, cx, 0.0);
        self.page.draw_dialog(canvas, &t!(cx, "held-title"), &self.rows(cx), &cx.theme(), cx);
    }
}
