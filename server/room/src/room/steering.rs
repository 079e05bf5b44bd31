//! The small messages that steer a snake or keep time, and the answer that each of them gets.

use super::LinkId;
use super::contest::Match;
use super::members::Member;
use super::outbox::Outbox;
use super::seats::Seats;
use snake_protocol::rules::{BoostSwitch, Clock, Rules, SeatId, Stride, Tick, Turn};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Goodbye, Kind};

/// A turn for a tick further off than this would only block those behind it.
const MOST_TICKS_AHEAD: u32 = 64;

/// What a member's message may change: the queues of their own seats.
pub(super) struct Steering<'a> {
    pub(super) member: &'a Member,
    pub(super) link: LinkId,
    pub(super) rules: &'a Rules,
    pub(super) contest: &'a Match,
    pub(super) seats: &'a mut Seats,
    pub(super) outbox: &'a mut Outbox,
}

impl Steering<'_> {
    /// Takes a turn, a switch of the boost or a probe, which arrived at `now`.
    pub(super) fn handle(&mut self, message: &ClientMessage, now: Moment) -> Result<(), Goodbye> {
        match *message {
            ClientMessage::Turn { seat, sequence, tick, direction, seen }
            | ClientMessage::DashTurn { seat, sequence, tick, direction, seen } => {
                let is_for_dash = matches!(message, ClientMessage::DashTurn { .. });
                let stride = if is_for_dash { Stride::Dash } else { Stride::Step };
                let counts = self.counts(seat, tick, seen);
                if counts {
                    self.seats.queue_turn(seat, stride, Turn { sequence, tick, direction });
                }
                self.acknowledge(sequence, counts, now);
                self.member.require_seat(seat)
            }
            ClientMessage::Boost { seat, sequence, tick, held, seen } => {
                let counts = self.counts(seat, tick, seen);
                if counts {
                    self.seats.switch_boost(seat, BoostSwitch { tick, is_held: held });
                }
                self.acknowledge(sequence, counts, now);
                self.member.require_seat(seat)
            }
            ClientMessage::Probe { sequence, .. } => {
                self.acknowledge(sequence, self.contest.is_ticking(), now);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Says when a message arrived: with the next tick if it `is_for_tick`, and otherwise at once.
    fn acknowledge(&mut self, sequence: u8, is_for_tick: bool, now: Moment) {
        if is_for_tick {
            self.outbox.answer(self.link, sequence, now, self.contest.next_tick());
        } else {
            self.outbox.pong(self.link, sequence, now);
        }
    }

    /// Whether a key that is meant for `tick` should steer, given the latest tick that its sender had `seen`.
    fn counts(&self, id: SeatId, tick: Tick, seen: Tick) -> bool {
        let Some(seat) = self.seats.get(id).filter(|_| self.member.seats().contains(&id)) else {
            return false;
        };
        let latest = self.contest.board().tick();
        // Whoever has seen a tick that is still to come pressed the key on an earlier board.
        let is_timely = seen <= latest && tick.since(latest) <= MOST_TICKS_AHEAD;
        // Where every step needs a move, a program's late one would leave it a move behind for good.
        let is_missed = seat.kind() == Kind::Program && self.rules.clock == Clock::Moves && tick <= latest;
        self.contest.phase().is_running() && is_timely && !is_missed && !seat.is_steered_by_bot()
    }
}
