//! The client core: messages, key presses and the time go in; messages, events and the board to draw come out.
//!
//! It has no socket and reads no clock. Times are microseconds on any clock that never runs backwards.
//! In each frame: [`Session::press`], then [`Session::receive`], then [`Session::update`], then draw.

mod clock;
mod event;
mod failure;
mod link;
mod playback;
mod review;
mod steering;
mod view;
mod world;

#[cfg(test)]
mod tests;

pub use event::Event;
pub use failure::Failure;
pub use link::LinkState;
pub use playback::Playback;
pub use review::{Press, Review};
pub use view::{Pose, View};

use clock::LeadClock;
use link::Link;
use snake_protocol::rules::{Board, Direction, Rules, SeatId, Tick};
use snake_protocol::wire::{
    ClientMessage, Deal, Hello, Phase, RoomCode, Roster, ServerMessage, Status, Welcome,
};
use std::collections::VecDeque;
use world::World;

const QUICK_PROBE_US: u64 = 60_000;
const PROBE_US: u64 = 1_000_000;
/// With no answer for this long beyond a step, the link is taken for dead.
const SILENCE_US: u64 = 4_000_000;
/// After a pause in drawing this long, as in a hidden tab, old effects are not played.
/// A player who comes back to no snake is still told how it died.
const STALE_US: u64 = 1_000_000;
const POOR_PING_MS: u32 = 400;
const MOST_EVENTS: usize = 256;

/// Figures about the link, for showing to the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkStats {
    /// The round trip.
    pub ping_ms: u32,
    /// How much later than usual a slow message arrives.
    pub jitter_ms: u32,
    /// About how far this clock runs ahead of the server's.
    pub lead_ms: u32,
    /// Turns sent.
    pub turns: u32,
    /// Turns that missed their tick.
    pub late_turns: u32,
    /// Times that the board had to be fetched again.
    pub resyncs: u32,
    /// Whether the player should be warned.
    pub poor: bool,
}

/// One stay in a room, across any number of connections.
pub struct Session {
    link: Link,
    clock: LeadClock,
    welcome: Option<Welcome>,
    roster: Roster,
    seats: Vec<SeatId>,
    owner: bool,
    status: Status,
    world: Option<World>,
    predicts: bool,
    /// Whether presses mean nothing until the next status: a pause is on its way, or a new connection's board.
    unsettled: bool,
    resyncing: bool,
    /// Turns and probes that await an answer, with when each was sent.
    unanswered: VecDeque<(u8, u64)>,
    sequence: u8,
    sent_us: u64,
    updated_us: u64,
    stats: LinkStats,
    outbox: VecDeque<ClientMessage>,
    events: VecDeque<Event>,
}

