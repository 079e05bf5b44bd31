//! Everything that a replay shows at one point.

use crate::{Event, Party, View};
use snake_protocol::rules::{BadChange, Change};
use snake_protocol::wire::{Deal, Roster, ServerMessage, Status};

#[derive(Clone)]
pub(super) struct Scene {
    pub(super) view: View,
    pub(super) roster: Roster,
    pub(super) status: Status,
    pub(super) party: Party,
}

pub(super) fn view_of(deal: Deal) -> Result<View, BadChange> {
    let board = deal.board.board()?;
    Ok(View::new(deal.mode, deal.rules, deal.par, board))
}

pub(super) fn drop_check_sums(message: &mut ServerMessage) {
    if let ServerMessage::Tick(diff) = message {
        diff.changes.retain(|change| !matches!(change, Change::Check(_)));
    }
}

impl Scene {
    /// Applies a message. What happens in it is added to `events`, if those are wanted.
    pub(super) fn apply(
        &mut self,
        message: ServerMessage,
        mut events: Option<&mut Vec<Event>>,
    ) -> Result<(), BadChange> {
        match message {
            ServerMessage::Snapshot(deal) => {
                self.view = view_of(*deal)?;
                self.view.outfits = self.party.outfits.clone();
                if let Some(events) = events {
                    events.push(Event::Dealt);
                }
            }
            ServerMessage::Tick(diff) => diff.apply(&mut self.view.board, |board, change| {
                if let Some(events) = &mut events
                    && let Some(event) = Event::of(board, change)
                {
                    events.push(event);
                }
            })?,
            ServerMessage::Roster(roster) => self.roster = roster,
            ServerMessage::Status(status) => self.status = status,
            other => {
                self.party.follow(other);
                self.view.outfits = self.party.outfits.clone();
            }
        }
        Ok(())
    }
}
