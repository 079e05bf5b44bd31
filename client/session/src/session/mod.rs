//! One stay in a room, across any number of connections.

use crate::dialer::Dialer;
use crate::event_queue::EventQueue;
use crate::link_meter::LinkMeter;
use crate::requests::Requests;
use crate::room_state::{Awaited, RoomState};
use crate::upload::Upload;
use crate::wishes::Wishes;
use crate::world::World;
use crate::{Event, Failure, LinkState, LinkStats, Party, Review, View};
use snake_protocol::rules::{Board, Direction, Rules, SeatId, Stride, Tick};
use snake_protocol::time::Moment;
use snake_protocol::wire::{
    ClientMessage, Deal, Diff, Finisher, Hello, MemberTag, Offers, Phase, RoomCode, Roster, ServerMessage,
    Setup, SharedFile, Status, Welcome,
};
use std::collections::VecDeque;
use std::time::Duration;

/// After a pause in drawing this long, as in a hidden tab, old effects are not played.
/// A player who comes back to no snake is still told how it died.
const STALE: Duration = Duration::from_secs(1);

/// One stay in a room, across any number of connections.
pub struct Session {
    dialer: Dialer,
    link: LinkMeter,
    requests: Requests,
    wishes: Wishes,
    upload: Option<Upload>,
    room: RoomState,
    world: Option<World>,
    predicts: bool,
    /// Presses are ignored while a status is awaited.
    awaited: Option<Awaited>,
    /// Whether the world is known to be wrong, and a fresh board is on its way.
    resyncing: bool,
    outbox: VecDeque<ClientMessage>,
    events: EventQueue,
}

impl Session {
    /// A session that will greet `room`, or with `None` create a room or take any public arena.
    pub fn new(hello: Hello, room: Option<RoomCode>) -> Self {
        Self {
            dialer: Dialer::new(hello, room),
            link: LinkMeter::default(),
            requests: Requests::default(),
            wishes: Wishes::default(),
            upload: None,
            room: RoomState::default(),
            world: None,
            predicts: true,
            awaited: None,
            resyncing: false,
            outbox: VecDeque::new(),
            events: EventQueue::default(),
        }
    }

    /// Shows only what the server has confirmed. The baseline that prediction is measured against.
    pub fn without_prediction(self) -> Self {
        Self { predicts: false, ..self }
    }

    /// Whether to drop any connection and open a new one now, to [`Session::room`].
    pub fn poll_dial_at(&mut self, now: Moment) -> bool {
        self.dialer.poll_dial(now)
    }

    /// The connection is open.
    pub fn opened_at(&mut self, now: Moment) {
        self.link.opened(now);
        self.outbox = [ClientMessage::Hello(self.dialer.hello())].into();
    }

    /// The connection closed, or could not be opened.
    pub fn closed_at(&mut self, failure: Failure, now: Moment) {
        self.dialer.closed(failure, now);
    }

