//! The task around one room. It owns the room's sockets, so a tick reaches them with no hand-over,
//! in one write each, and it never waits for any of them.

use super::clock::RoomClock;
use super::connections::{Ended, Request, RoomConnections};
use super::meter::{Meter, count_tick};
use super::saver::Saver;
use super::threads::is_busy;
use super::wakers::Wakers;
use crate::register::AtomicMoment;
use crate::register::command::{Command, JoinRequest, PendingJoin, Refusal, RoomSender};
use crate::register::info::RoomInfo;
use crate::state::ServerState;
use crate::store::{Lease, today};
use futures_util::FutureExt;
use ipnet::IpNet;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Reason, ServerMessage};
use snake_room::{LinkId, Note, Output, Room};
use std::future::poll_fn;
use std::net::IpAddr;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;
use tokio::task::unconstrained;
use tokio::time::Sleep;

/// How often a room that stands still looks whether its server is still in doubt.
const DOUBT_POLL: Duration = Duration::from_millis(50);

/// Why a room stops running here.
enum Ending {
    /// It is over for good.
    Closed(Goodbye),
    /// It goes on after a restart, or on another server.
    HandedOver,
    /// Another server has already taken it over.
    Lost,
}

pub(super) struct RoomTask {
    room: Box<Room>,
    clock: RoomClock,
    connections: RoomConnections,
    /// Connections that wait to be let in, in the order that they came.
    joins: Vec<PendingJoin>,
    wakers: Wakers,
    saver: Saver,
    meter: Meter,
    commands: mpsc::UnboundedReceiver<Command>,
    /// The timer's deadline on the register's clock, by which the health check notices a stuck room.
    next_wake: Arc<AtomicMoment>,
    state: Arc<ServerState>,
    /// A new room's task starts before its creator asks to join, and the room is not abandoned until then.
    awaits_creator: bool,
    last_sweep: Moment,
    /// From when until when the tick was played that waits to be sent, if one does.
    held_tick: Option<Range<Moment>>,
}

impl RoomTask {
    /// The task for a room whose clock shows `now`.
    pub(super) fn new(
        room: Room,
        now: Moment,
        lease: Lease,
        opener: Option<IpNet>,
        state: Arc<ServerState>,
    ) -> Self {
        let clock = RoomClock::starting_at(now);
        let (sender, commands) = mpsc::unbounded_channel();
        let next_wake = Arc::new(AtomicMoment::default());
        next_wake.set(state.register.moment_of(Instant::now()));
        // Guests cannot return to a server that ends with its host's game, but a solo player can.
        let outlives_server =
            state.rooms_lock.may_keep_rooms() && (state.config.role().restarts || room.is_solo());
        Self {
            saver: Saver::new(lease, opener, sender, outlives_server),
            awaits_creator: !room.is_waiting(),
            room: Box::new(room),
            clock,
            connections: RoomConnections::default(),
            joins: Vec::new(),
            wakers: Wakers::new(clock),
            commands,
            next_wake,
            state,
            last_sweep: now,
            meter: Meter::default(),
            held_tick: None,
        }
    }

    pub(super) fn room(&self) -> &Room {
        &self.room
    }

    pub(super) fn sender(&self) -> RoomSender {
        self.saver.sender()
    }

    pub(super) fn next_wake(&self) -> Arc<AtomicMoment> {
        self.next_wake.clone()
    }

    /// Runs the room until it ends, it panics or the server stops.
    pub(super) async fn run(mut self) {
        let code = self.room.code();
        let why = match AssertUnwindSafe(self.serve()).catch_unwind().await {
            Ok(why) => why,
            Err(_) => {
                // Its checkpoint goes too, since it would only lead to the same fault.
                self.saver.finish(&self.state);
                self.state.register.note_fault();
                tracing::error!(room = %code, "room ended by a fault");
                Goodbye::new(Reason::Fault, "this room ended through a fault in the server")
            }
        };
        self.state.register.remove(code);
        self.meter.set_players(0, &self.state.metrics);
        for connection in self.connections.detach_all() {
            self.state.dismiss(connection, why.clone());
        }
    }