impl Session {
    /// A session that will greet `room`, or with `None` create a room or take any public arena.
    pub fn new(hello: Hello, room: Option<RoomCode>) -> Self {
        Self {
            link: Link::new(hello, room),
            clock: LeadClock::default(),
            welcome: None,
            roster: Roster::default(),
            seats: Vec::new(),
            owner: false,
            status: Status::default(),
            world: None,
            predicts: true,
            unsettled: false,
            resyncing: false,
            unanswered: VecDeque::new(),
            sequence: 0,
            sent_us: 0,
            updated_us: 0,
            stats: LinkStats::default(),
            outbox: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    /// Shows only what the server has confirmed. The baseline that prediction is measured against.
    pub fn without_prediction(self) -> Self {
        Self { predicts: false, ..self }
    }

    /// Whether to drop any connection and open a new one now, to [`Session::room`].
    pub fn poll_dial(&mut self, now_us: u64) -> bool {
        self.link.poll_dial(now_us)
    }

    /// The connection is open.
    pub fn opened(&mut self, now_us: u64) {
        self.unanswered.clear();
        self.outbox = [ClientMessage::Hello(self.link.hello())].into();
        self.sent_us = now_us;
    }

    /// The connection closed, or could not be opened.
    pub fn closed(&mut self, failure: Failure, now_us: u64) {
        self.link.closed(failure, now_us);
    }

    /// Takes a message that arrived at `at_us`.
    pub fn receive(&mut self, message: ServerMessage, at_us: u64) {
        match message {
            ServerMessage::Tick(diff) => {
                let Some(world) = self.world.as_mut().filter(|_| !self.resyncing) else { return };
                if world.confirm(&diff, at_us, &mut self.events).is_err() {
                    self.resyncing = true;
                    self.stats.resyncs += 1;
                    self.outbox.push_back(ClientMessage::Resync);
                }
            }
            ServerMessage::Answer { sequence, early_ms } => {
                let held_us = u64::from(early_ms) * 1000;
                let due_us = self.world.as_ref().filter(|_| !self.resyncing).and_then(World::due_us);
                self.answered(
                    sequence,
                    due_us.map(|due| due.saturating_sub(held_us)),
                    at_us.saturating_sub(held_us),
                    true,
                );
            }
            ServerMessage::Pong { sequence, time_us } => self.answered(sequence, Some(time_us), at_us, false),
            ServerMessage::Welcome(welcome) => {
                self.events.extend(self.link.welcomed(&welcome));
                self.clock = LeadClock::default();
                self.clock.sample(self.sent_us, welcome.time_us, at_us);
                self.world.iter_mut().for_each(World::forget_turns);
                (self.welcome, self.unsettled) = (Some(welcome), true);
            }
            ServerMessage::Seats { seats, owner } => {
                (self.seats, self.owner) = (seats, owner);
                self.world.iter_mut().for_each(|world| world.seat(&self.seats));
            }
            ServerMessage::Roster(roster) => {
                self.link.follow(&roster, self.owner);
                self.roster = roster;
            }
            ServerMessage::Snapshot(deal) => self.deal(*deal, at_us),
            ServerMessage::Status(status) => {
                self.world.iter_mut().for_each(|world| world.schedule(status.next_tick_us));
                if status.phase != self.status.phase {
                    self.events.push_back(Event::Phase(status.phase));
                }
                (self.status, self.unsettled) = (status, false);
            }
            ServerMessage::Saved { seat, score, best } => {
                self.events.push_back(Event::Saved { seat, score, best })
            }
            ServerMessage::NotSaved => self.events.push_back(Event::NotSaved),
            ServerMessage::Denied(why) => self.events.push_back(Event::Denied(why)),
            ServerMessage::Goodbye(why) => {
                let is_a_break = why.retry && self.link.state() == &LinkState::Joined;
                self.events.extend(is_a_break.then(|| Event::Interrupted(why.clone())));
                self.link.closed(Failure::Refused(why), at_us);
            }
            _ => {}
        }
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
    }

    /// Turns the snake of local player number `player` in the cell where the last frame showed it.
    /// Returns the turn's sequence number, or `None` if the press does nothing.
    pub fn press(&mut self, player: usize, direction: Direction, now_us: u64) -> Option<u8> {
        let steerable = self.status.phase.is_running() && !self.unsettled;
        if !steerable || self.link.state() != &LinkState::Joined || self.roster.setup.autopilot {
            return None;
        }
        let (seat, sequence) = (*self.seats.get(player)?, self.sequence);
        let tick = self.world.as_mut()?.press(seat, sequence, direction)?;
        self.stats.turns += 1;
        self.send_timed(ClientMessage::Turn { seat, sequence, tick, direction, seen: self.seen() }, now_us);
        Some(sequence)
    }

    /// Sends a request such as `Ready`, `Pause`, `Configure` or `Leave`.
    pub fn request(&mut self, message: ClientMessage) {
        if self.link.state() == &LinkState::Joined {
            if let ClientMessage::Pause(pause) = message {
                self.unsettled = pause && self.roster.setup.solo && self.is_running();
            }
            self.outbox.push_back(message);
        }
    }

    /// Moves the view on to the present, and keeps the link measured.
    pub fn update(&mut self, now_us: u64) {
        let frame_us = now_us.saturating_sub(std::mem::replace(&mut self.updated_us, now_us));
        if frame_us > STALE_US {
            let world = self.world.as_ref();
            self.events.retain(|event| match event {
                Event::Died { death, .. } => world.is_some_and(|world| world.keeps_player_out(death)),
                Event::Ate { .. } | Event::Spawned { .. } | Event::Portal { .. } => false,
                _ => true,
            });
        }
        self.clock.advance(frame_us, self.status.phase == Phase::Playing);
        if self.link.state() == &LinkState::Joined {
            self.probe(now_us);
        }
        let steers = self.predicts && !self.seats.is_empty() && !self.roster.setup.autopilot;
        let lead_us = steers.then(|| self.clock.lead_time(now_us));
        let running = self.is_running();
        if let Some(world) = self.world.as_mut().filter(|_| !self.resyncing) {
            world.update(now_us, frame_us, lead_us.filter(|_| running), self.status.phase, &mut self.events);
        }
    }

    /// The next message to send.
    pub fn poll_send(&mut self) -> Option<ClientMessage> {
        self.outbox.pop_front()
    }

    /// The next thing that happened. Each is reported once, however often its tick is replayed.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Whether it is joining, joined, reconnecting or over.
    pub fn state(&self) -> &LinkState {
        self.link.state()
    }

    /// The room that it is in or will dial.
    pub fn room(&self) -> Option<RoomCode> {
        self.link.room()
    }

    /// The latest welcome, with the server's modes and maps.
    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    /// The room's settings and players.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The local players' seats, in order. Empty while watching.
    pub fn seats(&self) -> &[SeatId] {
        &self.seats
    }

    /// Whether this client owns the room.
    pub fn is_owner(&self) -> bool {
        self.owner
    }

    /// The room's phase and outcome.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// How long until the phase ends by itself, as a countdown should show it.
    pub(crate) fn time_left_us(&self) -> Option<u64> {
        Some(self.status.ends_us?.saturating_sub(self.clock.lead_time(self.updated_us)))
    }

    /// What to draw.
    pub fn view(&self) -> Option<&View> {
        self.world.as_ref().map(World::view)
    }

    /// The board as the server last confirmed it, and its rules.
    pub fn confirmed(&self) -> Option<(&Board, &Rules)> {
        self.world.as_ref().map(|world| (world.confirmed(), &world.view().rules))
    }

    /// The last moments before a local player's latest death.
    pub fn review(&self, seat: SeatId) -> Option<&Review> {
        self.world.as_ref()?.review(seat)
    }

    /// How the link is doing.
    pub fn stats(&self) -> LinkStats {
        let (ping_ms, jitter_ms, lead_ms) = self.clock.figures_ms();
        let poor = ping_ms > POOR_PING_MS || self.view().is_some_and(|view| view.frozen);
        LinkStats { ping_ms, jitter_ms, lead_ms, poor, ..self.stats }
    }

    /// This session's estimate of the room's clock, lead included, at the latest update.
    pub fn lead_time_us(&self) -> u64 {
        self.clock.lead_time(self.updated_us)
    }

    fn is_running(&self) -> bool {
        self.status.phase.is_running()
    }

    fn seen(&self) -> Tick {
        self.world.as_ref().map_or(Tick(0), |world| world.confirmed().tick())
    }

    fn deal(&mut self, deal: Deal, at_us: u64) {
        let resynced = std::mem::take(&mut self.resyncing);
        match World::new(deal, self.world.take(), resynced) {
            Ok(mut world) => {
                world.seat(&self.seats);
                self.world = Some(world);
                self.events.extend((!resynced).then_some(Event::Dealt));
            }
            Err(fault) => self.link.closed(Failure::Garbled(fault.to_string()), at_us),
        }
    }

    fn probe(&mut self, now_us: u64) {
        let step_us = self.view().map_or(0, |view| u64::from(view.board.step_us()));
        if self.unanswered.front().is_some_and(|&(_, sent_us)| now_us > sent_us + SILENCE_US + step_us) {
            return self.link.closed(Failure::Lost, now_us);
        }
        let hurry = self.clock.wants_samples(self.unanswered.len());
        if now_us >= self.sent_us + if hurry { QUICK_PROBE_US } else { PROBE_US } {
            self.send_timed(ClientMessage::Probe { sequence: self.sequence, seen: self.seen() }, now_us);
        }
    }

    fn send_timed(&mut self, message: ClientMessage, now_us: u64) {
        self.unanswered.push_back((self.sequence, now_us));
        self.sequence = self.sequence.wrapping_add(1);
        self.sent_us = now_us;
        self.outbox.push_back(message);
    }

    /// `arrived_us` is on the room's clock; `back_us` is when the answer would have come, had it not waited.
    fn answered(&mut self, sequence: u8, arrived_us: Option<u64>, back_us: u64, queued: bool) {
        let Some(position) = self.unanswered.iter().position(|&(waiting, _)| waiting == sequence) else {
            return;
        };
        let Some((_, sent_us)) = self.unanswered.remove(position) else { return };
        if let Some(arrived_us) = arrived_us {
            self.clock.sample(sent_us, arrived_us, back_us);
        }
        let late = self.world.as_mut().is_some_and(|world| world.answered(sequence, arrived_us, queued));
        self.stats.late_turns += u32::from(late);
    }
}