    /// Takes a message, with the time at which it arrived.
    pub fn receive_at(&mut self, message: ServerMessage, arrived: Moment) {
        // What still comes on a connection that has been given up for good is of no use.
        if matches!(self.dialer.state(), LinkState::Ended(_)) {
            return;
        }
        match message {
            ServerMessage::Tick(diff) => self.take_tick(&diff, arrived),
            ServerMessage::Answer { sequence, early_ms } => {
                // The answer waited for the tick that it came with, and that wait is no part of the round trip.
                let held = Duration::from_millis(early_ms.into());
                let next_due = self.synced_world().and_then(|world| world.next_due());
                self.take_answer(sequence, next_due.map(|due| due - held), arrived - held, true);
            }
            ServerMessage::Pong { sequence, time_us } => {
                self.take_answer(sequence, Some(Moment::from_micros(time_us)), arrived, false);
            }
            ServerMessage::Welcome(welcome) => self.take_welcome(welcome, arrived),
            ServerMessage::Seats { seats, owner } => self.take_seats(seats, owner),
            ServerMessage::Roster(roster) => {
                self.dialer.follow(&roster, self.room.is_owner);
                let old = std::mem::replace(&mut self.room.roster, roster);
                self.requests.see_roster(&old, &self.room.roster, self.room.is_ready());
            }
            ServerMessage::Snapshot(deal) => self.take_deal(*deal, arrived),
            ServerMessage::Status(status) => self.take_status(status),
            ServerMessage::Saved { seat, score, best } => {
                self.events.push(Event::Saved { seat, score, best })
            }
            ServerMessage::NotSaved => self.events.push(Event::NotSaved),
            ServerMessage::Denied(why) => {
                self.upload = None;
                self.events.push(Event::Denied(why));
            }
            ServerMessage::Goodbye(why) => {
                if why.retry && self.is_joined() {
                    self.events.push(Event::Interrupted(why.clone()));
                }
                self.dialer.closed(Failure::Refused(why), arrived);
            }
            ServerMessage::Offers(offers) => {
                if self.room.offers.replace(offers).is_none() {
                    self.send_wishes();
                    self.send_upload();
                }
            }
            ServerMessage::Finishers(finishers) => self.room.finishers = finishers,
            ServerMessage::Ranking(ranking) => self.events.push(Event::Ranking(ranking)),
            ServerMessage::Idle { until_us } => self.room.idle_until = until_us.map(Moment::from_micros),
            ServerMessage::Benched => {
                self.room.idle_until = None;
                self.dialer.set_names(Vec::new());
                self.events.push(Event::Benched);
            }
            ServerMessage::Announcement(text) => self.events.push(Event::Announcement(text)),
            ServerMessage::Emoted { speaker, emote } => self.events.push(Event::Emoted { speaker, emote }),
            ServerMessage::Said { speaker, text } => self.events.push(Event::Said { speaker, text }),
            other => {
                // Those that follow a welcome are the room's earlier files, but by then this upload is on its way too.
                if matches!(other, ServerMessage::File(_)) {
                    self.upload = None;
                }
                self.room.party.follow(other);
                self.dress_world();
            }
        }
    }

    /// Turns the snake of local player number `player` in the cell where the last frame showed it.
    /// Returns the turn's sequence number, or `None` if the press does nothing.
    pub fn press_at(&mut self, player: usize, direction: Direction, now: Moment) -> Option<u8> {
        let seat = self.steered_seat(player)?;
        let sequence = self.link.next_sequence();
        let (tick, stride) = self.world.as_mut()?.press(seat, sequence, direction)?;
        self.link.counts.turns += 1;
        self.link.sent(now);
        let seen = self.seen();
        self.outbox.push_back(match stride {
            Stride::Dash => ClientMessage::DashTurn { seat, sequence, tick, direction, seen },
            Stride::Step => ClientMessage::Turn { seat, sequence, tick, direction, seen },
        });
        Some(sequence)
    }

    /// Says whether local player number `player` holds the boost key. Call it in every frame, after the presses.
    pub fn boost_at(&mut self, player: usize, held: bool, now: Moment) {
        let sequence = self.link.next_sequence();
        if let Some(seat) = self.steered_seat(player)
            && let Some(tick) = self.world.as_mut().and_then(|world| world.boost(seat, sequence, held))
        {
            self.link.sent(now);
            self.outbox.push_back(ClientMessage::Boost { seat, sequence, tick, held, seen: self.seen() });
        }
    }

    /// Hides or shows what a member says, emotes included. The server is not told.
    pub fn set_muted(&mut self, member: MemberTag, is_muted: bool) {
        self.events.set_muted(member, is_muted);
    }

    /// Whether what a member says is hidden.
    pub fn is_muted(&self, member: MemberTag) -> bool {
        self.events.is_muted(member)
    }

    /// Sends a request such as `Ready`, `Pause`, `Configure` or `Leave`. While reconnecting, it waits for the link.
    ///
    /// One that the server does not offer is not sent. `Dress`, `Watch` and `Queue` are kept for the whole stay, and
    /// may be asked for before it has begun.
    pub fn request(&mut self, message: ClientMessage) {
        self.wishes.note(&message);
        if !matches!(self.dialer.state(), LinkState::Joined | LinkState::Reconnecting) {
            return;
        }
        let is_understood = self.room.understands(&message);
        if is_understood {
            self.requests.note(&message, self.is_joined(), self.room.status.phase);
        }
        match &message {
            ClientMessage::Pause(pause) if matches!(self.awaited, None | Some(Awaited::Pause)) => {
                let will_stop = *pause && self.room.roster.setup.solo && self.room.is_running();
                self.awaited = will_stop.then_some(Awaited::Pause);
            }
            ClientMessage::Rename(names) => self.dialer.set_names(names.clone()),
            _ => {}
        }
        if self.is_joined() && is_understood {
            self.outbox.push_back(message);
        }
    }