    /// Plays and then saves. Returns what to tell those who are still connected.
    async fn serve(&mut self) -> Goodbye {
        // The task has a token of its own, since polling one takes its lock.
        let stopping = self.state.stopping.child_token();
        let mut timer = pin!(tokio::time::sleep(Duration::ZERO));
        // Each socket has a budget of its own. One for the task would let a flood leave honest turns unread.
        let playing = unconstrained(poll_fn(|cx| self.poll(cx, timer.as_mut())));
        let ending = stopping.run_until_cancelled(playing).await.unwrap_or(Ending::HandedOver);
        let why = match &ending {
            Ending::Closed(why) => why.clone(),
            Ending::HandedOver => self.state.shutdown_goodbye(),
            Ending::Lost => return self.state.shutdown_goodbye(),
        };
        // What has reached this machine counts, be it a last turn or a player's goodbye.
        let state = self.state.clone();
        self.read_input(|address| state.gate.work.blocked_until(address, Instant::now()).is_none());
        let now = self.clock.now();
        if matches!(ending, Ending::HandedOver) && self.saver.takes_checkpoints() && !self.room.is_abandoned()
        {
            self.flush(now);
            self.saver.release(&self.room, now, &self.state);
            tracing::info!(room = %self.room.code(), "room saved, to go on later or elsewhere");
        } else {
            self.room.shut_down();
            self.flush(now);
            self.saver.finish(&self.state);
            tracing::info!(room = %self.room.code(), "room closed");
        }
        why
    }

    fn poll(&mut self, cx: &mut Context, timer: Pin<&mut Sleep>) -> Poll<Ending> {
        // This is read first, since a room that is lost is told so before the doubt ends.
        let is_in_doubt = self.state.is_in_doubt();
        while let Poll::Ready(Some(command)) = self.commands.poll_recv(cx) {
            if let Some(ending) = self.obey(command) {
                return Poll::Ready(ending);
            }
        }
        if is_in_doubt {
            return self.sleep_until(self.clock.now() + DOUBT_POLL, cx, timer);
        }
        if self.held_tick.is_some() {
            self.flush(self.clock.now());
        }
        // Input goes before the tick, so that a turn which has reached this machine is never late.
        let held_back_until = self.serve_clients(cx.waker());
        let now = self.clock.now();
        let tick = self.room.board().tick();
        self.room.handle_timeout(now);
        if self.room.board().tick() > tick && is_busy() {
            // The other rooms that are due step first, and then they all write. Each kind of work keeps its caches warm.
            self.held_tick = Some(now..self.clock.now());
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        self.flush(now);
        let max_stall = self.state.config.max_stall();
        let sweep_interval = max_stall / 6;
        if now >= self.last_sweep + sweep_interval {
            let ended = self.connections.sweep(self.last_sweep, now, max_stall);
            self.last_sweep = now;
            self.end(ended, now);
            self.flush(now);
        }
        if !self.awaits_creator && self.room.is_abandoned() && self.joins.is_empty() {
            return Poll::Ready(Ending::Closed(Goodbye::new(Reason::Done, "the room has ended")));
        }
        self.saver.save_if_due(&self.room, now, &self.state);

        let is_ticking = self.room.is_ticking_briskly();
        self.wakers.doze(is_ticking && is_busy());
        // A ticking room sweeps and saves when it is awake anyway, so the timer does not wake it for those.
        let next_sweep = self.last_sweep + sweep_interval * 3 / 2;
        let next_save = self.saver.deadline().filter(|_| !is_ticking);
        let deadline = [self.room.deadline(), next_save, held_back_until]
            .into_iter()
            .flatten()
            .fold(next_sweep, Moment::min);
        self.sleep_until(deadline, cx, timer)
    }

    fn sleep_until(&self, deadline: Moment, cx: &mut Context, mut timer: Pin<&mut Sleep>) -> Poll<Ending> {
        let wake = self.clock.instant_of(deadline);
        if timer.deadline() != wake.into() {
            timer.as_mut().reset(wake.into());
            self.next_wake.set(self.state.register.moment_of(wake));
        }
        if timer.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    /// Carries out the joins and requests that their senders can pay for. Returns when the next of the others can.
    fn serve_clients(&mut self, task: &Waker) -> Option<Moment> {
        let state = self.state.clone();
        let mut held_back_until: Option<Instant> = None;
        let mut can_pay = |address: IpAddr| match state.gate.work.blocked_until(address, Instant::now()) {
            Some(until) => {
                held_back_until = Some(held_back_until.map_or(until, |earlier| earlier.min(until)));
                false
            }
            None => true,
        };
        while let Some(index) = self.joins.iter().position(|join| join.address().is_some_and(&mut can_pay)) {
            if let Some(request) = self.joins.remove(index).take() {
                let address = request.connection.peer.address;
                self.charge_to(address, |this, now| this.join(request, task, now));
            }
        }
        self.read_input(&mut can_pay);
        held_back_until.map(|until| self.clock.moment_of(until))
    }

    fn read_input(&mut self, mut can_pay: impl FnMut(IpAddr) -> bool) {
        loop {
            let now = self.clock.now();
            let ended = self.connections.read(&mut self.room, now);
            self.end(ended, now);
            let Some(Request { id, address, message }) = self.connections.take_request(&mut can_pay) else {
                return;
            };
            self.charge_to(address, |this, now| this.room.handle(id, message, now));
        }
    }

    /// Does something for a client, sends what follows from it, and charges the client's address for the time.
    fn charge_to(&mut self, address: IpAddr, work: impl FnOnce(&mut Self, Moment)) {
        let now = self.clock.now();
        // Whatever the room said before is not part of this, and is not for a newcomer.
        self.flush(now);
        self.room.set_date(today());
        let began = Instant::now();
        work(self, now);
        self.flush(now);
        self.state.gate.work.charge(address, began.elapsed(), Instant::now());
    }

    /// Carries out a command. Returns why the room ends, if it does.
    fn obey(&mut self, command: Command) -> Option<Ending> {
        let now = self.clock.now();
        match command {
            Command::Join(pending) => self.joins.push(pending),
            Command::Close(why) => return Some(Ending::Closed(*why)),
            Command::Evict if self.room.is_waiting() => return Some(Ending::Closed(snake_room::expired())),
            Command::Evict => self.state.register.update(self.room.code(), &self.room),
            Command::HandOverIfVia(server) => {
                if self.connections.iter().any(|connection| connection.peer.via == Some(server)) {
                    return Some(Ending::HandedOver);
                }
            }
            Command::Abandon => {
                tracing::warn!(room = %self.room.code(), "another server has taken this room over");
                return Some(Ending::Lost);
            }
            Command::Tell(id, message) => self.connections.queue(Some(id), *message),
            Command::Describe(reply) => {
                let _ = reply.send(RoomInfo::of(&self.room, self.connections.iter()));
            }
            Command::Announce(line) => self.connections.queue(None, ServerMessage::Announcement(line)),
            Command::AdoptOffer => self.room.set_limits(self.state.offer.limits(), now),
            Command::Expel(id, why) => {
                self.end(vec![Ended { id, why: Some(*why) }], now);
                self.flush(now);
                // A ban may go on to remove the player's entries, so their last result must not arrive later.
                self.saver.save(&self.room, now, &self.state);
            }
            #[cfg(test)]
            Command::Sabotage(fail) => fail(),
        }
        self.flush(now);
        None
    }

    fn join(&mut self, request: JoinRequest, task: &Waker, now: Moment) {
        let JoinRequest { connection, joiner, refuse } = request;
        self.awaits_creator = false;
        match self.room.join(joiner, now) {
            Ok(()) => {
                let peer = &connection.peer;
                if !connection.is_spare {
                    let names = self.room.names_on(peer.id);
                    tracing::info!(room = %self.room.code(), id = peer.id.0, address = %peer.address, ?names, "joined");
                }
                self.connections.attach(connection, self.wakers.for_connection(task), now);
            }
            Err(why) => {
                self.state.register.update(self.room.code(), &self.room);
                let _ = refuse.send(Refusal { connection, why });
            }
        }
    }

    /// Ends connections that the room still counts on. Their seats are held if trying again can help.
    fn end(&mut self, ended: Vec<Ended>, now: Moment) {
        for Ended { id, why } in ended {
            if why.as_ref().is_none_or(|why| why.retry) {
                self.room.dropped(id, now);
            } else {
                self.room.left(id, now);
            }
            self.release(id, why);
        }
    }

    fn release(&mut self, id: LinkId, why: Option<Goodbye>) {
        let Some(connection) = self.connections.detach(id) else { return };
        let reason = why.as_ref().map_or("dropped", |why| why.reason.name());
        if !connection.is_spare {
            tracing::info!(room = %self.room.code(), id = id.0, reason, "left");
        }
        match why {
            Some(why) => self.state.dismiss(connection, why),
            None => self.state.metrics.closed(None),
        }
    }

    /// Carries out the room's outputs. A failed write ends a connection, which may cause more, so it repeats.
    fn flush(&mut self, now: Moment) {
        let mut tick_lateness = None;
        loop {
            while let Some(output) = self.room.poll_output() {
                match output {
                    Output::Send(id, message) => self.connections.queue(Some(id), message),
                    Output::Broadcast(message) => self.connections.queue(None, message),
                    Output::Close(id, why) => self.release(id, Some(why)),
                    Output::Store(write) => self.saver.add(write, &self.state),
                    Output::Note(Note::Ticked { late_us }) => {
                        tick_lateness = Some(Duration::from_micros(late_us))
                    }
                    Output::Note(note) => self.follow(note),
                    _ => {}
                }
            }
            let ended = self.connections.write();
            if ended.is_empty() {
                break;
            }
            self.end(ended, now);
        }
        if let Some(late) = tick_lateness {
            self.saver.note_tick();
            let played = self.held_tick.take().unwrap_or(now..now);
            count_tick(late, played, now..self.clock.now(), &self.state.metrics);
        }
    }

    fn follow(&mut self, note: Note) {
        self.meter.count(note, &self.room, &self.state.metrics);
        if note == Note::Changed {
            self.saver.note_change();
            self.state.register.update(self.room.code(), &self.room);
        }
    }
}