    /// Has the room play the owner's own map, rules or both, in place of those that `setup` names.
    ///
    /// It may be called before the stay has begun. A refusal comes as [`Event::Denied`], with the fault's line.
    pub fn play_own(&mut self, setup: Setup, files: Vec<SharedFile>) {
        self.upload = Some(Upload { setup, files });
        self.send_upload();
    }

    /// Moves the view on to the present, and keeps the link measured.
    pub fn update_at(&mut self, now: Moment) {
        let phase = self.room.status.phase;
        let frame = self.link.advance(now, phase == Phase::Playing);
        self.dialer.advance(frame);
        if frame > STALE {
            let world = self.world.as_ref();
            self.events.drop_effects(|death| world.is_some_and(|world| world.keeps_player_out(death)));
        }
        if self.is_joined() {
            self.probe(now);
        }
        let runs_ahead = self.predicts && self.room.has_steering() && self.room.is_running();
        let lead_time = runs_ahead.then(|| self.lead_time());
        if !self.resyncing
            && let Some(world) = &mut self.world
        {
            world.update(now, frame, lead_time, phase, &mut self.events);
        }
    }

    /// The next message to send.
    pub fn poll_send(&mut self) -> Option<ClientMessage> {
        self.outbox.pop_front()
    }

    /// The next thing that happened. Each is reported once, however often its tick is replayed.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop()
    }

    /// Whether it is joining, joined, reconnecting or over.
    pub fn state(&self) -> &LinkState {
        self.dialer.state()
    }

    /// The room that it is in or will dial.
    pub fn room(&self) -> Option<RoomCode> {
        self.dialer.room()
    }

    /// The latest welcome, with the server's modes and maps.
    pub fn welcome(&self) -> Option<&Welcome> {
        self.room.welcome.as_ref()
    }

    /// The room's settings and players.
    pub fn roster(&self) -> &Roster {
        &self.room.roster
    }

    /// Who is here, how their snakes look, and how a cup stands.
    pub fn party(&self) -> &Party {
        &self.room.party
    }

    /// The local players' seats, in order. Empty while watching.
    pub fn seats(&self) -> &[SeatId] {
        &self.room.seats
    }

    /// The names that the local players have asked for. There are none while watching.
    pub fn names(&self) -> &[String] {
        self.dialer.names()
    }

    /// Whether this client's players are ready to start, or have just asked to be.
    pub fn is_ready(&self) -> bool {
        !self.room.seats.is_empty() && self.requests.ready().unwrap_or(self.room.is_ready())
    }

    /// What the server offers. One of release 1 does not say.
    pub fn offers(&self) -> Option<&Offers> {
        self.room.offers.as_ref()
    }

    /// Who the status's outcome is about, as they were when it came about.
    pub fn finishers(&self) -> &[Finisher] {
        &self.room.finishers
    }

    /// How long until the local players are taken out of the game for being idle, once they have been warned.
    pub fn idle_time_left(&self) -> Option<Duration> {
        Some(self.room.idle_until?.since(self.lead_time()))
    }

    /// Whether this client owns the room.
    pub fn is_owner(&self) -> bool {
        self.room.is_owner
    }

    /// The room's phase and outcome.
    pub fn status(&self) -> &Status {
        &self.room.status
    }

    /// How long until the phase ends by itself, as a countdown should show it.
    pub fn time_left(&self) -> Option<Duration> {
        Some(Moment::from_micros(self.room.status.ends_us?).since(self.lead_time()))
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
        self.link.stats(self.view().is_some_and(|view| view.frozen))
    }

    /// This session's estimate of the room's clock, lead included, at the latest update.
    pub fn lead_time(&self) -> Moment {
        self.link.lead_time()
    }

    pub(crate) fn stalls(&self) -> u32 {
        self.link.counts.stalls
    }

    fn is_joined(&self) -> bool {
        self.dialer.state() == &LinkState::Joined
    }

    fn synced_world(&self) -> Option<&World> {
        if self.resyncing { None } else { self.world.as_ref() }
    }

    fn seen(&self) -> Tick {
        self.world.as_ref().map_or(Tick(0), |world| world.confirmed().tick())
    }

    /// The seat of a local player, if their keys count just now.
    fn steered_seat(&self, player: usize) -> Option<SeatId> {
        let counts =
            self.is_joined() && self.awaited.is_none() && self.room.is_running() && self.room.has_steering();
        self.room.seats.get(player).copied().filter(|_| counts)
    }

    fn send_wishes(&mut self) {
        self.outbox.extend(self.wishes.messages().filter(|wish| self.room.understands(wish)));
    }

    fn send_upload(&mut self) {
        let (Some(upload), Some(offers), true) = (&self.upload, &self.room.offers, self.is_joined()) else {
            return;
        };
        match upload.messages(offers) {
            Ok(messages) => self.outbox.extend(messages),
            Err(why) => {
                self.upload = None;
                self.events.push(Event::Denied(why));
            }
        }
    }

    fn dress_world(&mut self) {
        if let Some(world) = &mut self.world {
            world.dress(self.room.party.outfits.clone());
        }
    }

    fn take_seats(&mut self, seats: Vec<SeatId>, is_owner: bool) {
        if let Some(world) = &mut self.world {
            world.seat(&seats);
        }
        if self.room.seats.is_empty() && !seats.is_empty() {
            if let Some(names) = self.wishes.take_player_names() {
                self.dialer.set_names(names);
            }
            self.send_wishes();
        }
        self.room.seats = seats;
        self.room.is_owner = is_owner;
    }

    fn take_welcome(&mut self, welcome: Welcome, arrived: Moment) {
        self.awaited = Some(if self.dialer.is_resuming() { Awaited::Resumption } else { Awaited::Arrival });
        self.requests.reconnected(self.room.is_ready());
        self.room.offers = None;
        self.room.party.files.clear();
        self.room.idle_until = None;
        if let Some(event) = self.dialer.welcomed(&welcome) {
            self.events.push(event);
        }
        self.link.welcomed(Moment::from_micros(welcome.time_us), arrived);
        if let Some(world) = &mut self.world {
            world.forget_turns();
        }
        self.room.welcome = Some(welcome);
    }

    fn take_status(&mut self, status: Status) {
        if let Some(world) = &mut self.world {
            world.schedule(status.next_tick_us.map(Moment::from_micros));
        }
        if status.phase != self.room.status.phase {
            self.events.push(Event::Phase(status.phase));
        }
        let awaited = self.awaited.take();
        self.requests.see_phase(status.phase);
        self.room.set_status(status, awaited == Some(Awaited::Arrival));
        if matches!(awaited, Some(Awaited::Resumption | Awaited::Arrival)) {
            self.outbox.extend(self.requests.take_outstanding());
        }
    }

    fn take_deal(&mut self, deal: Deal, arrived: Moment) {
        let resynced = std::mem::take(&mut self.resyncing);
        match World::new(deal, self.world.take(), resynced) {
            Ok(mut world) => {
                world.seat(&self.room.seats);
                self.world = Some(world);
                self.dress_world();
                if !resynced {
                    self.events.push(Event::Dealt);
                }
            }
            Err(fault) => self.dialer.closed(Failure::Garbled(fault.to_string()), arrived),
        }
    }

    fn take_tick(&mut self, diff: &Diff, arrived: Moment) {
        if !self.resyncing
            && let Some(world) = &mut self.world
            && world.confirm(diff, arrived, &mut self.events).is_err()
        {
            self.resyncing = true;
            self.link.counts.resyncs += 1;
            self.outbox.push_back(ClientMessage::Resync);
        }
    }

    /// `reached` is when the message reached the room, on its clock. `back` is when the answer came, on ours.
    fn take_answer(&mut self, sequence: u8, reached: Option<Moment>, back: Moment, queued: bool) {
        if self.link.answered(sequence, reached, back)
            && let Some(world) = &mut self.world
            && world.answered(sequence, reached, queued)
        {
            self.link.counts.late_turns += 1;
        }
    }

    /// Sends a probe if one is due, or gives the link up if answers have stopped.
    fn probe(&mut self, now: Moment) {
        let step = Duration::from_micros(self.view().map_or(0, |view| view.board.step_us().into()));
        if self.link.is_dead(step) {
            self.dialer.closed(Failure::Lost, now);
            return;
        }
        if self.link.is_probe_due() {
            self.outbox
                .push_back(ClientMessage::Probe { sequence: self.link.next_sequence(), seen: self.seen() });
            self.link.sent(now);
        }
    }
}

#[cfg(test)]
mod tests;
